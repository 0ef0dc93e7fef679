"""Times as files write them, and what they must mean given the words between them."""

import math
import re
from datetime import UTC, datetime
from itertools import groupby, pairwise

from minutewise import limits
from minutewise.transcripts.model import Cue, TranscriptError
from minutewise.transcripts.text import speaking_seconds

HOUR = 3600
DAY = 24 * HOUR
MILLISECOND = 0.001
# Azure counts in these.
TICK = 1e-7
# A transcript whose first time is this late gives the time of day, not the time since the start.
EARLIEST_TIME_OF_DAY = 5 * HOUR
EARLIEST_EPOCH = 1e9
# A step back this long, within an hour, is a clock that has come round.
_WRAP = 55 * 60

_UNITS = {"ms": MILLISECOND, "mi": 60, "m": 60, "分": 60, "h": HOUR, "ho": HOUR, "hr": HOUR, "時間": HOUR}
_SPELLED_PART = r"(\d{1,9}(?:[.,]\d{1,9})?) ?(ms|hours?|hr?|minutes?|mins?|m|seconds?|secs?|s|時間|分間?|秒間?)"
DAY_IN_FIGURES = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?)"
_CLOCK = (
    rf"(?:{DAY_IN_FIGURES},? )?(\d{{1,4}}):(\d\d?)(?::(\d\d?)(?:[:;](\d\d))?)?(?:[.,](\d{{1,20}}))?"
    r"\s?(?:([AaPp])\.?[Mm]\.?)?"
)
_PLAIN_SECONDS = re.compile(r"\d{1,15}(?:[.,]\d{1,20})?s?")
_CLOCK_PARTS = re.compile(_CLOCK)


def seconds(written: str) -> float:
    """Reads `1:02:03.5`, `9:05 PM`, `2 minutes 3 seconds`, an ISO date or a bare number. Raises ValueError."""
    if _PLAIN_SECONDS.fullmatch(written):
        return float(written.removesuffix("s").replace(",", "."))
    if clock := _CLOCK_PARTS.fullmatch(written):
        first, second, third, frames, fraction, half = clock.groups()
        if half:
            whole = (int(first) % 12 + 12 * (half in "Pp")) * HOUR + int(second) * 60 + int(third or 0)
        elif third or " " in written:
            whole = int(first) * HOUR + int(second) * 60 + int(third or 0)
        else:
            whole = int(first) * 60 + int(second)
        return whole + int(frames) / 30 if frames else float(f"{whole}.{fraction or 0}")
    if len(written) > 40:
        raise ValueError
    written = re.sub("(?<=[hm]):", "", written)
    if ":" in written:
        moment = datetime.fromisoformat(written)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if re.fullmatch(rf"(?:PT)?(?:{_SPELLED_PART},? ?)+", written, re.I):
        parts = re.findall(_SPELLED_PART, written.lower().replace("分間", "分"))
        return sum(_number(amount) * _UNITS.get(unit[:2], 1) for amount, unit in parts)
    return _number(written)


def _number(written: str) -> float:
    """A lone comma is a decimal mark; repeated or before a point, it groups thousands. 17.08.25 is no number."""
    written = re.sub(r"[\s'’]", "", written)
    if re.search(r"([.,])\d\d?\1", written):
        raise ValueError
    grouping = "." if written.count(".") > 1 or written.rfind(",") > written.find(".") >= 0 else ","
    if written.count(",") > 1 or "." in written:
        written = written.replace(grouping, "")
    return float(written.replace(",", "."))


def calibrate(cues: list[Cue], first_written: object, unit: float | None = None, *, time_of_day: bool = False) -> float:
    """Turns the cues' times into seconds from the start, and returns the time of day that became second 0."""
    starts = [cue.start for cue in cues if cue.start is not None]
    if not starts:
        return 0.0
    written = str(first_written).lower()
    if ":" not in written:
        _scale(cues, 1 if written[-1:].isalpha() else unit or unit_of(cues, written))
        first = min(cue.start for cue in cues if cue.start is not None)
        return _start_at(cues, first) if EARLIEST_EPOCH < first < 5 * EARLIEST_EPOCH else 0.0
    has_date_or_half_day = bool(re.search(r"[-/ m]", written))
    if written.count(":") == 1 and (has_date_or_half_day or _are_hours_and_minutes(cues, starts)):
        _scale(cues, 1 if has_date_or_half_day else 60)
        _forget_repeated_starts(cues)
        starts = [cue.start for cue in cues if cue.start is not None]
    passes_midnight = starts[0] >= EARLIEST_TIME_OF_DAY and any(b < a - DAY / 4 for a, b in pairwise(starts))
    is_late = max(starts) < DAY and (min(starts) >= EARLIEST_TIME_OF_DAY or passes_midnight)
    if not (time_of_day or has_date_or_half_day or is_late):
        return 0.0
    if max(starts) < DAY:
        _unwrap(cues)
    return _start_at(cues, min(cue.start for cue in cues if cue.start is not None))


