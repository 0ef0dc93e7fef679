"""Times as they stand in a line of text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from minutewise.transcripts.model import Cue, TranscriptError
from minutewise.transcripts.times import DAY_IN_FIGURES, EARLIEST_EPOCH, seconds

_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d(?:[:;]\d\d)?)?(?:[.,]\d{1,9})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_ISO = r"\d{4}-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?(?:Z|[-+][01]\d:?[0-5]\d)?"
_WITH_UNITS = r"(?:\d\d?h:? ?)?\d{1,3}m(?:in)?:? ?\d\d?(?:\.\d{1,3})?s\b"
_SECONDS = r"(?:\d{1,6}\.\d{1,3}s?|\d{1,6}s)"
_ARROW = r" {0,4}(?:--?>|[-–→]|to) {0,4}"
# A bare number is a time only in a range or in brackets.
_NUMBER = (
    rf"(?<=[\[(]) {{0,4}}{_SECONDS}(?={_ARROW}\d)|\d{{1,6}}\.\d{{1,3}}s?(?= --?> )"
    rf"|\d{{1,6}}\.\d\d\d?s?(?={_ARROW}\d+\.)"
    r"|(?<=[\[(])\d{1,6}(?:\.\d{1,3})?s(?=[\])])|(?<=\[)\d{1,6}\.\d\d\d?(?=\])"
)
# Far quicker than STAMP, so lines are tried with this first.
MAY_HOLD_TIME = re.compile(r"[0-9](?:[:.][0-9]|s)")
STAMP = (
    r"(?![a-z])"
    r"(?:(?:[A-Z][a-z]{2,8}\.? \d\d?,? \d{4}|Today|Yesterday),?\s{1,9}(?:at )?)?(?<![\d.])(?<!\d:)"
    rf"(?P<start>{_ISO}|(?:{DAY_IN_FIGURES},? )?{_CLOCK}|{_WITH_UNITS}|{_NUMBER})"
    rf"(?:{_ARROW}(?P<end>{_ISO}|{_CLOCK}|{_WITH_UNITS}|{_SECONDS}))?"
)
_WITHIN = r"(?:\[(\d\d?:[0-5]\d(?::[0-5]\d)?(?:\.\d{1,3})?)\]|\((\d\d?:[0-5]\d:[0-5]\d)\))(?![.,;])\s*"
# A time further ahead than this is one that somebody mentioned.
_LONGEST_STEP = 30 * 60
# A clock, a decimal or a long number; or any number that is set off at the start of a line.
_LIKE_A_TIME = r"\d{1,9}(?:[:.]\d|,\d\d|\d{3})(?:[\d:.,]{0,15}\d)?|(?<![^\[(])\d{1,3}(?=s?[\])\t]|s | - )"
_DATE = r"\d\d?\.\d\d\.\d{4}"


def rise(times: Sequence[float] | Sequence[tuple[int, ...]]) -> bool:
    """Whether nearly every time is at or after the one before, and they do move on."""
    steps_back = sum(b < a for a, b in pairwise(times))  # type: ignore[operator]
    return len(set(times)) > 1 and steps_back <= len(times) / 8


def cut_at_stamps(cues: list[Cue]) -> list[Cue]:
    """Editors put a time such as `[00:05:00]` into running speech. What follows it starts then."""
    cut, latest = [], 0.0
    for cue in cues:
        latest = cue.start or latest
        text, at, end = cue.text, 0, cue.end
        for stamp in re.finditer(_WITHIN, text) if "[" in text or "(" in text else ():
            if 0 <= (time := seconds(stamp[1] or stamp[2])) - latest <= _LONGEST_STEP:
                cut.append(Cue(cue.start, None, cue.speaker, text[at : stamp.start()]))
                cue.start, latest, at = time, time, stamp.end()
        cut.append(Cue(cue.start, end, cue.speaker, text[at:]))
    return cut


def count_up(numbers: Sequence[tuple[int, ...]]) -> bool:
    """Whether most numbers follow the one before by one or start again, as those of lines and items do."""
    numbers = [parts[:1] if parts[1:] == (0,) else parts for parts in numbers]
    return sum(b[-1] in (a[-1] + 1, 1) for a, b in pairwise(numbers)) > 0.7 * len(numbers)


def check_untimed(lines: Iterable[str]) -> None:
    """Refuses text in which times plainly recur, since reading it as plain speech would make words of them."""
    filled = [(n, line) for n, line in enumerate(lines, 1) if line][:2000]
    has_digit, find = re.compile("[0-9]").search, re.compile(_LIKE_A_TIME).search
    edges = ((n, f"{line[:100]} {line[100:][-40:]}") for n, line in filled if has_digit(line))
    found = {n: match for n, text in edges if (match := find(text))}
    frames = {n: _frame(match) for n, match in found.items() if not re.fullmatch(_DATE, match[0])}
    # Sentences mention numbers too, but not between the same two words again and again.
    counts = Counter(frame for frame in frames.values() if frame and all(frame))
    timed = [(n, found[n][0]) for n, frame in frames.items() if not frame or counts[frame] > len(frames) / 2]
    numbers = [tuple(map(int, re.findall(r"\d+", written))) for _, written in timed]
    if len(set(numbers)) >= 5 and len(timed) >= len(filled) / 4 and rise(numbers) and not _are_ids(numbers):
        raise TranscriptError(
            f"Line {timed[0][0]} and those after it hold times in a layout that cannot be read; "
            "export the transcript as .vtt, or write each turn like [0:01:30] Name: speech."
        )


def _are_ids(numbers: list[tuple[int, ...]]) -> bool:
    """Items count up, and years and tickets lie close together far from zero, where a recording's times begin."""
    whole = sorted(parts[0] for parts in numbers if len(parts) == 1)
    if len(whole) > len(numbers) / 2 and 0.75 * (median := whole[len(whole) // 2]) < whole[len(whole) // 4]:
        return median < EARLIEST_EPOCH
    return count_up(numbers)


def _frame(number: re.Match[str]) -> tuple[str, str] | None:
    """The words on either side of a number that stands inside a sentence."""
    before = re.search(r"(?:(\w{1,20}),?|^[^\d:]+:) [#$€£(]?$", number.string[: number.start()])
    after = re.match(r"\)?(?: [ap]\.?m\b|[.,?!%]| ([a-z]+))", number.string[number.end() :])
    return (before[1], after[1]) if before and after and number[0].count(":") < 2 else None
