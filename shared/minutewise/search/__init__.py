"""Search that forgives inflection, misspelling and mishearing. docs/search.md explains the index."""

import sys
from types import ModuleType

from minutewise.model import Hit
from minutewise.search.archive import Archive, search

__all__ = ["Archive", "Hit", "search"]


class _CallablePackage(ModuleType):
    """`minutewise.search` is this package once it is imported, and must still work as the function."""

    __call__ = staticmethod(search)


sys.modules[__name__].__class__ = _CallablePackage
