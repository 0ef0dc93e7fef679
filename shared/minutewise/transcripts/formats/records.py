"""JSON records of speech, whatever their maker calls the fields."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from minutewise import limits
from minutewise.transcripts.assembly import SEGMENT_SECONDS, join_words
from minutewise.transcripts.dates import date_at, date_in
from minutewise.transcripts.formats.fields import Fields, fields_of
from minutewise.transcripts.model import Cue, Draft, check_count
from minutewise.transcripts.repeats import without_revisions
from minutewise.transcripts.text import SECONDS_PER_WORD, speaking_seconds
from minutewise.transcripts.times import MILLISECOND, calibrate, seconds, unit_of

Record = dict[str, Any]

_WORD_LISTS = ("displayWords", "words", "Words", "elements", "spans", "Items", "sentences", "result", "results")


@lru_cache(maxsize=256)
def _fields(keys: tuple[str, ...]) -> Fields:
    return fields_of(keys)


def fields_in(record: Record) -> Fields:
    return _fields(tuple(record)) if len(record) < 100 else Fields({}, None)


def value_at(record: Any, path: str) -> Any:
    for key in path.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def has(value: Any, path: str) -> bool:
    """Whether there is something at the path. A list on the way counts by its first few records."""
    if isinstance(value, list):
        return any(has(item, path) for item in value[:10] if isinstance(item, dict))
    key, _, rest = path.partition(".")
    return isinstance(value, dict) and value.get(key) is not None and (not rest or has(value[key], rest))


def flattened(record: Record) -> Record:
    """The record with the fields of its likeliest alternative."""
    for key in ("alternatives", "Alternatives", "nBest", "NBest"):
        if key in record and isinstance(record[key], list) and record[key]:
            return {**record, **record[key][0]}
    return record


def time_of(value: Any) -> float | None:
    if value is None or value == "":
        return None
    if isinstance(value, dict):
        # Recall.ai gives a time in two ways, and Google's libraries in two parts.
        return time_of(
            value["relative"] if "relative" in value else float(value.get("seconds", 0)) + value.get("nanos", 0) / 1e9
        )
    try:
        time = float(value)
    except ValueError:
        return seconds(value.strip())
    return None if time != time else time


def label_of(value: Any) -> str | None:
    """A speaker may be a record with a name or an id, or the first in a list of those."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        value = value[0] if value else None
    if isinstance(value, dict):
        value = value.get("name") or value.get(fields_in(value).names.get("speaker", "")) or value.get("id")
    if isinstance(value, list | dict):
        raise TypeError
    return None if value is None else str(int(value) if isinstance(value, float) and value % 1 == 0 else value)


def cue_of(record: Record) -> Cue:
    """The record's own text, speaker and times, the last still in the file's unit."""
    names = fields_in(record).names
    start, end = record.get(names.get("start", "")), record.get(names.get("end", ""))
    if isinstance(start, list):
        start, end = start
    elif isinstance(start, dict) and "from" in start:
        start, end = start["from"], start["to"]
    start, end = time_of(start), time_of(end)
    if end is None and start is not None and "duration" in names:
        end = start + (time_of(record[names["duration"]]) or 0)
    return Cue(
        start, end, label_of(record.get(names.get("speaker", ""))), label_of(record.get(names.get("text", ""))) or ""
    )


def words_in(record: Record) -> list[Record]:
    for key in _WORD_LISTS:
        if (words := record.get(key)) and isinstance(words, list) and isinstance(words[0], dict):
            return words
    return []


def in_seconds(cues: Iterable[Cue], unit: float) -> list[Cue]:
    cues = list(cues)
    for cue in cues if unit != 1 else ():
        cue.start, cue.end = cue.start and cue.start * unit, cue.end and cue.end * unit
    return cues


def segment_cues(record: Record, cue: Cue, unit: float) -> list[Cue]:
    """The segment as one cue, unless its words are needed: for its text, its speakers, or times inside a long one."""
    listed = words_in(record)
    is_long = cue.start is None or cue.end is None or cue.end - cue.start > SEGMENT_SECONDS
    names_speakers = cue.speaker is None and any("speaker" in fields_in(flattened(word)).names for word in listed[:3])
    if not listed or (cue.text.strip() and not is_long and not names_speakers):
        return [cue]
    words = in_seconds(
        map(cue_of, map(flattened, listed)), MILLISECOND if fields_in(listed[0]).unit == MILLISECOND else unit
    )
    if cue.speaker is not None:
        for word in words:
            word.speaker = cue.speaker
    cues = join_words(words, one_segment=not fields_in(record).names.keys() <= {"channel"})
    if len(cues) != 1:
        return cues or [cue]
    # The segment's text has the punctuation that its words may lack.
    [only], has_text = cues, bool(cue.text.strip())
    first, second = (cue, only) if has_text else (only, cue)
    return [
        Cue(second.start if first.start is None else first.start, first.end or second.end, only.speaker, first.text)
    ]


