"""The working bucket. It has work/<space>/ for what passes between a run's steps, terms/<space>/ for each meeting's
analysed texts, spaces/<space>/ for results and index/<space>/ for search."""

import gzip
import pickle
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from botocore.exceptions import ClientError

from minutewise.service.aws import client, resource
from minutewise.service.storage import bucket
from minutewise.service.storage.parts import SupersededError

Value = TypeVar("Value")

_BUCKET = "WORK_BUCKET"


def save(key: str, value: object) -> None:
    """Only the workflow's own function may write or read these pickles."""
    _put(key, pickle.dumps(value))


def restore(key: str) -> Any:
    return pickle.loads(_get(key)["Body"].read())


def write(key: str, value: object, **conditions: str) -> None:
    _put(key, gzip.compress(msgspec.json.encode(value), compresslevel=3), **conditions)


def read(key: str, shape: type[Value]) -> Value:
    return _decoded(_get(key), shape)


def rewrite(
    key: str, shape: type[Value], change: Callable[[Value], Value], initial: Callable[[], Value] | None = None
) -> Value:
    """Change a file without undoing another's change to it. A missing one stays so, unless it has an `initial`."""
    while True:
        try:
            response = _get(key)
            value, condition = _decoded(response, shape), {"IfMatch": response["ETag"]}
        except SupersededError:
            if not initial:
                raise
            value, condition = initial(), {"IfNoneMatch": "*"}
        try:
            if (changed := change(value)) != value or "IfNoneMatch" in condition:
                write(key, changed, **condition)
        except ClientError as error:
            if error.response["Error"]["Code"] not in ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"):
                raise
        else:
            return changed


def listing(prefix: str = "") -> Iterator[str]:
    for page in client("s3").get_paginator("list_objects_v2").paginate(Bucket=resource(_BUCKET), Prefix=prefix):
        yield from (entry["Key"] for entry in page.get("Contents", []))


def delete(unwanted: list[str]) -> None:
    bucket.delete(unwanted, _BUCKET)


def _decoded(response: Any, shape: type[Value]) -> Value:
    return msgspec.json.decode(gzip.decompress(response["Body"].read()), type=shape)


def _put(key: str, data: bytes, **conditions: Any) -> None:
    client("s3").put_object(Bucket=resource(_BUCKET), Key=key, Body=data, **conditions)


def _get(key: str) -> Any:
    try:
        return client("s3").get_object(Bucket=resource(_BUCKET), Key=key)
    except client("s3").exceptions.NoSuchKey:
        raise SupersededError from None
