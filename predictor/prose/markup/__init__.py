"""The readers of documents. Each module reads one format, with a function called `read`."""
