"""What is shown when files compete. A file supersedes only speech that it holds, unless someone chose it."""

import math
from collections.abc import Mapping, Sequence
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


class Choice(NamedTuple):
    """Between a transcript and live intervals. `unheard` are the hidden intervals that the transcript does not hold."""

    hides_transcript: bool
    hidden: frozenset[int] = frozenset()
    unheard: frozenset[int] = frozenset()


def choose_file(readings: Mapping[File, Reading]) -> File | None:
    """The oldest file of a slot stays, until a newer one is uploaded over it, holds its text or far outweighs it."""
    shown = None
    for file in sorted(readings, key=lambda file: (_preference(file), file.modified, file.key)):
        if not shown or _takes_over(file, shown, readings):
            shown = file
    return shown


def choose_speech(transcript: Mapping[int, str], live: Mapping[int, str], *, timed: bool, chosen: bool) -> Choice:
    """Both give their texts by interval. Live speech that the transcript neither holds nor overlaps stays shown."""
    held = dict(zip(live, covered(list(live.values()), "\n".join(transcript.values())), strict=True))
    overlapped = [index for index in live if index in transcript]
    rest = [text for index, text in live.items() if not held[index]]
    if not (
        chosen
        or _mostly([live[index] for index in overlapped], [held[index] for index in overlapped])
        or _weight(list(transcript.values()), timed) > 2 * _weight(rest, timed=True)
    ):
        return Choice(hides_transcript=True)
    hidden = frozenset(index for index in live if held[index] or index in transcript)
    return Choice(False, hidden, frozenset(index for index in hidden if not held[index]))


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
    return _mostly(other.texts, covered(other.texts, "\n".join(one.texts)))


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
    return sum(len(text) for text, is_held in zip(texts, held, strict=True) if is_held) >= _MOSTLY * sum(
        map(len, texts)
    )


def _weight(texts: Sequence[str], timed: bool) -> float:
    return sum(map(len, texts)) * (1 if timed else _UNTIMED_WEIGHT)
