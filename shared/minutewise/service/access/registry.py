"""Every space's members, retention and tokens: one small object, so that a request reads it with one call."""

import time
from hashlib import sha256

import msgspec
from msgspec import Struct

from minutewise.service.access.scope import Role
from minutewise.service.aws import client, resource

# Outside every space's prefix, and hidden, so that no upload can be given this key.
KEY = ".minutewise/access/spaces.json"
TOKEN_PREFIX = "mw_"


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
    return read_with_etag()[0]


def read_with_etag() -> tuple[dict[str, StoredSpace], str | None]:
    # Not through `storage.bucket`, whose imports would slow the authorizer's cold start.
    s3 = client("s3")
    try:
        response = s3.get_object(Bucket=resource("BUCKET"), Key=KEY)
    except s3.exceptions.NoSuchKey:
        return {}, None
    return msgspec.json.decode(response["Body"].read(), type=_Registry).spaces, response["ETag"]


def encoded(spaces: dict[str, StoredSpace]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_Registry(spaces), order="deterministic"))
