"""The served folder: its files by bucket key, and changes to them that a crash cannot leave half made."""

import errno
import hashlib
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from werkzeug.wsgi import FileWrapper

from minutewise import limits

# The folders of the stack's own files, such as dates, members, tokens' hashes and the audit log.
_PRIVATE = re.compile(r"^(spaces/[^/.]+/)?\.minutewise/")
_CHUNK_BYTES = 64 * 1024
_HASHED_BYTES = 8 * limits.MEGABYTE
_UNFINISHED_PREFIX = ".minutewise-unfinished-"
# The second form is 0.1.0's. A user's own file could have such a name, so it counts only where uploads went.
_UNFINISHED = re.compile(
    rf"(.*/)?{re.escape(_UNFINISHED_PREFIX)}\w+|(transcripts|intervals|minutes)/(.*/)?\.upload-[a-z0-9_]{{8}}"
)


@dataclass(frozen=True, slots=True)
class File:
    """One version of a file. It can be sliced and iterated, and is read only then."""

    path: str
    modified_ns: int
    size: int
    inode: int

    def __bool__(self) -> bool:
        """An empty file is a file all the same."""
        return True

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self.size)
        with Path(self.path).open("rb") as file:
            file.seek(start)
            return file.read(stop - start)

    def __iter__(self) -> Iterator[bytes]:
        return FileWrapper(Path(self.path).open("rb"), _CHUNK_BYTES)

    def etag(self) -> str | None:
        """S3's MD5, except that a large file's start and time stand for the rest. None if it cannot be read."""
        try:
            is_large = self.size > _HASHED_BYTES
            data = self[:_CHUNK_BYTES] + f"{self.size} {self.modified_ns}".encode() if is_large else self[:]
        except OSError:
            return None
        # As on S3, a suffix tells clients not to compare the tag with the content.
        return hashlib.md5(data, usedforsecurity=False).hexdigest() + ("-1" if is_large else "")


def is_mirrored(key: str) -> bool:
    """All but folder markers and hidden files, which belong to other programs."""
    return not (key.endswith("/") or "/." in "/" + _PRIVATE.sub("", key))


class Folder:
    def __init__(self, path: Path) -> None:
        self._root = path.resolve()

    def files(self) -> dict[str, File]:
        return {key: file for key, path in self._walk() if is_mirrored(key) and (file := _file(path))}

    def find(self, key: str) -> File | None:
        return _file(str(path)) if (path := self._path(key)) else None

    def remove_unfinished(self) -> None:
        """A kill during a write leaves a temporary file, whose speech no deletion would reach."""
        for key, path in self._walk():
            if _UNFINISHED.fullmatch(key):
                with suppress(OSError):
                    Path(path).unlink()

    def write(self, key: str, data: bytes) -> File:
        """A new file is its owner's alone, and one that is replaced keeps its mode."""
        if not (path := self._path(key)):
            raise PermissionError(errno.EACCES, "The key leads outside the folder")
        unfinished = path.with_name(_UNFINISHED_PREFIX + secrets.token_hex(8))
        try:
            if private := _PRIVATE.match(key):
                (self._root / private[0]).mkdir(0o700, parents=True, exist_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished.touch(0o600)
            with unfinished.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(path, unfinished)
            status = unfinished.stat()
            unfinished.replace(path)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()
            raise
        return File(str(path), status.st_mtime_ns, status.st_size, status.st_ino)

    def check_deletable(self, keys: Iterable[str]) -> None:
        for file in map(self.find, keys):
            if file is not None and not os.access(Path(file.path).parent, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    def delete(self, key: str) -> None:
        if (file := self.find(key)) is None:
            return
        Path(file.path).unlink()
        # An empty folder would keep the deleted meeting's name. The first one that is not empty ends this.
        with suppress(OSError):
            for parent in Path(key).parents[:-1]:
                (self._root / parent).rmdir()

    def _walk(self) -> Iterator[tuple[str, str]]:
        """The key and path of all that is not in a hidden folder."""
        for parent, folders, names in os.walk(self._root):
            inside = Path(parent).relative_to(self._root).parts
            prefix = "".join(f"{name}/" for name in inside)
            folders[:] = [
                name for name in folders if not name.startswith(".") or _PRIVATE.fullmatch(f"{prefix}{name}/")
            ]
            # A file name may be bytes that are not UTF-8, which no S3 key can be.
            keys = ((prefix + name, parent + os.sep + name) for name in names)
            yield from ((key, path) for key, path in keys if key.encode(errors="ignore").decode() == key)

    def _path(self, key: str) -> Path | None:
        """None for a key that would lead elsewhere, by its form or through a link."""
        path = self._root / key
        plain = "\0" not in key and Path(os.path.realpath(path)) == path and path.is_relative_to(self._root)
        return path if plain and path.relative_to(self._root).as_posix() == key else None


def _file(path: str) -> File | None:
    """None for anything but a regular file; links are not followed."""
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return File(path, status.st_mtime_ns, status.st_size, status.st_ino) if stat.S_ISREG(status.st_mode) else None
