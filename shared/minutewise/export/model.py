"""What an export holds."""

from dataclasses import dataclass

from minutewise.answers import Related
from minutewise.catchup import CatchUp
from minutewise.keywords import Interval
from minutewise.model import MinuteText
from minutewise.names import Correction
from minutewise.transcripts import Utterance


@dataclass(frozen=True, slots=True)
class Export:
    """As JSON it is also a transcript in our own format, so it can be uploaded again.

    `utterances` are as they were heard, and `corrections` count them from the meeting's first.
    """

    meeting: str
    held_at: str
    times_estimated: bool
    utterances: list[Utterance]
    corrections: list[Correction]
    minutes: list[MinuteText]
    intervals: list[Interval]
    catch_up: CatchUp
    related: Related | None
