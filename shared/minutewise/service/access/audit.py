"""The audit log: who read, exported, changed or deleted which meeting. It never holds speech or search words.

Each entry is an object of its own, so writers never wait for each other and nothing is ever rewritten.
"""

import secrets
import time
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from itertools import islice

import msgspec
from botocore.exceptions import BotoCoreError, ClientError

from minutewise.answers import AuditEntry, AuditLog
from minutewise.service.access.registry import timestamp
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.aws import client, in_parallel, resource
from minutewise.service.telemetry import logger

# Keys count down from this, in microseconds, since S3 lists only in ascending order and the newest should come first.
_END_OF_TIME = 10**16 - 1
_REPEAT_SECONDS = 3600
_KEYS_PER_REQUEST = 20_000


class Action(StrEnum):
    READ = "read"
    SEARCH = "search"
    EXPORT = "export"
    STREAM = "stream"
    CHANGE = "change"
    DELETE = "delete"
    MANAGE = "manage"


def record_request(scope: Scope, method: str, rule: str, meeting: str = "") -> None:
    """Record a request that has succeeded. `rule` is the route, such as /meetings/<id>, with nothing filled in."""
    action = _action(method, rule)
    # An open page polls and a recogniser sends all the time, so each function instance records these once an hour.
    if action in (Action.READ, Action.SEARCH, Action.STREAM):
        _record_once(scope, action, meeting, resource("BUCKET"), time.time() // _REPEAT_SECONDS)
    else:
        record(scope, action, meeting, f"{method} {rule}")


def record(scope: Scope, action: Action, meeting: str = "", detail: str = "") -> None:
    """What was done cannot be undone, so an entry that the bucket refuses goes to the stack's log instead."""
    entry = AuditEntry(timestamp(), scope.caller.name, str(action), meeting or None, detail)
    name = f"{_END_OF_TIME - time.time_ns() // 1000}-{secrets.token_hex(3)}{_suffix(meeting)}"
    try:
        client("s3").put_object(Bucket=resource("BUCKET"), Key=_prefix(scope) + name, Body=msgspec.json.encode(entry))
    except (BotoCoreError, ClientError) as error:
        logger.warning("audit entry not stored", space=scope.space, entry=msgspec.to_builtins(entry), cause=str(error))


def entries(scope: Scope, meeting: str = "", start: str = "", limit: int = 100) -> AuditLog:
    """Newest first. A meeting's entries are told by their keys, so no others are read."""
    scope.require(Permission.OWN)
    s3, bucket, prefix = client("s3"), resource("BUCKET"), _prefix(scope)
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix, StartAfter=prefix + start)
    listing = filter(None, pages.search("Contents[].Key"))
    keys, last = list[str](), prefix
    for last in islice(listing, _KEYS_PER_REQUEST):
        if not meeting or last.endswith(_suffix(meeting)):
            keys.append(last)
        if len(keys) == limit:
            break
    bodies = in_parallel(lambda key: s3.get_object(Bucket=bucket, Key=key)["Body"].read(), keys)
    found = [msgspec.json.decode(body, type=AuditEntry) for body in bodies]
    return AuditLog(found, next=last.removeprefix(prefix) if next(listing, None) else None)


def _action(method: str, rule: str) -> Action:
    # POST /keywords stores nothing.
    if method == "GET" or rule == "/keywords":
        return {"export": Action.EXPORT, "search": Action.SEARCH}.get(rule.rpartition("/")[2], Action.READ)
    if method == "DELETE":
        return Action.DELETE
    return Action.STREAM if "/intervals/" in rule or rule.endswith("/utterances") else Action.CHANGE


@lru_cache(maxsize=4096)
def _record_once(scope: Scope, action: Action, meeting: str, *within: object) -> None:
    record(scope, action, meeting)


def _prefix(scope: Scope) -> str:
    return f".minutewise/audit/{scope.space}/"


def _suffix(meeting: str) -> str:
    return f"-{sha256(meeting.encode()).hexdigest()[:16]}.json"
