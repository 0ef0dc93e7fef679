"""Opens a JSON file, or a sequence of JSON documents, and finds the speech in it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from minutewise import limits
from minutewise.transcripts.assembly import OWN_FORMAT
from minutewise.transcripts.dates import date_in
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.events import is_status_event
from minutewise.transcripts.formats.own import read_own
from minutewise.transcripts.formats.recognisers import read_result
from minutewise.transcripts.formats.records import read_records
from minutewise.transcripts.formats.streams import LiveResult, read_stream, results_of
from minutewise.transcripts.model import Draft, TranscriptError, check_count
from minutewise.transcripts.text import SECONDS_PER_WORD, speaking_seconds

# Plain text may begin with "[Music]", "[00:12]" or "{laugh}". A code fence or comment in front does not hide JSON.
_OPENING = r"""(?x) \s*+ (?: (?:```|//|/\*|\#\ ) .*+ \n \s*+ )?
    (?: \{ \s*+ (?: ["'}/] | \w+: | \Z )
      | \[ [\s\[]*+ (?: \{ \s*+ ["'}] | \{? \s*+ \Z | \] [\s,\[\]]*+ \Z
                     | (?: "[^"]*+" | [-\d.]++ ) \s*+ (?: , | \] \s*+ \Z ) ) )"""
_WRAPPERS = ("result", "results", "response", "output", "data", "transcription", "transcript")
# Not `created` and its like, which tell when the recogniser ran.
_DATE_FIELDS = ("held_at", "started_at", "start_time", "date")
_OTHER_KIND = "This JSON is not a transcript in a known format; upload the recogniser's own result, or captions."


def read_json(document: Document) -> Draft | None:
    if (documents := _opened(document.data)) is None:
        return None
    with _refusing_damage():
        draft = _read(documents[0] if len(documents) == 1 else documents)
        # An empty result is silence, unless the speech is in a field that we do not know.
        if draft is None or not (_has_speech(draft) or draft.format == OWN_FORMAT or not _holds_prose(documents)):
            raise TranscriptError(_OTHER_KIND)
    return draft


def read_events(document: Document) -> list[LiveResult] | None:
    """The results in a live recogniser's events; None for any other content."""
    if (documents := _opened(document.data)) is None:
        return None
    with _refusing_damage():
        results = results_of(documents)
    is_status = all(isinstance(each, dict) and is_status_event(each) for each in documents)
    return [] if results is None and is_status else results


def _opened(data: bytes | str) -> list[Any] | None:
    opening = data[:65536]
    if isinstance(opening, bytes):
        opening = opening.decode(json.detect_encoding(opening), "ignore")
    if not re.match(_OPENING, opening.lstrip("\ufeff")):
        return None
    return _documents(data if isinstance(data, str) else _decode(data))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TranscriptError:
        raise
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise TranscriptError("This JSON has a missing field or a value of the wrong kind; export it again.") from error


def _has_speech(draft: Draft) -> bool:
    return any(cue.text.strip() for cue in draft.cues)


def _holds_prose(value: Any) -> bool:
    if isinstance(value, str):
        return speaking_seconds(value) > 4 * SECONDS_PER_WORD
    return isinstance(value, dict | list) and any(
        map(_holds_prose, value.values() if isinstance(value, dict) else value)
    )


def _decode(data: bytes) -> str:
    # whisper.cpp cuts characters in two between segments.
    errors = "ignore" if b'"transcription"' in data and b'"offsets"' in data else "strict"
    try:
        return data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TranscriptError(f"This JSON is cut off or is not UTF-8 at line {line}; save it as UTF-8.") from error


def _documents(text: str) -> list[Any]:
    # Counted first, because an empty object takes thirty times its size in memory.
    values = text.count(",") + 3 * (text.count("{") + text.count("["))
    check_count(max(values, 2 * text.count('":')), limits.JSON_VALUES, "JSON values")
    decoder, between = json.JSONDecoder(strict=False), re.compile(r"(?:[\s,\ufeff\0]++|```\w*+)*+")
    documents, position = [], 0
    try:
        while (gap := between.match(text, position)) and gap.end() < len(text):
            document, position = decoder.raw_decode(text, gap.end())
            documents.append(document)
            check_count(len(documents), limits.TEXT_FILE_LINES, "lines")
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or bool(re.compile(r"[\w.-]*+\s*+\Z").match(text, error.pos))
        fault = "cut off" if is_cut else "not valid"
        raise TranscriptError(f"This JSON is {fault} at line {error.lineno}; export or upload it again.") from None
    except RecursionError:
        raise TranscriptError(
            "This JSON is nested too deeply to be a transcript; upload the recogniser's result."
        ) from None
    except TranscriptError:
        raise
    except ValueError as error:
        raise TranscriptError(_OTHER_KIND) from error
    return documents


def _read(document: Any, depth: int = 0) -> Draft | None:
    """Looks for speech in the document, and then in whatever it wraps."""
    if depth > 6:
        return None
    if isinstance(document, list):
        check_count(len(document), limits.TEXT_FILE_LINES, "records")
        if not all(isinstance(record, dict) for record in document):
            return None
        only = _read(document[0], depth + 1) if len(document) == 1 else None
        return only or read_stream(document) or read_records(document)
    draft = read_own(document) or read_stream([document]) or read_result(document)
    if not draft or not (_has_speech(draft) or draft.format == OWN_FORMAT):
        for key, value in islice(document.items(), 100):
            may_wrap = value and isinstance(value, dict | list) and (depth < 2 or key in _WRAPPERS)
            inner = _read(value, depth + 1) if may_wrap else None
            # Under any other key, text with no times is more likely a setting than speech.
            if inner and (key in _WRAPPERS or _amount_of_speech(inner)[0]):
                draft = max(draft or inner, inner, key=_amount_of_speech)
    if draft:
        dates = (date_in(value) for key in _DATE_FIELDS if isinstance(value := document.get(key), str))
        draft.held_at = next(filter(None, dates), draft.held_at)
    return draft


def _amount_of_speech(draft: Draft) -> tuple[int, int]:
    """A summary beside the transcript has no times, or is shorter."""
    return sum(len(cue.text) for cue in draft.cues if cue.start is not None), sum(len(cue.text) for cue in draft.cues)
