"""A meeting while it goes on: `follow`, `said-before` and `replay`."""

import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from msgspec import to_builtins

from minutewise.cli import inputs, views
from minutewise.cli.connecting import connect
from minutewise.cli.output import note, show, write
from minutewise.cli.tables import say
from minutewise.cli.uploading import meeting_for
from minutewise.client import Client
from minutewise.errors import InputError, NotFoundError, UnavailableError
from minutewise.export import sheets
from minutewise.export.text import caveats, clock, counted, json_text
from minutewise.keywords import Interval, split_intervals
from minutewise.model import Meeting, RelatedText
from minutewise.transcripts import parse_transcript

POLL_SECONDS = 1.0


def follow(options: Namespace) -> None:
    if options.said_before and options.format == "csv":
        raise InputError("The CSV holds only keywords; use --json with --said-before.")
    client, warned = connect(options), set[str]()
    for number, interval in enumerate(_arrivals(client, options.meeting)):
        related = client.said_before(options.meeting, interval.index).related if options.said_before else []
        if options.format == "json":
            write(json_text(to_builtins(interval) | ({"said_before": related} if options.said_before else {})))
        elif options.format == "csv":
            write(sheets.csv_text(sheets.keywords({options.meeting: [interval]}), header=not number))
        else:
            views.intervals([interval], options.words)
            views.relations(related, views.UNDER_PHRASES)
            say(*(new := [caveat for caveat in caveats([interval, *related]) if caveat not in warned]))
            warned.update(new)


def said_before(options: Namespace) -> None:
    client = connect(options)
    if options.at is not None:
        index = int(options.at // client.status().interval_seconds)
    elif intervals := client.keywords(options.meeting).intervals:
        index = intervals[-1].index
    else:
        raise InputError("The meeting has no transcript.")
    related = client.said_before(options.meeting, index).related
    asked = [RelatedText(meeting=options.meeting, name=f"interval {index}", related=related)]
    show(options, {"interval": index, "related": related}, sheets.related(asked), lambda: views.related(asked))


def replay(options: Namespace) -> None:
    client, meeting = connect(options), meeting_for(options.path, options)
    transcript, seconds = inputs.parsed(options.path, parse_transcript), client.status().interval_seconds
    if not (intervals := split_intervals(transcript.utterances, seconds)):
        raise InputError(f"{options.path}: The file holds no speech.")
    if (held := _if_any(client, meeting)) and held.intervals:
        raise InputError(f"The meeting {held.name} has a transcript; delete it, or name another with --meeting.")
    note(*caveats([transcript]))
    started, first = time.monotonic(), min(intervals)
    for index, utterances in intervals.items():
        time.sleep(max(0, started + (index - first) * seconds / options.speed - time.monotonic()))
        key = client.upload(meeting, replace(transcript, utterances=utterances), interval=index).key
        say(
            f"{clock(index * seconds, transcript.times_estimated):>8}  {counted(len(utterances), 'utterance')} as {key}"
        )


def _arrivals(client: Client, name: str) -> Iterator[Interval]:
    """Each interval when it arrives, however late, and again if it changes. A whole transcript ends the meeting."""
    seen, before = dict[int, Interval](), None
    if not _if_any(client, name):
        note("There is no such meeting yet; waiting for it.")
    while True:
        meeting = _if_any(client, name)
        if meeting and meeting != before:
            for interval in client.keywords(name).intervals:
                if seen.get(interval.index) != interval:
                    seen[interval.index] = interval
                    yield interval
            if meeting.intervals and not meeting.live:
                return
        if before and not meeting:
            raise InputError("The meeting has been deleted.")
        before = meeting
        time.sleep(POLL_SECONDS)


def _if_any(client: Client, name: str) -> Meeting | None:
    try:
        return client.meeting(name)
    except (NotFoundError, UnavailableError):
        return None
