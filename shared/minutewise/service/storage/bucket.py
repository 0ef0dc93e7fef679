"""The users' bucket."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from botocore.exceptions import ClientError

from minutewise import limits
from minutewise.errors import ConflictError, InputError
from minutewise.service.aws import client, resource
from minutewise.service.storage.keys import AUDIT, MAIN, SPACE_NAME, SPACES, is_indexed, prefixes_of, slot_of
from minutewise.transcripts import check_signature

UPLOAD_SECONDS = 900

_OPENING_BYTES = 4096
# "0" follows "/".
_PAST_AUDIT = AUDIT.removesuffix("/") + "0"
_CHANGED = ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey")
_ARCHIVED = "The file is archived; restore it to a storage class that can be read at once, and reindex."
_LOCKED = "The stack may not read or decrypt the file; store it again with the bucket's own encryption."
# By S3's error code. The last stands for an object under the uploader's own key (SSE-C).
_UNREADABLE = {"InvalidObjectState": _ARCHIVED, "AccessDenied": _LOCKED, "KMS": _LOCKED, "InvalidRequest": _LOCKED}


@dataclass(frozen=True, slots=True)
class File:
    key: str
    etag: str
    modified: int
    size: int


class UnreadableError(InputError):
    """The file exists, but its bytes cannot be had or are not worth fetching."""

    def __init__(self, file: File, cause: str) -> None:
        super().__init__(cause)
        self.file = file


class ReadOnlyError(InputError):
    """A bucket policy, an object lock or a read-only folder has refused a change."""

    def __init__(self) -> None:
        super().__init__("The bucket refused the change; check that it, or the served folder, is not read-only.")


def read(key: str) -> tuple[File, bytes] | None:
    """The file as it is now, or None when it is gone."""
    try:
        response = client("s3").get_object(Bucket=resource("BUCKET"), Key=key)
    except ClientError as error:
        if _code(error) == "NoSuchKey":
            return None
        if not (cause := _UNREADABLE.get(_code(error).partition(".")[0])):
            raise
        if file := find(key):
            raise UnreadableError(file, cause) from None
        return None
    file = File(key, response["ETag"], int(response["LastModified"].timestamp()), response["ContentLength"])
    with closing(response["Body"]) as body:
        opening = body.read(_OPENING_BYTES)
        try:
            check_signature(opening)
            check_size(file.size)
        except InputError as error:
            raise UnreadableError(file, str(error)) from None
        return file, opening + body.read()


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            f"The file is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB; if it is a recording, "
            "transcribe it first, and otherwise split it."
        )


def files(prefix: str = "", after: str = "") -> Iterator[File]:
    """All but the audit log, which in some years grows longer than a function has time to list."""
    pages = client("s3").get_paginator("list_objects_v2")
    for page in pages.paginate(Bucket=resource("BUCKET"), Prefix=prefix, StartAfter=after):
        for file in map(_file, page.get("Contents", [])):
            if file.key.startswith(AUDIT):
                yield from files(prefix, after=_PAST_AUDIT)
                return
            yield file


def files_of(space: str, meeting: str) -> list[File]:
    """Every file that could be a transcript or minutes of the meeting."""
    found = ((file, slot_of(file.key)) for prefix in sorted(prefixes_of(space, meeting)) for file in files(prefix))
    return [file for file, slot in found if is_indexed(file.key) and (slot.space, slot.meeting) == (space, meeting)]


def find(key: str) -> File | None:
    # By a listing, since a key may hold control characters, with which S3's "no such key" is not valid XML.
    first = client("s3").list_objects_v2(Bucket=resource("BUCKET"), Prefix=key, MaxKeys=1).get("Contents", [])
    return next((_file(entry) for entry in first if entry["Key"] == key), None)


def spaces() -> list[str]:
    """The spaces that can hold files."""
    pages = client("s3").get_paginator("list_objects_v2")
    listing = pages.paginate(Bucket=resource("BUCKET"), Prefix=SPACES, Delimiter="/")
    names = (folder["Prefix"].split("/")[1] for page in listing for folder in page.get("CommonPrefixes", []))
    return sorted({MAIN, *filter(SPACE_NAME.fullmatch, names)})


def write(key: str, data: bytes) -> None:
    with _writable():
        client("s3").put_object(Bucket=resource("BUCKET"), Key=key, Body=data)


def write_over(key: str, data: bytes, etag: str | None) -> bool:
    """Write only if the file still has that etag or, for None, does not exist. True if it then holds `data`."""
    condition: Any = {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
    try:
        with _writable():
            client("s3").put_object(Bucket=resource("BUCKET"), Key=key, Body=data, **condition)
    except ConflictError:
        # A write that lost its answer and was sent again fails on its own first attempt.
        return holds(key, data)
    return True


def delete(keys: Iterable[str], bucket: str = "BUCKET") -> None:
    keys = sorted(keys)
    with _writable():
        if len(keys) == 1:
            # A batch is XML, which cannot carry the control characters that a problem's key may have.
            client("s3").delete_object(Bucket=resource(bucket), Key=keys.pop())
        for start in range(0, len(keys), 1000):
            batch: Any = {"Objects": [{"Key": key} for key in keys[start : start + 1000]]}
            # S3 answers 200 even when it has deleted nothing.
            for error in client("s3").delete_objects(Bucket=resource(bucket), Delete=batch).get("Errors", []):
                raise ClientError({"Error": {"Code": error["Code"]}}, "DeleteObjects")


def delete_unchanged(file: File) -> bool:
    """False, with nothing deleted, if the file has been written again."""
    try:
        with _writable():
            client("s3").delete_object(Bucket=resource("BUCKET"), Key=file.key, IfMatch=file.etag)
    except ConflictError:
        return not find(file.key)
    return True


def upload_url(key: str, size: int) -> str:
    """A URL that takes a PUT of exactly `size` bytes, any number of times until it expires."""
    request = {"Bucket": resource("BUCKET"), "Key": key, "ContentLength": size}
    return client("s3").generate_presigned_url("put_object", Params=request, ExpiresIn=UPLOAD_SECONDS)


def origin() -> str:
    """The scheme and host of those URLs."""
    return "/".join(upload_url("any", 1).split("/")[:3])


def holds(key: str, data: bytes) -> bool:
    try:
        found = read(key)
    except UnreadableError:
        return False
    return found is not None and found[1] == data


@contextmanager
def _writable() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        # The second code is the local stack's.
        if _code(error) in ("AccessDenied", "FolderNotWritable"):
            raise ReadOnlyError from None
        if _code(error) in _CHANGED:
            raise ConflictError("The file has just been changed by someone else; look at it, and try again.") from None
        raise


def _file(entry: Any) -> File:
    return File(entry["Key"], entry["ETag"], int(entry["LastModified"].timestamp()), entry["Size"])


def _code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")
