"""The files that a command names, and the settings that its options make."""

import os
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple, TypeVar

from minutewise import limits
from minutewise.cli.output import note, reported, tracked
from minutewise.errors import InputError
from minutewise.keywords import Settings
from minutewise.transcripts import parse_word_list

Result = TypeVar("Result")

STDIN = "-"
WORD_LISTS = ("glossary", "ignore")
_SETTINGS = ("method", "budget", "interval_seconds", "window", "density_weight", "language")
_NAMED = 5


class Source(NamedTuple):
    """`key` is the place of a file in the folder that was named, which may be laid out like the bucket."""

    path: str
    key: str | None = None

    @property
    def is_word_list(self) -> bool:
        return any(self.key == f"{name}.txt" for name in WORD_LISTS)


def read(path: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
        # One byte past the limit is enough for the readers to refuse it.
        return file.read(limits.FILE_BYTES + 1)


def parsed(path: str, parse: Callable[[bytes], Result]) -> Result:
    """For a file without which the command cannot go on."""
    try:
        return parse(read(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def sources(options: Namespace) -> list[Source]:
    """Each file once, however often it is named."""
    found: dict[str, Source] = {}
    for path in options.paths:
        with reported(path, options):
            if not path:
                raise InputError("One of the paths is empty.")
            for source in _within(path, options) if path != STDIN and Path(path).is_dir() else [Source(path)]:
                found.setdefault(os.path.realpath(source.path), source)
    return list(found.values())


def each(files: list[Source], options: Namespace, work: Callable[[Source], None], doing: str) -> None:
    """A file that fails is reported, and loses no other."""
    for source in tracked(files, doing):
        with reported(source.path, options):
            work(source)


def settings(options: Namespace, files: Sequence[Source] = ()) -> Settings:
    """What the options and a folder's word lists say. It is checked before any transcript is read."""
    given = {name: value for name in _SETTINGS if (value := getattr(options, name, None)) is not None}
    for name in WORD_LISTS:
        paths = [*getattr(options, name, ()), *(file.path for file in files if file.key == f"{name}.txt")]
        given[name] = [word for path in paths for word in parsed(path, parse_word_list)]
    return Settings(**given)


def _within(folder: str, options: Namespace) -> list[Source]:
    """The files that a stack would read. Those that it would pass over are named."""
    from minutewise.folders import keys_in
    from minutewise.service.storage import keys

    def unreadable(error: OSError) -> None:
        with reported(error.filename, options):
            raise error

    found, passed_over = list[Source](), defaultdict[str, list[str]](list)
    for key in keys_in(folder, unreadable):
        try:
            keys.parse(key)
        except keys.PassedOverError as cause:
            passed_over[str(cause)].append(key)
            continue
        except InputError:
            # A name that no bucket could hold still does for a file.
            pass
        found.append(Source(str(Path(folder, key)), key))
    for advice, names in passed_over.items():
        more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
        note(f"Passed over {', '.join(names[:_NAMED])}{more}: {advice}")
    if not found:
        raise InputError("The folder holds no transcripts or minutes.")
    return found