def read_records(
    records: list[Record], name: str = "json", unit: float | None = None, *, are_words: bool = False
) -> Draft | None:
    """Reads a list of segments or of words; None if the records are something else."""
    check_count(len(records), limits.TEXT_FILE_LINES * (2 if are_words else 1), "records")
    records = list(map(flattened, records))
    if not _hold_speech(records[:50], name):
        return None
    check_count(sum(len(words_in(record)) for record in records), limits.JSON_VALUES // 8, "words")
    cues = [cue_of(record) for record in records]
    # Where only the words have times, they tell the unit.
    sample = records if any(cue.start is not None for cue in cues) else [w for r in records[:50] for w in words_in(r)]
    timed = next((record for record in sample if cue_of(record).start is not None), {})
    written = timed.get(fields_in(timed).names.get("start", ""))
    if isinstance(written, dict):
        written, unit = (written["from"], MILLISECOND) if "from" in written else (0, 1)
    elif isinstance(written, list):
        written = written[0]
    unit = unit or fields_in(timed).unit or unit_of(cues if sample is records else list(map(cue_of, sample)), written)
    origin = calibrate(cues, written, unit)
    are_words = are_words or _are_words(records[:50], cues[:50])
    found = []
    for record, cue, channel in _in_channels(records, cues):
        for part in [cue] if are_words or origin else segment_cues(record, cue, unit):
            # With several channels, each has its own speaker 0.
            if channel is not None and (isinstance(channel, int) or part.speaker is None):
                part.speaker = f"channel {channel}" + (f", speaker {part.speaker}" if part.speaker else "")
            found.append(part)
    found = join_words(found) if are_words else without_revisions(found)
    return Draft(name, found, origin=origin, held_at=_held_at(timed, found))


def _in_channels(records: list[Record], cues: list[Cue]) -> list[tuple[Record, Cue, object]]:
    """Each with its channel, if there are several. What a stereo recording has in both counts once."""
    channels = [record.get(fields_in(record).names.get("channel", "")) for record in records]
    heard_in: dict[object, object] = {}
    rows = [
        (record, cue, channel)
        for record, cue, channel in zip(records, cues, channels, strict=True)
        if channel is None or cue.start is None or heard_in.setdefault((cue.start, cue.text), channel) == channel
    ]
    has_several = len({channel for _, _, channel in rows} - {None}) > 1
    return rows if has_several else [(record, cue, None) for record, cue, _ in rows]


def _held_at(first: Record, cues: list[Cue]) -> str | None:
    """Some recognisers give the time of day beside the time into the meeting."""
    start = first.get(fields_in(first).names.get("start", ""))
    absolute = start.get("absolute") if isinstance(start, dict) else first.get("absolute_start_time")
    if not (cues and isinstance(absolute, str) and date_in(absolute)):
        return None
    with suppress(ValueError):
        return date_at(seconds(absolute) - (cues[0].start or 0))
    return date_in(absolute)


def _hold_speech(sample: list[Record], name: str) -> bool:
    """Logs and chats have a time and a text too, so a list that no recogniser's key vouches for needs more."""
    words = [flattened(word) for record in sample for word in words_in(record)[:3]]
    if not sample or any("text" in fields_in(word).names for word in words):
        return True
    names = {role: key.lower() for record in sample for role, key in fields_in(record).names.items()}
    if name != "json":
        return "text" in names
    has_speaker = names.get("speaker", "name") not in ("name", "user", "username", "role")
    return names.get("text", "value") not in ("value", "message", "body") and ("start" in names or has_speaker)


def _are_words(records: list[Record], cues: list[Cue]) -> bool:
    brief = (cue.end - cue.start < 2 for cue in cues if cue.start is not None and cue.end is not None)
    single = len(cues) > 3 and all(speaking_seconds(cue.text) < 2 * SECONDS_PER_WORD for cue in cues) and any(brief)
    return single or all("word" in record for record in records)
