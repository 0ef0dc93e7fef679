"""Wording that every output shares."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from minutewise import limits
from minutewise.errors import InputError
from minutewise.model import Hit, Shared, TextRef

if TYPE_CHECKING:
    from minutewise.answers import FromRun
    from minutewise.catchup import CatchUp, Stretch
    from minutewise.keywords import Interval
    from minutewise.transcripts import Transcript, Utterance

ESTIMATED = "Times are estimated from the word count."
INDEXING = "The stack is still indexing, so some meetings may be missing."

# What a terminal obeys, what reorders the text around it, and what no encoding can write.
_UNSAFE = r"\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_JSON = re.compile(f"[{_UNSAFE}]")
_UNSAFE_IN_TEXT = re.compile(rf"[\x00-\x1f{_UNSAFE}]")


def plain(text: str) -> str:
    """The text on one line, with a space for each control character, so that offsets into it still hold."""
    return _UNSAFE_IN_TEXT.sub(" ", text)


def json_text(value: object) -> str:
    text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def clock(seconds: float, estimated: bool = False) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return "~" * estimated + (f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}")


def seconds_in(text: str) -> int:
    """Reads a time as `clock` writes it. A bare number counts minutes, as in "since minute 12"."""
    if not (time := re.fullmatch(r"~?(?:([0-9]{1,2}):(?=[0-5]?[0-9]:))?([0-9]{1,4})(?::([0-5][0-9]))?", text)):
        raise InputError("Give minutes or a time, such as 12, 12:30 or 1:05:00.")
    hours, minutes, seconds = map(int, time.groups("0"))
    if (total := hours * 3600 + minutes * 60 + seconds) > limits.MEETING_SECONDS:
        raise InputError(f"No meeting is longer than {limits.MEETING_SECONDS // 3600} hours.")
    return total


def span(start: float, end: float, estimated: bool = False) -> str:
    return f"{clock(start, estimated)}-{clock(end)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spoken(utterance: Utterance) -> str:
    return f"{utterance.speaker}: {utterance.text}" if utterance.speaker else utterance.text


def label(text: TextRef) -> str:
    """Names a section of minutes or, with its times, a passage."""
    name = ": ".join(filter(None, (text.meeting, text.name)))
    return name if text.start is None else f"{name} ({span(text.start, text.end or 0, text.times_estimated)})"


def day(held_at: str | None) -> str:
    return (held_at or "")[:10]


def reason(shared: Shared) -> str:
    heard = ", ".join(f'"{words}"' for words in shared.heard_as)
    return f"{shared.name} (heard as {heard})" if heard else shared.name


def caveats(results: Iterable[Interval | Hit | TextRef | CatchUp | Transcript]) -> list[str]:
    """What a reader must know: that times are estimated, and any warning about the language."""
    said = (caveat for one in results for caveat in (ESTIMATED * one.times_estimated, getattr(one, "warning", "")))
    return list(dict.fromkeys(filter(None, said)))


def staleness(answer: FromRun) -> str:
    """Why what a run found may be out of date, or nothing."""
    if answer.failure:
        return f"The last run failed: {answer.failure}"
    if not answer.stale:
        return ""
    return "The meetings have changed since the last run." if answer.run else "No run has finished yet."


def timeline(catch_up: CatchUp) -> list[Stretch]:
    """The stretches in time order, with one for each gap: live intervals that are silent, late or lost."""
    from minutewise.catchup import Stretch

    gaps = [Stretch(gap.start, gap.end, "(no speech has arrived)", [], []) for gap in catch_up.gaps]
    return sorted([*catch_up.stretches, *gaps], key=lambda stretch: stretch.start)