def undo_excel(cues: list[Cue]) -> None:
    """Of minutes and seconds, Excel saves 24:20 as 24:20:00, and 1:00:20.5 as 00:20.5."""
    timed = [cue for cue in cues if cue.start is not None]
    speakers = [speaker for speaker, _ in groupby(cue.speaker for cue in timed)]
    # A table that is sorted by speaker also starts again, with each of them.
    may_wrap = len(speakers) == 1 or len(speakers) > len(set(speakers))
    hours, latest = 0, 0.0
    for cue in timed:
        start, end = (time / 60 if time and time >= DAY and not time % 60 else time for time in (cue.start, cue.end))
        assert start is not None
        hours += may_wrap and latest < HOUR and start < latest - _WRAP
        latest = start
        cue.start = start + hours * HOUR
        cue.end = None if end is None else end + (hours + (end < start - _WRAP)) * HOUR


def unit_of(cues: list[Cue], first_written: object) -> float:
    """Tells seconds from milliseconds by the pace of speech that each would imply."""
    starts = [cue.start for cue in cues if cue.start is not None]
    if not starts or re.search(r":|[a-zA-Z]$", str(first_written)):
        return 1
    if starts[0] > EARLIEST_EPOCH:
        return MILLISECOND if starts[0] > EARLIEST_EPOCH / MILLISECOND else 1
    sample = [(cue.start, cue.end, cue.text) for cue in cues[:500] if cue.start is not None and cue.text.strip()]
    spans = [(end - start, text) for start, end, text in sample if end is not None and end > start]
    has_ends = bool(spans)
    spans = spans or [(abs(b[0] - a[0]), a[2]) for a, b in pairwise(sample) if a[0] != b[0]]
    if not spans:
        return MILLISECOND if max(starts) > limits.MEETING_SECONDS else 1
    # 1 when the numbers are seconds and people talk without a break, 1000 when they are milliseconds.
    pace = sorted(span / (speaking_seconds(text) or 1) for span, text in spans)[len(spans) // 2]
    latest = max(max(start, end or 0) for start, end, _ in sample)
    if pace < 1e-4 and latest < 2:
        return DAY
    if any(start % 1 for start in starts):
        return MILLISECOND if 250 < pace < 5000 and len(spans) > 2 else 1
    could_be_hundredths = has_ends and len(spans) > 4 and pace > 50
    if latest < 1000 or (pace < 250 and not could_be_hundredths):
        return MILLISECOND if has_ends and pace > 400 else 1
    could_be_sparse = not has_ends and latest < 2 * HOUR and not any(start % 60 for start in starts)
    if (250 <= pace < 8000 and not could_be_sparse) or (pace >= 8000 and latest > limits.MEETING_SECONDS):
        return MILLISECOND
    raise TranscriptError(
        "The times fit the words neither as seconds nor as milliseconds; "
        "name their unit, as in start_seconds or start_ms, or write them like 0:01:30."
    )


def _are_hours_and_minutes(cues: list[Cue], starts: list[float]) -> bool:
    """Whether far more is said between 9:00 and 9:05 than fits in five seconds."""
    if len(starts) < 3 or starts[-1] <= starts[0] or max(starts) >= DAY / 60 or any(start % 1 for start in starts):
        return False
    spoken = sum(speaking_seconds(cue.text) for cue in cues[:-1])
    return spoken > (starts[-1] - starts[0]) * (4 if starts[0] >= EARLIEST_TIME_OF_DAY / 60 else 20)


def _forget_repeated_starts(cues: list[Cue]) -> None:
    """Cues that share one minute are then spread over it."""
    minute = None
    for cue in cues:
        minute, cue.start, cue.end = cue.start or minute, None if cue.start == minute else cue.start, None


def _unwrap(cues: list[Cue]) -> None:
    """Carries on past midnight, and past noon on a twelve-hour clock."""
    latest, dial = 0.0, DAY if any((cue.start or 0) >= 13 * HOUR for cue in cues) else DAY / 2
    for cue in cues:
        if cue.start is not None:
            latest = cue.start = _not_long_before(cue.start, latest, dial)
            cue.end = None if cue.end is None else _not_long_before(cue.end, latest, dial)


def _not_long_before(time: float, latest: float, dial: float) -> float:
    return time + max(0, math.ceil((latest - time - DAY / 4) / dial)) * dial


def _scale(cues: list[Cue], factor: float) -> None:
    for cue in cues if factor != 1 else ():
        cue.start = None if cue.start is None else cue.start * factor
        cue.end = None if cue.end is None else cue.end * factor


def _start_at(cues: list[Cue], origin: float) -> float:
    for cue in cues:
        cue.start = None if cue.start is None else cue.start - origin
        cue.end = None if cue.end is None else cue.end - origin
    return origin
