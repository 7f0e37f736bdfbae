"""Data sets: generated ones, real ones that ship with the course, and a student's own files."""

import lazy_loader

from nnlib._support.checks.suggestions import suggesting

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = suggesting(_find, __name__, __all__)
