"""The noisy-channel corrector: lexicon, channel, candidate search and sentence decoder."""
