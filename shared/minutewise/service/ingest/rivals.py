"""What is shown when files compete. A file supersedes only speech that it holds, unless someone chose it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from minutewise.overlap import covered
from minutewise.service.ingest.reading import Reading
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import UPLOAD, recording_in

# Speech that arrives this much later under a live meeting's name is that of another meeting.
SITTING_SECONDS = 6 * 3600

# Recognisers differ most where little is said, so a few intervals may go unmatched.
_MOSTLY = 0.9
# A file with no times is as likely to be an agenda or a summary as speech.
_UNTIMED_WEIGHT = 0.25
# On AMI, a recogniser's text is at most 1.22 times as long as the people's transcript of the same speech.
_MOST_SHRINKAGE = 1.5


class Choice(NamedTuple):
    """Between a transcript and live intervals. `unheard` are the hidden intervals that the transcript does not hold."""

    hides_transcript: bool
    hidden: frozenset[int] = frozenset()
    unheard: frozenset[int] = frozenset()


def choose_file(readings: Mapping[File, Reading]) -> File | None:
    """The oldest file of a slot stays, until a newer one is uploaded over it, holds its text or far outweighs it."""
    shown = None
    for file in sorted(readings, key=precedence):
        if not shown or _takes_over(file, shown, readings):
            shown = file
    return shown


def precedence(file: File) -> tuple[float, int, str]:
    """The order in which a slot's files get the chance to take over."""
    return _preference(file), file.modified, file.key


def choose_speech(transcript: Mapping[int, str], live: Mapping[int, str], *, timed: bool, chosen: bool) -> Choice:
    """Both give their texts by interval. Live speech that the transcript neither holds nor overlaps stays shown."""
    held = dict(zip(live, _held(list(live.values()), list(transcript.values())), strict=True))
    overlapped = [index for index in live if index in transcript]
    rest = [text for index, text in live.items() if not held[index]]
    if not (
        chosen
        or _mostly([live[index] for index in overlapped], [held[index] for index in overlapped])
        or _weight(list(transcript.values()), timed) > 2 * _weight(rest, timed=True)
    ):
        return Choice(hides_transcript=True)
    hidden = frozenset(index for index in live if held[index] or index in transcript)
    # A recording that was started late or stopped early has only a piece of its first or last interval.
    edges = {min(transcript), max(transcript)} if timed and transcript else set()
    cut = {index for index in edges & hidden if len(live[index]) > 2 * len(transcript[index])}
    return Choice(False, hidden, frozenset(index for index in hidden if not held[index] or index in cut))


def of_earlier_meeting(written: Mapping[int, int]) -> frozenset[int]:
    """Of live intervals with the times of their files, those left over when the name was used again from the start."""
    restart = min((written[index] for index in sorted(written)[:2]), default=0)
    return frozenset(index for index, time in written.items() if time < restart - SITTING_SECONDS)


def passed_over(shown: File, readings: Mapping[File, Reading]) -> list[str]:
    """The keys of the other files that say something. A recording's captions only repeat its transcript."""
    return [
        file.key
        for file, reading in readings.items()
        if file != shown and reading.texts and not (recording_in(file.key) and _holds(readings[shown], reading))
    ]


def _preference(file: File) -> float:
    return recording.preference if (recording := recording_in(file.key)) else math.inf


def _holds(one: Reading, other: Reading) -> bool:
    return _mostly(other.texts, _held(other.texts, one.texts))


def _held(texts: Sequence[str], by: Sequence[str]) -> list[bool]:
    """Excerpts, or one speaker's track, match a little of every text, but are too short to hold them."""
    found = covered(texts, "\n".join(by))
    return found if _length(compress(texts, found)) <= _MOST_SHRINKAGE * _length(by) else [False] * len(texts)


def _takes_over(file: File, older: File, readings: Mapping[File, Reading]) -> bool:
    newer, shown = readings[file], readings[older]
    if not (newer.texts and shown.texts):
        return not shown.texts
    return (
        file.key.endswith(UPLOAD)
        or _preference(older) < _preference(file) < math.inf
        or _holds(newer, shown)
        or _weight(newer.texts, not newer.summary.times_estimated)
        > 2 * _weight(shown.texts, not shown.summary.times_estimated)
    )


def _mostly(texts: Sequence[str], held: Sequence[bool]) -> bool:
    return _length(compress(texts, held)) >= _MOSTLY * _length(texts)


def _weight(texts: Sequence[str], timed: bool) -> float:
    return _length(texts) * (1 if timed else _UNTIMED_WEIGHT)


def _length(texts: Iterable[str]) -> int:
    return sum(map(len, texts))
