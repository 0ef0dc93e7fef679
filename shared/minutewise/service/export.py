"""A meeting as one file, for those that fit in one answer."""

import json

from msgspec import convert

from minutewise import limits
from minutewise.catchup import summarise
from minutewise.errors import InputError
from minutewise.export.meeting import File, meeting_file
from minutewise.keywords import Interval, ScoredInterval
from minutewise.model import Meeting, MinuteText
from minutewise.service import meetings

# Lambda's 6 MB, less room for the headers.
_ANSWER_BYTES = 6 * limits.MEGABYTE - 10_000


def export_meeting(meeting: str, format: str) -> File:
    summary = meetings.summary(meeting)
    summary |= {"held_at": summary["updated"], "held_at_source": "upload"}
    stored = [ScoredInterval(convert(part.scored, Interval), part.utterances) for part in meetings.intervals(meeting)]
    pages = [meetings.minutes(meeting, 0)]
    while pages[-1]["next"]:
        pages.append(meetings.minutes(meeting, int(pages[-1]["next"])))
    minutes = [convert(section, MinuteText) for page in pages for section in page["minutes"]]
    catch_up = summarise(stored, live=True)
    file = meeting_file(convert(summary, Meeting), stored, minutes, catch_up, None, format)
    _check_fits(file.text)
    return file


def _check_fits(text: str) -> None:
    # The limit counts the body as Lambda sends it, inside JSON.
    if len(json.dumps(text)) > _ANSWER_BYTES:
        raise InputError("This export is larger than an answer can be (6 MB); use `minutewise export`, which pages.")
