"""moto's S3, with a bucket whose objects are the files of a folder. The disk changes first, and moto only after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from threading import RLock
from typing import Any

from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.s3.exceptions import PreconditionFailed, S3ClientError
from moto.s3.models import FakeKey, S3Backend, s3_backends
from moto.s3.responses import S3Response

from minutewise.local.emulator.patching import replace
from minutewise.local.folder import File, Folder, is_mirrored

# Held for each call. moto checks a write's condition and makes the write in two steps.
lock = RLock()
# By bucket name.
folders: dict[str, Folder] = {}

_put, _delete = S3Backend.put_object, S3Backend.delete_object
_is_download = ContextVar("is_download", default=False)


def patch() -> None:
    _read_from_disk()
    _write_to_disk()
    _check_conditions_of_copies()


def discard(bucket: str) -> None:
    _backend().get_bucket(bucket).keys.clear()


def mirrored(bucket: str) -> dict[str, File]:
    """The files that the bucket's objects stand for, by key."""
    with lock:
        keys = list(_backend().get_bucket(bucket).keys)
        return {key: file for key in keys if (file := _file(bucket, key))}


def refresh(bucket: str, key: str) -> bool:
    """Make an object what its file is now, with the event that follows. Returns whether the two differed."""
    with lock:
        file = folders[bucket].find(key)
        if file == _file(bucket, key):
            return False
        if file is None:
            _delete(_backend(), bucket, key)
        elif etag := file.etag():
            _put(_backend(), bucket, key, file, etag=etag)  # type: ignore[arg-type]
        return True


def _backend() -> Any:
    return s3_backends[DEFAULT_ACCOUNT_ID]["aws"]


def _file(bucket: str, key: str) -> File | None:
    return getattr(_backend().get_bucket(bucket).keys.get(key), "file", None)


def _is_on_disk(bucket: str, key: str) -> bool:
    return bucket in folders and is_mirrored(key)


def _read_from_disk() -> None:
    """An object holds a `File` in place of its bytes, so that a folder of recordings takes no memory."""
    in_memory, get_object = vars(FakeKey)["value"], S3Response.get_object

    def get_value(key: Any) -> Any:
        if not hasattr(key, "file"):
            return in_memory.fget(key)
        return key.file if _is_download.get() else key.file[:]

    def set_value(key: Any, value: File | bytes) -> None:
        if not isinstance(value, File):
            return in_memory.fset(key, value)  # type: ignore[no-any-return]
        key.file, key.contentsize = value, len(value)
        key.last_modified = datetime.fromtimestamp(value.modified_ns / 1e9, UTC).replace(tzinfo=None)
        return None

    def download(response: Any) -> Any:
        if _is_on_disk(response.bucket_name, key := response.parse_key_name()):
            refresh(response.bucket_name, key)
        token = _is_download.set(True)
        try:
            status, headers, body = get_object(response)
        finally:
            _is_download.reset(token)
        # Opened now, so that a write that follows cannot change what is sent. A range is cut before the call ends.
        return status, headers, iter(body) if isinstance(body, File) and "range" not in response.headers else body

    replace(FakeKey, "value", property(get_value, set_value))
    replace(S3Response, "get_object", download)


def _write_to_disk() -> None:
    delete_objects = S3Backend.delete_objects

    def put(backend: S3Backend, bucket_name: str, key_name: str, value: Any, **options: Any) -> FakeKey:
        if _is_on_disk(bucket_name, key_name):
            with _changing(bucket_name, [key_name]) as folder:
                value = folder.write(key_name, value)
            options["etag"] = value.etag()
        return _put(backend, bucket_name, key_name, value, **options)

    def delete(backend: S3Backend, bucket_name: str, key_name: str, **options: Any) -> Any:
        if _is_on_disk(bucket_name, key_name):
            with _changing(bucket_name, [key_name]) as folder:
                folder.delete(key_name)
        return _delete(backend, bucket_name, key_name, **options)

    def delete_batch(backend: S3Backend, bucket_name: str, objects: list[dict[str, Any]], *more: Any) -> Any:
        """All are checked first, so that a meeting is not left with half of its files."""
        if keys := [entry["Key"] for entry in objects if _is_on_disk(bucket_name, entry["Key"])]:
            with _changing(bucket_name, keys) as folder:
                folder.check_deletable(keys)
        return delete_objects(backend, bucket_name, objects, *more)

    replace(S3Backend, "put_object", put)
    replace(S3Backend, "delete_object", delete)
    replace(S3Backend, "delete_objects", delete_batch)


def _check_conditions_of_copies() -> None:
    """moto checks If-Match and If-None-Match only for an upload."""
    copy_object = S3Response.copy_object

    def copy(response: Any) -> Any:
        target = response.backend.get_object(response.bucket_name, response.parse_key_name())
        if target and "If-None-Match" in response.headers:
            raise PreconditionFailed("If-None-Match")
        if (etag := response.headers.get("If-Match")) and not (target and target.etag.strip('"') == etag.strip('"')):
            raise PreconditionFailed("If-Match")
        return copy_object(response)

    replace(S3Response, "copy_object", copy)


@contextmanager
def _changing(bucket: str, keys: list[str]) -> Iterator[Folder]:
    """Refuses to change a file that was edited on disk a moment ago, since the caller cannot have seen that edit."""
    if [key for key in keys if refresh(bucket, key)]:
        raise PreconditionFailed("The file has just changed on disk")
    try:
        yield folders[bucket]
    except OSError as error:
        raise _FolderError(f"The served folder cannot be changed: {error.strerror}") from None


class _FolderError(S3ClientError):
    code = "FolderNotWritable"
