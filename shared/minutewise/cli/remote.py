"""Commands that read or manage what a stack holds."""

from argparse import Namespace
from contextlib import suppress

from minutewise import answers
from minutewise.cli import views
from minutewise.cli.connecting import connect
from minutewise.cli.options import filters_of
from minutewise.cli.output import format_of, note, reported, show, write
from minutewise.cli.tables import say, table
from minutewise.client import Client
from minutewise.client.client import path_of
from minutewise.errors import ForbiddenError, InputError, NotFoundError, StackError
from minutewise.export import sheets
from minutewise.export.text import INDEXING, counted
from minutewise.keywords import ScoredInterval


def list_meetings(options: Namespace) -> None:
    answer = connect(options).meetings(**filters_of(options))
    found, empty = answer.meetings, "" if answer.meetings else "No meeting was found; `minutewise upload` adds one."
    show(options, answer, sheets.records(found, sheets.MEETINGS), lambda: views.meetings(found), empty)
    if answer.indexing:
        note(INDEXING)


def export(options: Namespace) -> None:
    from minutewise.export.meeting import FORMATS

    client, name = connect(options), options.meeting
    format = format_of(options, {f".{extension}": format for format, (extension, *_) in FORMATS.items()}) or "markdown"
    try:
        # The stack's own export comes first, since the audit log records it as one.
        query = {"space": client.space, "format": format, "related": options.related}
        text = client.connection.fetch("GET", f"{path_of(name)}/export", **query).decode()
    except (NotFoundError, ForbiddenError, StackError):
        raise
    except InputError:
        text = _export_from_pages(client, name, format, options.related)
    write(text, options.output, options.replace)


def _export_from_pages(client: Client, name: str, format: str, with_related: bool) -> str:
    """For a meeting that is too long for one answer."""
    from minutewise.export.meeting import meeting_file

    meeting = client.meeting(name)
    keywords, speech = client.keywords(name).intervals, client.transcript(name).intervals
    minutes, catch_up = client.minutes(name).minutes, client.catch_up(name)
    if client.meeting(name).version != meeting.version:
        raise InputError("The meeting changed while it was read; export it again.")
    scored = [ScoredInterval(one, s.utterances, s.corrections) for one, s in zip(keywords, speech, strict=True)]
    return meeting_file(meeting, scored, minutes, catch_up, client.related(name) if with_related else None, format).text


def files(options: Namespace) -> None:
    answer = connect(options).files(options.meeting)
    rows = ((file.key, "Shown." if file.shown else file.cause or "Not shown.") for file in answer.files)
    show(options, answer, sheets.records(answer.files, "key own shown cause"), lambda: table(rows))


def problems(options: Namespace) -> None:
    def view() -> None:
        for title, passed_over in (("Could not be read", False), ("Passed over", True)):
            table(((one.key, one.cause) for one in found if one.passed_over == passed_over), (title, "Cause"))
        if failures:
            say(f"{counted(failures, 'event')} ran out of retries; replay with `minutewise retry`.")

    client = connect(options)
    for key in options.dismiss:
        with reported(key, options):
            client.call(object, "DELETE", "/problems", key=key)
            note(f"Dismissed the problem with {key}. The file stays; `minutewise delete --file` deletes it.")
    found = client.pages(answers.Problems, "/problems").problems
    failures = None
    # The failure queue is that of all spaces, so only administrators may count it.
    with suppress(ForbiddenError):
        failures = client.connection.call(answers.Failures, "GET", "/failures").failures
    answer, sheet = {"problems": found, "failures": failures}, sheets.records(found, "key cause passed_over")
    show(options, answer, sheet, view, "" if found or failures else "There are no problems.")


def reindex(options: Namespace) -> None:
    connect(options).connection.call(answers.Started, "POST", "/reindex")
    say("The table is being rebuilt from the bucket. The stack answers meanwhile.")


def retry(options: Namespace) -> None:
    stack, replayed = connect(options).connection, 0
    waiting = stack.call(answers.Failures, "GET", "/failures").failures
    while True:
        answer = stack.call(answers.Replayed, "POST", "/failures/retry")
        replayed += answer.replayed
        # An event that fails again returns to the queue, which then never empties.
        if not answer.more or replayed >= waiting:
            break
    say(f"Replayed {counted(replayed, 'event')}.")
    if answer.more:
        note("More may be waiting; `minutewise problems` counts them.")
