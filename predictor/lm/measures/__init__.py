"""Information measures, and the statistics of a corpus."""
