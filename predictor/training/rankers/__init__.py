"""Fitting a ranker. The bundled model's recipe and the models of languages both use this.

samples.py holds a text with its errors marked. examples.py runs such texts through the decoder, and
keeps the features of each reading with whether it was meant. network.py fits weights to those.
keyboard.py serves the simulated typists, who make most of the errors.
"""
