"""Live keywords and related minutes from meeting transcripts, despite speech-recognition errors."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minutewise.catchup import catch_up
    from minutewise.client import Client
    from minutewise.errors import InputError
    from minutewise.export.frames import rows
    from minutewise.keywords import extract_keywords
    from minutewise.names import correct_names
    from minutewise.relating import relate
    from minutewise.search import search
    from minutewise.transcripts import Transcript, Utterance, parse_transcript, read_transcript

__all__ = [
    "Client",
    "InputError",
    "Transcript",
    "Utterance",
    "catch_up",
    "correct_names",
    "extract_keywords",
    "parse_transcript",
    "read_transcript",
    "relate",
    "rows",
    "search",
]

# Names load on first use, so that a cold start for keywords never pays for numpy.
_PACKAGE_OF = {
    "Client": "client",
    "InputError": "errors",
    "Transcript": "transcripts",
    "Utterance": "transcripts",
    "correct_names": "names",
    "catch_up": "catchup",
    "extract_keywords": "keywords",
    "parse_transcript": "transcripts",
    "read_transcript": "transcripts",
    "relate": "relating",
    "rows": "export.frames",
}


def __getattr__(name: str) -> Any:
    if name == "search":
        # The package, which can be called as its own function `search`.
        return import_module(f"{__name__}.search")
    if name not in _PACKAGE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_PACKAGE_OF[name]}"), name)
    return value
