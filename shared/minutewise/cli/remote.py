"""Commands that read or manage what a stack holds."""

import sys
from argparse import Namespace
from pathlib import Path

from msgspec import convert

from minutewise.answers import Keywords, MinuteTexts, Speech
from minutewise.catchup import CatchUp
from minutewise.cli import views
from minutewise.cli.client import connect, id_given
from minutewise.cli.output import note, reported, show, write
from minutewise.errors import InputError
from minutewise.export import sheets
from minutewise.export.meeting import FORMATS, meeting_file
from minutewise.export.text import counted, plain
from minutewise.keywords import ScoredInterval
from minutewise.model import Meeting


def list_meetings(options: Namespace) -> None:
    answer = connect(options).whole("/meetings", "meetings")
    show(options, answer, sheets.meetings(answer["meetings"]), lambda: views.meetings(answer["meetings"]))


def export(options: Namespace) -> None:
    """Made here from the API's pages, so that no meeting is too long for it."""
    client, path = connect(options), f"/meetings/{id_given(options.meeting)}"
    by_suffix = {f".{extension}": name for name, (extension, *_) in FORMATS.items()}
    suffix = Path(options.output).suffix.lower()
    if not options.format and suffix not in (*by_suffix, "", ".txt"):
        raise InputError(f"An export cannot be a {suffix} file; end its name in {' or '.join(by_suffix)}.")
    summary = client.call("GET", path)
    scored = convert(client.whole(f"{path}/keywords", "intervals"), Keywords).intervals
    spoken = convert(client.whole(f"{path}/transcript", "intervals"), Speech).intervals
    file = meeting_file(
        convert({"held_at": summary["updated"], "held_at_source": "upload"} | summary, Meeting),
        [ScoredInterval(interval, speech.utterances) for interval, speech in zip(scored, spoken, strict=True)],
        convert(client.whole(f"{path}/minutes", "minutes"), MinuteTexts).minutes,
        convert(client.call("GET", f"{path}/catch-up"), CatchUp),
        None,
        options.format or by_suffix.get(suffix, "markdown"),
    )
    if options.output == "-":
        write(file.text)
    else:
        Path(options.output).write_bytes(file.text.encode())


def delete(options: Namespace) -> None:
    client = connect(options)
    if not options.yes:
        _confirm(f"Delete {', '.join(options.meetings)} from {client.url}, with all transcripts and minutes?")
    for meeting in options.meetings:
        with reported(meeting, options):
            answer = client.call("DELETE", f"/meetings/{id_given(meeting)}")
            views.say(f"Deleted {meeting} ({counted(answer['deleted'], 'file')}).")
            for key in answer["kept"]:
                note(f"Kept {key}, which is neither a transcript nor minutes.")


def problems(options: Namespace) -> None:
    client = connect(options)
    answer = client.whole("/problems", "problems") | client.call("GET", "/failures")
    found = answer["problems"]
    show(options, answer, sheets.problems(found), lambda: views.problems(found, answer["failures"]))


def reindex(options: Namespace) -> None:
    connect(options).call("POST", "/reindex")
    views.say("The table is being rebuilt from the bucket. The stack answers meanwhile.")


def retry(options: Namespace) -> None:
    client, replayed = connect(options), 0
    waiting = client.call("GET", "/failures")["failures"]
    while True:
        answer = client.call("POST", "/failures/retry")
        replayed += answer["replayed"]
        # An event that fails again returns to the queue, which then never empties.
        if not answer["more"] or replayed >= waiting:
            break
    views.say(f"Replayed {counted(replayed, 'event')}.")
    if answer["more"]:
        note("More may be waiting; `minutewise problems` counts them.")


def _confirm(question: str) -> None:
    if not sys.stdin.isatty():
        raise InputError("Nothing was deleted, since there is no terminal to confirm it on; add --yes.")
    print(f"{plain(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was deleted.")
