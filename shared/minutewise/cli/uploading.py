"""`upload`: files into a stack's bucket."""

from argparse import Namespace
from pathlib import Path

from minutewise.answers import Stored, WordList
from minutewise.cli import inputs
from minutewise.cli.connecting import connect
from minutewise.cli.output import note
from minutewise.cli.tables import say
from minutewise.client import Client
from minutewise.client.client import id_given
from minutewise.errors import ConflictError, InputError
from minutewise.service.storage import keys
from minutewise.service.storage.keys import MAIN, Kind, Slot
from minutewise.transcripts import parse_word_list


def upload(options: Namespace) -> None:
    def send(source: inputs.Source) -> None:
        if (slot := _slot(source, options)) in taken and source.key and keys.recording_in(source.key):
            return note(f"Passed over {source.path}, since {taken[slot]} is that recording's transcript.")
        if slot in taken:
            raise InputError(f"It would replace {taken[slot]}, which has the same name; rename one of them.")
        try:
            stored = _store(client, slot, source.path, options)
        except ConflictError as error:
            raise ConflictError(str(error).replace("replace=true", "--replace")) from None
        taken[slot] = source.path
        return say(f"Uploaded {source.path} as {stored.key}.")

    if (options.minutes or options.interval is not None) and not options.meeting:
        raise InputError("Minutes and intervals belong to a meeting; name it with --meeting.")
    client, taken = connect(options), dict[Slot, str]()
    files = [inputs.Source(path, f"{name}.txt") for name in inputs.WORD_LISTS if (path := getattr(options, name))]
    if not (files or options.paths):
        raise InputError("There is nothing to upload; name files or folders, or give --glossary or --ignore.")
    files += sorted(inputs.sources(options), key=_precedence)
    inputs.each(files, options, send, "Uploading")


def meeting_for(path: str, options: Namespace) -> str:
    """The id that was given, or else the one that the file's name makes."""
    if options.meeting:
        return id_given(options.meeting)
    if path == inputs.STDIN:
        raise InputError("Standard input has no name; give the meeting's with --meeting.")
    # The shell's `*` names keys and programs too.
    if not keys.has_transcript_extension(path):
        raise InputError("This has no transcript's extension; if it is one, name its meeting with --meeting.")
    return keys.checked_id(Path(path).stem)


def _precedence(source: inputs.Source) -> tuple[bool, str, int, int]:
    """Word lists go first, since a change in them indexes everything again. Of a folder's namesakes, the best does."""
    if not source.key:
        return True, "", 0, 0
    preference = recording.preference if (recording := keys.recording_in(source.key)) else 0
    return not source.is_word_list, keys.slot_of(source.key).path, -preference, -Path(source.path).stat().st_size


def _slot(source: inputs.Source, options: Namespace) -> Slot:
    if source.key and (source.is_word_list or not options.meeting):
        return keys.parse(source.key)
    meeting = meeting_for(source.path, options)
    if options.minutes:
        name = "minutes" if source.path == inputs.STDIN else Path(source.path).stem
        return Slot(MAIN, meeting, Kind.MINUTE, keys.checked_id(name))
    if options.interval is None:
        return Slot(MAIN, meeting, Kind.TRANSCRIPT)
    return Slot.interval(MAIN, meeting, options.interval)


def _store(client: Client, slot: Slot, path: str, options: Namespace) -> Stored:
    data = inputs.read(path)
    # What a folder holds under spaces/ never lands in another space.
    if slot.space != MAIN:
        client = client.in_space(slot.space)
    if slot.kind == Kind.VOCABULARY:
        route = f"/words/{Path(slot.name).stem}"
        held = client.call(WordList, "GET", route)
        if not options.replace and set(held.words) - set(parse_word_list(data)):
            raise ConflictError("The stack's list has lines that this one lacks; add them, or add --replace.")
        return client.call(Stored, "PUT", route, data, version=held.version)
    return client.upload(
        slot.meeting,
        data,
        minute=slot.name if slot.kind == Kind.MINUTE else None,
        interval=int(slot.name) if slot.kind == Kind.INTERVAL else None,
        replace=options.replace,
        held_at=options.held_at,
        filename=Path(path).name,
    )
