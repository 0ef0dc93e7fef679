"""Events of live recognition, where a result is sent again and again until it is final."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from minutewise.transcripts.assembly import join_words
from minutewise.transcripts.formats.events import VOSK, Stream, stream_of, unwrapped
from minutewise.transcripts.formats.records import (
    Record,
    cue_of,
    fields_in,
    flattened,
    in_seconds,
    label_of,
    segment_cues,
)
from minutewise.transcripts.model import Cue, Draft
from minutewise.transcripts.repeats import without_revisions

_IDS = ("ResultId", "UtteranceId", "turn_order")


@dataclass(frozen=True, slots=True)
class LiveResult:
    """One version of a stretch of speech. Its other versions have the same id."""

    id: str
    format: str
    channel: str | None
    start: float
    end: float
    is_final: bool
    cues: list[Cue]
    # AssemblyAI sends a final result twice: as heard, and then with punctuation.
    is_formatted: bool = False


def read_stream(events: list[Record]) -> Draft | None:
    if (results := results_of(events)) is None:
        return None
    results = fold([], results)
    return Draft(results[0].format if results else "json", cues_of(results))


def results_of(events: list[Record]) -> list[LiveResult] | None:
    """The results in the events; None if these are not events. One without times is placed after those before it."""
    found: list[tuple[Stream, Record]] = []
    is_stream = False
    for event in (inner for outer in events for inner in unwrapped(outer)):
        if stream := stream_of(event):
            is_stream = True
            found += [(stream, flattened(record)) for record in stream.adapt(event)]
        elif event.keys() == {"text"}:
            # Vosk's final result, unless it was asked for words.
            is_stream = is_stream or len(events) > 1
            found.append((VOSK, event))
        elif {"start", "text"} <= fields_in(event).names.keys():
            return None
    results: list[LiveResult] = []
    finished = {_id_of(record) for _, record in found if _is_final(record)} - {None}
    for n, (stream, record) in enumerate(found):
        # Most events are partial results that a final one replaces, and need not be read.
        if not _is_final(record) and _id_of(record) in finished:
            continue
        result = _result(stream, record, n, results[-1].end if results else 0.0)
        # Nothing tells which final result replaces a partial one that has neither id nor times.
        if result.is_final or result.id != f"#{n}" or n == len(found) - 1:
            results.append(result)
    return results if is_stream else None


def _result(stream: Stream, record: Record, place: int, latest: float) -> LiveResult:
    [whole] = in_seconds([cue_of(record)], stream.unit)
    cues = segment_cues(record, whole, stream.unit)
    channel = _channel_of(record)
    for cue in cues:
        cue.speaker = cue.speaker or channel
    start = next((cue.start for cue in (whole, *cues) if cue.start is not None), None)
    end = max(cue.end or start or latest for cue in (whole, *cues))
    identity = _id_of(record) or (f"#{place}" if start is None else f"{channel} at {start}")
    is_formatted = record.get("turn_is_formatted") is True
    start = latest if start is None else start
    return LiveResult(identity, stream.name, channel, start, end, _is_final(record), cues, is_formatted)


def _channel_of(record: Record) -> str | None:
    return label_of(record.get("ChannelId", record.get("channel")))


def _id_of(record: Record) -> str | None:
    key = next(filter(record.__contains__, _IDS), None)
    return key and f"{_channel_of(record)} {record[key]}"


def _is_final(record: Record) -> bool:
    if record.get("IsPartial") or "partial" in str(record.get("message_type", record.get("type"))).lower():
        return False
    return bool(record.get("is_final", True) and record.get("final", True) and record.get("end_of_turn", True))


def fold(stored: Iterable[LiveResult], new: Iterable[LiveResult]) -> list[LiveResult]:
    """The best version of each result: the final one, or else the fullest. Order and repeats make no difference."""
    best = {result.id: result for result in sorted([*stored, *new], key=_fullness)}
    return sorted(best.values(), key=lambda result: (result.start, result.end, len(result.id), result.id))


def _fullness(result: LiveResult) -> tuple[object, ...]:
    text = " ".join(cue.text for cue in result.cues)
    return result.is_final, result.is_formatted, result.end, len(text), text, result.start


def cues_of(results: list[LiveResult]) -> list[Cue]:
    """The speech of folded results. Where a partial one has no id, it gives way to the final one that covers it."""
    finals: dict[str | None, list[LiveResult]] = {}
    for result in results:
        finals.setdefault(result.channel, []).extend([result] * result.is_final)

    def is_covered(partial: LiveResult) -> bool:
        middle, others = (partial.start + partial.end) / 2, finals[partial.channel]
        n = bisect_right(others, middle, key=lambda final: final.start)
        return n > 0 and partial.start < others[n - 1].end

    cues: list[Cue] = []
    for name, group in groupby((r for r in results if r.is_final or not is_covered(r)), lambda result: result.format):
        found = [Cue(cue.start, cue.end, cue.speaker, cue.text) for result in group for cue in result.cues]
        # Speechmatics makes a word or two final at a time.
        cues += join_words(found) if name == "speechmatics-stream" else found
    return without_revisions(cues)
