"""One interval of a live meeting, uploaded as its own file."""

import math
from dataclasses import replace

from minutewise import limits
from minutewise.transcripts.assembly import assemble
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats import read_draft
from minutewise.transcripts.model import Transcript, TranscriptError

# A sender's clock is never exact, so speech may start this share of an interval too early or too late.
_SLACK = 0.05


def parse_interval(data: bytes, index: int, interval_seconds: float) -> Transcript:
    """Reads speech that all belongs to interval `index`, so that every utterance starts within it.

    Times are the meeting's when they fall in the interval, and otherwise offsets into it. Times of day count from
    the file's first one. Times that span more than an interval are refused.
    """
    if not 0 <= index < limits.MEETING_SECONDS / interval_seconds:
        hours = limits.MEETING_SECONDS // 3600
        raise TranscriptError(f"The interval lies outside a meeting's {hours} hours; number intervals from 0.")
    draft = read_draft(Document(data))
    transcript = assemble(draft)
    if not (utterances := transcript.utterances):
        return transcript
    given = [max(0.0, cue.start) for cue in draft.cues if cue.start is not None and cue.text] or [0.0]
    first, last = min(given), max(given)
    if last - first > interval_seconds * (1 + _SLACK):
        raise TranscriptError(
            f"This speech spans {last - first:.0f} seconds, but an interval holds {interval_seconds:g}; send one file "
            "for each interval, or upload the whole meeting as a transcript."
        )
    opens, closes = _edges(index, interval_seconds)
    slack = _SLACK * interval_seconds
    # Times that fit neither way, as when the recogniser began long before the meeting, keep their spacing.
    shifts = (
        shift for shift in (draft.origin, opens) if opens - slack <= first + shift <= last + shift <= closes + slack
    )
    shift = min(shifts, key=lambda shift: max(opens - first - shift, last + shift - closes, 0), default=opens - first)
    # Only the times that we estimated, after the last one given, may be squeezed to fit.
    overruns = utterances[-1].start > last and utterances[-1].start + shift > closes
    squeeze = max(0.0, closes - last - shift) / (utterances[-1].end - last) if overruns else 1

    def placed(time: float) -> float:
        return round(min(time, last) + max(0.0, time - last) * squeeze + shift, 6)

    starts = [min(max(placed(utterance.start), opens), closes) for utterance in utterances]
    moved = [
        replace(u, start=start, end=max(start, placed(u.end))) for u, start in zip(utterances, starts, strict=True)
    ]
    return replace(transcript, utterances=moved)


def _edges(index: int, length: float) -> tuple[float, float]:
    """The first and last start whose `start // length` is the index."""
    opens = float(index * length)
    while opens // length < index:
        opens = math.nextafter(opens, math.inf)
    return opens, opens + length - min(0.001, length / 2)
