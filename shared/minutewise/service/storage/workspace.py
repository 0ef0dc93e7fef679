"""The working bucket: values on their way between stages under work/<space>/, and results under spaces/<space>/."""

import gzip
import json
import pickle
from collections.abc import Callable, Iterator
from typing import Any

from botocore.exceptions import ClientError

from minutewise.service.aws import client, resource
from minutewise.service.storage import bucket
from minutewise.service.storage.parts import SupersededError

_BUCKET = "WORK_BUCKET"


def save(run_id: str, name: str, value: Any) -> None:
    """Only the workflow's own function may write or read these pickles, and they last for one run."""
    _put(f"work/{run_id}/{name}.pickle", pickle.dumps(value))


def restore(run_id: str, name: str) -> Any:
    return pickle.load(_get(f"work/{run_id}/{name}.pickle")["Body"])


def write(key: str, value: Any, **conditions: str) -> None:
    _put(key, gzip.compress(json.dumps(value).encode(), compresslevel=3), **conditions)


def read(key: str) -> Any:
    return _json(_get(key))


def rewrite(key: str, change: Callable[[Any], Any]) -> None:
    """Change a file without undoing another run's change to it, or bringing it back from deletion."""
    while True:
        response = _get(key)
        value = _json(response)
        if (changed := change(value)) == value:
            return None
        try:
            return write(key, changed, IfMatch=response["ETag"])
        except ClientError as error:
            if error.response["Error"]["Code"] not in ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"):
                raise


def listing(prefix: str = "") -> Iterator[str]:
    for page in client("s3").get_paginator("list_objects_v2").paginate(Bucket=resource(_BUCKET), Prefix=prefix):
        yield from (entry["Key"] for entry in page.get("Contents", []))


def delete(unwanted: list[str]) -> None:
    bucket.delete(unwanted, _BUCKET)


def _json(response: Any) -> Any:
    return json.loads(gzip.decompress(response["Body"].read()))


def _put(key: str, data: bytes, **conditions: Any) -> None:
    client("s3").put_object(Bucket=resource(_BUCKET), Key=key, Body=data, **conditions)


def _get(key: str) -> Any:
    try:
        return client("s3").get_object(Bucket=resource(_BUCKET), Key=key)
    except client("s3").exceptions.NoSuchKey:
        raise SupersededError from None
