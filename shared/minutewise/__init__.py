"""Live keywords and related minutes from meeting transcripts, despite speech-recognition errors."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minutewise.errors import InputError
    from minutewise.keywords import extract_keywords
    from minutewise.minutes import relate
    from minutewise.names import correct_names
    from minutewise.transcripts import Transcript, Utterance, parse_transcript, read_transcript

__all__ = [
    "InputError",
    "Transcript",
    "Utterance",
    "correct_names",
    "extract_keywords",
    "parse_transcript",
    "read_transcript",
    "relate",
]

# Names load on first use, so that a cold start for keywords never pays for numpy.
_PACKAGE_OF = {
    "InputError": "errors",
    "Transcript": "transcripts",
    "Utterance": "transcripts",
    "correct_names": "names",
    "extract_keywords": "keywords",
    "parse_transcript": "transcripts",
    "read_transcript": "transcripts",
    "relate": "minutes",
}


def __getattr__(name: str) -> Any:
    if name not in _PACKAGE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_PACKAGE_OF[name]}"), name)
    return value
