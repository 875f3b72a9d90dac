"""From a model to another model, or to and from ARPA files.

Read normalising.py first, as it makes the back-off weights for the others. Then read pruning.py,
interpolation.py, which mixes models, blending.py, which mixes a domain into a general model, and
case_merging.py, which mixes their capitals. arpa.py and its kernel, arpa_parser.py, stand alone.
"""
