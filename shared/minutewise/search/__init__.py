"""Search that forgives inflection, misspelling and mishearing. docs/search.md explains the index."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from minutewise.search.index import postings

if TYPE_CHECKING:
    from minutewise.model import Hit
    from minutewise.search.archive import Archive, search

__all__ = ["Archive", "Hit", "postings", "search"]

# Ingest needs only `postings`, and must not pay for the dictionary and edit distances of the query side.
_MODULE_OF = {"Archive": "archive", "Hit": "hits", "search": "archive"}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
