"""Files too large for the API. Each lands aside with a ticket, and is stored once, after it has been read."""

import secrets
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from minutewise import answers
from minutewise.errors import ConflictError, InputError, NotFoundError
from minutewise.service.access.scope import Caller, Permission, Role, Scope
from minutewise.service.changes import guards, uploads
from minutewise.service.storage import bucket, keys

_TICKET = ".json"


class LargeUpload(uploads.Upload, frozen=True, kw_only=True):
    """With `read_first`, a conflict is told only of a file that has been sent and has proved readable."""

    size: Annotated[int, Meta(ge=1)]
    read_first: bool = False


class Ticket(Struct, frozen=True):
    """Once its file has been dealt with, it keeps only the outcome."""

    space: str
    outcome: answers.UploadStatus
    upload: LargeUpload | None = None
    role: Role = Role.UPLOADER


def begin(scope: Scope, upload: LargeUpload) -> answers.Upload:
    """What can be refused without the file is refused now."""
    bucket.check_size(upload.size)
    slot = upload.slot(scope.space)
    if upload.held_at:
        uploads.checked_date(upload.held_at)
    if uploads.allowed_replacement(scope, upload) is False and not upload.read_first:
        guards.check_free(slot)
        if bucket.find(keys.key_of(slot)):
            raise guards.taken(slot, keys.key_of(slot))
    stem, key = keys.staging_prefix(scope.space, slot.meeting) + secrets.token_hex(16), keys.key_of(slot)
    role = Role.EDITOR if scope.may(Permission.EDIT) else Role.UPLOADER
    bucket.write(
        stem + _TICKET, msgspec.json.encode(Ticket(scope.space, answers.UploadStatus("waiting"), upload, role))
    )
    url = bucket.upload_url(stem + keys.UPLOAD, upload.size)
    return answers.Upload(stem.rpartition("/")[2], key, url, bucket.UPLOAD_SECONDS)


def status(scope: Scope, upload_id: str) -> answers.UploadStatus:
    found = bucket.read(f"{keys.STAGED}{upload_id}{_TICKET}")
    if not found or (ticket := msgspec.json.decode(found[1], type=Ticket)).space != scope.space:
        raise NotFoundError("There is no such upload; it has expired, or its meeting has been deleted.")
    return ticket.outcome


def finish(key: str) -> None:
    """Store the file that has landed at `key`, if its ticket is still good, and remove it from there."""
    ticket_key = key.removesuffix(keys.UPLOAD) + _TICKET
    if found := bucket.read(ticket_key):
        ticket = msgspec.json.decode(found[1], type=Ticket)
        if ticket.upload and (outcome := _store(key, ticket.space, ticket.upload, ticket.role)):
            # Conditional, so that a ticket which a deletion has just taken stays gone.
            bucket.write_over(ticket_key, msgspec.json.encode(Ticket(ticket.space, outcome)), found[0].etag)
        elif ticket.upload:
            return
    if bucket.find(key):
        bucket.delete([key])


def _store(key: str, space: str, upload: LargeUpload, role: Role) -> answers.UploadStatus | None:
    """None if no file has landed."""
    try:
        if not (found := bucket.read(key)):
            return None
        uploads.store(Scope(space, Caller("upload", roles={space: frozenset([role])})), upload, found[1])
    except InputError as error:
        return answers.UploadStatus("refused", str(error), isinstance(error, ConflictError))
    return answers.UploadStatus("stored")
