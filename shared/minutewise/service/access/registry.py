"""Every space's members, retention and tokens: one small object, so that a request reads it with one call."""

import random
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec
from botocore.exceptions import ClientError
from msgspec import Struct

from minutewise.errors import ConflictError
from minutewise.service.access.scope import Role
from minutewise.service.aws import client, resource

# Outside every space's prefix, and hidden, so that no upload can be given this key.
KEY = ".minutewise/access/spaces.json"
TOKEN_PREFIX = "mw_"

_ATTEMPTS = 8
# The last is S3's answer to If-Match when the object has been deleted.
_LOST_RACE = {"PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"}


class StoredToken(Struct, frozen=True):
    """Times are ISO 8601 in UTC, to the second, so that they compare as text."""

    id: str
    sha256: str
    name: str
    role: Role
    created: str
    created_by: str
    expires: str | None = None


class StoredSpace(Struct, frozen=True):
    members: dict[str, Role] = {}
    retention_days: int | None = None
    # Counts the changes of those two.
    version: int = 0
    tokens: tuple[StoredToken, ...] = ()


class _Registry(Struct, frozen=True):
    spaces: dict[str, StoredSpace]
    format: int = 1


def digest(token: str) -> str:
    """A token is 256 random bits, so a slow or salted hash would add nothing."""
    return sha256(token.encode()).hexdigest()


def timestamp(days_from_now: float = 0) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + days_from_now * 86400))


def read() -> dict[str, StoredSpace]:
    return _read()[0]


def update(name: str, change: Callable[[StoredSpace], StoredSpace | None]) -> None:
    """Change one space, or remove it with None. `change` is called again if somebody else writes in between."""
    for attempt in range(_ATTEMPTS):
        spaces, condition = _read()
        if changed := change(spaces.pop(name, StoredSpace())):
            spaces[name] = changed
        body = msgspec.json.format(msgspec.json.encode(_Registry(spaces), order="deterministic"))
        try:
            client("s3").put_object(Bucket=resource("BUCKET"), Key=KEY, Body=body, **condition)
            return
        except ClientError as error:
            if error.response["Error"]["Code"] not in _LOST_RACE:
                raise
        time.sleep(random.uniform(0, 0.02 * 2**attempt))
    raise ConflictError("Too many people are changing spaces or tokens at once; try again.")


def _read() -> tuple[dict[str, StoredSpace], dict[str, Any]]:
    """The spaces, and the condition under which a write replaces exactly those."""
    s3 = client("s3")
    try:
        response = s3.get_object(Bucket=resource("BUCKET"), Key=KEY)
    except s3.exceptions.NoSuchKey:
        return {}, {"IfNoneMatch": "*"}
    return msgspec.json.decode(response["Body"].read(), type=_Registry).spaces, {"IfMatch": response["ETag"]}
