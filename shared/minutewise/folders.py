"""A folder's files as bucket keys."""

import os
from collections.abc import Callable
from pathlib import Path

from minutewise.service.storage.keys import is_hidden


def keys_in(folder: str | Path, unreadable: Callable[[OSError], None] | None = None) -> list[str]:
    """The paths of a folder's files within it, without the hidden ones."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [path.relative_to(folder).as_posix() for name in names if (path := Path(parent, name)).is_file()]
    return sorted(key for key in found if not is_hidden(key))
