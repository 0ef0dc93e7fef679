"""Commands that rename, date, move or delete what a stack holds."""

from argparse import Namespace

from minutewise.answers import Deleted
from minutewise.cli.connecting import connect
from minutewise.cli.output import confirm, note, reported
from minutewise.cli.tables import say
from minutewise.client import Client
from minutewise.errors import InputError
from minutewise.export.text import counted


def change(options: Namespace) -> None:
    name, held_at, space = (getattr(options, given, None) for given in ("name", "held_at", "to"))
    moved = connect(options).change(options.meeting, name=name, held_at=held_at, space=space)
    say(f"{moved.name} is dated {held_at}." if held_at else f"It is now {moved.name}, in the space {moved.space}.")


def delete(options: Namespace) -> None:
    client = connect(options)
    if bool(options.meetings) == bool(options.file):
        raise InputError("Name either meetings, or files with --file.")
    for key in options.file:
        with reported(key, options):
            confirm(options, f"Delete the file {key} from {client.url}?")
            client.call(Deleted, "DELETE", "/files", key=key)
            say(f"Deleted {key}.")
    for meeting in options.meetings:
        with reported(meeting, options):
            what = meeting
            if options.minutes is None and options.interval is None:
                confirm(options, *_files_that_go(client, meeting), f"Delete them from {client.url}?")
            else:
                part = f"interval {options.interval}" if options.minutes is None else f"the minutes {options.minutes}"
                confirm(options, f"Delete {(what := f'{part} of {meeting}')} from {client.url}?")
            deleted = client.delete(meeting, minute=options.minutes, interval=options.interval)
            say(f"Deleted {what} ({counted(deleted.deleted, 'file')}).")
            note(*(f"Kept {key}, which is not one of the meeting's own files." for key in deleted.kept))


def _files_that_go(client: Client, meeting: str) -> list[str]:
    found = client.files(meeting)
    successors = [f"{key} stays, and may then be shown under this name." for key in found.successors]
    return [f"These files of {meeting} will go:", *(f"  {file.key}" for file in found.files if file.own), *successors]
