"""A folder for each lesson: its explorers, drawings and exercises. __init__.pyi lists explorers."""

import lazy_loader

from nnlib._support.checks.suggestions import suggesting

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = suggesting(_find, __name__, __all__)
