"""Whether the table is still catching up with the bucket, so that no answer passes for complete when it is not."""

import secrets
import time

from minutewise.errors import NotFoundError, UnavailableError
from minutewise.service.aws import resource
from minutewise.service.storage import bucket, keys, slots, table

ALL_SPACES = "*"

# Format 1 kept every slot's row here.
_FORMAT_1_PARTITION = "slots"
# As long as the backlog keeps a message.
_QUEUED_SECONDS = 4 * 86_400
_upgraded_tables = set[str]()


def begin(space: str) -> str:
    """The token of a new reindex, which takes over from any other of the same space."""
    pk, sk = _key(space)
    table.put({"pk": pk, "sk": sk, "claim": (token := secrets.token_hex(8))})
    return token


def token_of(space: str) -> str | None:
    return (table.get(_key(space)) or {}).get("claim")


def end(space: str, token: str) -> None:
    table.delete(_key(space), "claim = :claim", claim=token)


def note_queued(key: str) -> None:
    pk, sk = _queued_key(key)
    table.put({"pk": pk, "sk": sk, "expires": int(time.time()) + _QUEUED_SECONDS})


def note_handled(key: str) -> None:
    table.delete(_queued_key(key))


def is_under_way(space: str) -> bool:
    """Whether a reindex is, or files of the space wait in the backlog."""
    return bool(next(table.query(_key(space)[0], page=1), None) or token_of(ALL_SPACES))


def no_such_meeting(space: str, meeting: str) -> NotFoundError:
    stored = {file.key for file in bucket.files_of(space, meeting)}
    is_waiting = stored and stored - {key for row in slots.of_meeting(space, meeting) for key in row.problems}
    if is_waiting or is_under_way(space):
        return NotFoundError("There is no such meeting so far, but the stack is still indexing; try again shortly.")
    return NotFoundError("There is no such meeting; check its name, or whether its file is listed under problems.")


def needs_upgrade() -> bool:
    """Whether the table still holds meetings in an earlier format. Once it does not, it never will again."""
    if resource("TABLE") not in _upgraded_tables and not table.has_partition(_FORMAT_1_PARTITION):
        _upgraded_tables.add(resource("TABLE"))
    return resource("TABLE") not in _upgraded_tables


def check_upgraded() -> None:
    if needs_upgrade():
        raise UnavailableError(
            "The stack is indexing its meetings again after an upgrade; try again in a few minutes. "
            "If that has not begun, `minutewise reindex` starts it."
        )


def check_rebuilt() -> None:
    """For an answer that would mislead if the table lacked any meeting."""
    if needs_upgrade() or token_of(ALL_SPACES):
        raise UnavailableError("The stack is still indexing, so it cannot count the meetings yet; try again shortly.")


def _queued_key(key: str) -> table.Key:
    return _key(keys.split_space(key)[0])[0], keys.fingerprint(key)


def _key(space: str) -> table.Key:
    return f"reindex#{space}", "reindex"
