"""A small neural-network library, written to be read. Start with `train` in training.py.

__init__.pyi lists the public names. Each loads on first use.
"""

import lazy_loader

from ._support.checks.suggestions import suggesting

_find, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = suggesting(_find, __name__, _names)
# `from nnlib import *` must not replace a reader's own `network` or `layers` with a module.
_COMMON_WORDS = {"convolution", "gradients", "layers", "network", "recurrent", "training"}
_COMMON_WORDS |= {"preprocessing", "splitting"}
__all__ = [name for name in _names if name not in _COMMON_WORDS]
