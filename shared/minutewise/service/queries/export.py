"""A meeting as one file, for those that fit in one answer."""

import json

from msgspec.structs import replace

from minutewise import limits
from minutewise.answers import Related
from minutewise.catchup import summarise
from minutewise.errors import InputError
from minutewise.export.meeting import File, meeting_file
from minutewise.service.access import audit
from minutewise.service.access.scope import Scope
from minutewise.service.queries import meetings
from minutewise.service.storage.keys import name_of

# Lambda's 6 MB, less room for the headers.
_ANSWER_BYTES = 6 * limits.MEGABYTE - 10_000


def export_meeting(scope: Scope, meeting: str, format: str, related: Related | None = None) -> File:
    summary, intervals = meetings.summary(scope, meeting), meetings.intervals(scope, meeting)
    catch_up = summarise(intervals, live=summary.live)
    file = meeting_file(
        summary, intervals, meetings.sections(scope, meeting), catch_up, related and _by_name(related), format
    )
    # The limit counts the body as Lambda sends it, inside JSON.
    if len(json.dumps(file.text)) > _ANSWER_BYTES:
        # The command line goes on to read it in pages, which alone would be recorded as reading.
        audit.record(scope, audit.Action.EXPORT, meeting, "too large for one answer")
        raise InputError("This export is larger than an answer can be (6 MB); use `minutewise export`, which pages.")
    return file


def _by_name(related: Related) -> Related:
    """A file for people gives meetings' names, not their ids."""
    texts = [
        replace(
            text, meeting=name_of(text.meeting), related=[replace(r, meeting=name_of(r.meeting)) for r in text.related]
        )
        for text in related.minutes
    ]
    return replace(related, minutes=texts)
