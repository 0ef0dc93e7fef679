"""A space's segments in the working bucket, and the manifest that says which of them count."""

import gzip
import secrets
from collections.abc import Sequence
from typing import Any

import msgspec
from botocore.exceptions import ClientError
from msgspec import Struct

from minutewise.search.segment import Segment
from minutewise.service.aws import client, resource
from minutewise.service.storage import workspace
from minutewise.service.storage.keys import fingerprint
from minutewise.service.storage.parts import SupersededError
from minutewise.service.storage.unindexed import Mark

_MANIFEST = "manifest.json"


class Entry(Struct, frozen=True):
    """A segment's file, its meetings' versions by id, its documents and bytes once open. No two share a meeting."""

    file: str
    meetings: dict[str, str]
    size: int
    memory: int


class Manifest(Struct, frozen=True):
    generation: int = 0
    segments: list[Entry] = []

    def marked(self, marks: Sequence[Mark]) -> dict[str, Mark]:
        """The marks by their meetings' ids, but for those of deleted meetings that no segment holds."""
        found = {mark.meeting: mark for mark in marks if mark.meeting}
        if nameless := {mark.key: mark for mark in marks if not mark.meeting}:
            keyed = ((fingerprint(meeting), meeting) for entry in self.segments for meeting in entry.meetings)
            found |= {meeting: nameless[key] for key, meeting in keyed if key in nameless}
        return found


def read_manifest(space: str) -> tuple[Manifest, str | None]:
    """The manifest and its etag, which is None before the first merge."""
    if not (response := _get(space, _MANIFEST)):
        return Manifest(), None
    return msgspec.json.decode(response["Body"].read(), type=Manifest), response["ETag"]


def replace_manifest(space: str, manifest: Manifest, etag: str | None) -> bool:
    """False when another merge has replaced it first, or when this write lost its answer and was sent again."""
    condition = {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
    try:
        _put(space, _MANIFEST, msgspec.json.encode(manifest), **condition)
    except ClientError as error:
        if error.response["Error"]["Code"] not in ("PreconditionFailed", "ConditionalRequestConflict"):
            raise
        return False
    return True


def read_segment(space: str, file: str) -> Segment:
    if not (response := _get(space, file)):
        raise SupersededError
    return Segment.from_bytes(gzip.decompress(response["Body"].read()))


def write_segment(space: str, generation: int, data: bytes) -> str:
    """The file is named after the generation of the manifest that is to list it."""
    file = f"{generation}-{secrets.token_hex(8)}.sqlite.gz"
    _put(space, file, gzip.compress(data, compresslevel=6))
    return file


def collect_garbage(space: str) -> None:
    """Delete the segments that no manifest can list again. Those of a later generation may be a merge's under way."""
    manifest, _ = read_manifest(space)
    listed = {_MANIFEST, *(entry.file for entry in manifest.segments)}
    files = (key.removeprefix(_key(space, "")) for key in workspace.listing(_key(space, "")))
    unlisted = [file for file in files if file not in listed and int(file.partition("-")[0]) <= manifest.generation]
    workspace.delete([_key(space, file) for file in unlisted])


def _get(space: str, file: str) -> Any:
    try:
        return client("s3").get_object(Bucket=resource("WORK_BUCKET"), Key=_key(space, file))
    except client("s3").exceptions.NoSuchKey:
        return None


def _put(space: str, file: str, data: bytes, **conditions: Any) -> None:
    client("s3").put_object(Bucket=resource("WORK_BUCKET"), Key=_key(space, file), Body=data, **conditions)


def _key(space: str, file: str) -> str:
    return f"index/{space}/{file}"
