"""AWS clients, made on first use and kept for the life of the process."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

import boto3
from botocore.config import Config

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_s3 import S3Client

Argument = TypeVar("Argument")
Result = TypeVar("Result")

# The default timeouts outlast the API's 29 s, so a hung call would never be retried.
_CONFIG = Config(connect_timeout=5, signature_version="v4")
# boto3's clients are thread-safe, but making them is not.
_making = Lock()


@overload
def client(service: Literal["dynamodb"]) -> DynamoDBClient: ...
@overload
def client(service: Literal["s3"]) -> S3Client: ...
@overload
def client(service: Literal["events", "lambda", "secretsmanager", "sqs", "stepfunctions"]) -> Any: ...
def client(service: str) -> Any:
    with _making:
        return _client(service)


@cache
def _client(service: Any) -> Any:
    # The global S3 endpoint redirects for a new bucket, which a presigned upload cannot follow.
    regional = Config(s3={"addressing_style": "auto" if os.environ.get("AWS_ENDPOINT_URL") else "virtual"})
    # A growing table throttles for a while, whereas the others' errors seldom pass. The API cannot wait for long.
    retries = int(os.environ.get("MINUTEWISE_TABLE_RETRIES", 10)) if service == "dynamodb" else 3
    # A reindex waits for the ingest function, which may run for five minutes.
    patience = Config(
        retries={"mode": "standard", "max_attempts": retries}, read_timeout=310 if service == "lambda" else 10
    )
    return boto3.client(service, config=_CONFIG.merge(regional).merge(patience))


def resource(name: str) -> str:
    """The name, URL or ARN that the template gave one of the stack's resources."""
    return os.environ[f"MINUTEWISE_{name}"]


def in_parallel(call: Callable[[Argument], Result], arguments: Iterable[Argument], threads: int = 8) -> list[Result]:
    """Overlap calls that mostly wait for AWS."""
    arguments = list(arguments)
    if len(arguments) < 4:
        return [call(argument) for argument in arguments]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(call, arguments))
