"""The recipe of the transformer. Only `training` needs PyTorch.

preparing.py writes the corpus as symbols, training.py fits the network to them, and packing.py
stores its weights as the product reads them.
"""
