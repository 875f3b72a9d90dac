"""Word completion and spelling correction from one n-gram language model.

The public names are listed in __init__.pyi. Each is imported when it is first used, so that a
query never loads the trainer.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
