"""Files as meetings: each is a timed transcript, or written minutes."""

import os
from argparse import Namespace
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from minutewise.cli import inputs
from minutewise.cli.output import note
from minutewise.language import language_of
from minutewise.service.storage.keys import Kind, slot_of
from minutewise.texts import named_sections
from minutewise.transcripts import Transcript, date_in_name, date_of_minutes, parse_document, parse_minutes


@dataclass(frozen=True, slots=True)
class Documents:
    """All are by file, and minutes then by heading. In a folder laid out like the bucket, files share a meeting."""

    transcripts: dict[str, Transcript] = field(default_factory=dict)
    minutes: dict[str, dict[str, str]] = field(default_factory=dict)
    meetings: dict[str, str] = field(default_factory=dict)
    held_at: dict[str, str] = field(default_factory=dict)


def read(files: list[inputs.Source], options: Namespace) -> Documents:
    def add(source: inputs.Source) -> None:
        name, key, data = source.path.removeprefix(folder), source.key or "", inputs.read(source.path)
        slot = slot_of(key)
        document = parse_minutes(data) if slot.kind == Kind.MINUTE else parse_document(data)
        found.meetings[name] = f"{source.path[: -len(key)]}{slot.space}/{slot.meeting}" if slot.meeting else name
        if isinstance(document, Transcript):
            found.transcripts[name] = document
        else:
            found.minutes[name] = named_sections(document)
        dated = document.held_at if isinstance(document, Transcript) else date_of_minutes(data)
        if held_at := dated or date_in_name(key or Path(source.path).name):
            found.held_at[name] = held_at
        text = "\n".join(part.text for part in (document.utterances if isinstance(document, Transcript) else document))
        if warning := language_of(text, options.language).warning if text else "The file holds no text.":
            note(f"{name}: {warning}")

    # A program gets paths that it can open. People are spared the folder that all files share.
    folder, found = "" if options.format else _shared_folder([file.path for file in files]), Documents()
    inputs.each([file for file in files if not file.is_word_list], options, add, "Reading")
    return found


def _shared_folder(paths: list[str]) -> str:
    levels = zip(*(path.split(os.sep)[:-1] for path in paths), strict=False)  # noqa: PTH206 (Path would respell them)
    return "".join(names[0] + os.sep for names in takewhile(lambda names: len(set(names)) == 1, levels))
