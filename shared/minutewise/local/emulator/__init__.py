"""moto, with the gaps filled that keep it from running the template. Only this package touches its internals."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from moto.awslambda.models import LambdaFunction
from moto.cloudformation.models import cloudformation_backends
from moto.core.common_models import BaseModel
from moto.core.config import default_user_config
from moto.core.models import DEFAULT_ACCOUNT_ID

from minutewise.local.emulator import dynamodb, endpoint, s3
from minutewise.local.emulator.patching import replace
from minutewise.local.environment import REGION, isolate
from minutewise.local.server import Server

# By function name: takes an event and whether to wait, and gives the answer and whether it is an error.
functions: dict[str, Callable[[Any, bool], tuple[Any, bool]]] = {}


@cache
def start() -> str:
    """Start moto, once for the process, and return its endpoint."""
    server = Server(endpoint.application)
    isolate(server.port)
    default_user_config["stepfunctions"] = {"execute_state_machine": True}
    # moto lists every object that it has made, for its dashboard, so no deleted item would ever be freed.
    replace(BaseModel, "__new__", lambda cls, *_, **__: object.__new__(cls))
    replace(LambdaFunction, "invoke", _invoke_real_handler)
    s3.patch()
    dynamodb.patch(server.url)
    endpoint.call_in_process(server.port)
    server.start()
    return server.url


def resolved(stack: str, value: Any) -> Any:
    """A piece of a deployed template with its references filled in, which moto offers no call for."""
    from moto.cloudformation.parsing import clean_json

    return clean_json(value, cloudformation_backends[DEFAULT_ACCOUNT_ID][REGION].get_stack(stack).resource_map)


def discard(buckets: list[str], table: str) -> None:
    """Free a stopped stack's data, without the events that deleting it would send."""
    for bucket in buckets:
        s3.discard(bucket)
    dynamodb.discard(table)


def _invoke_real_handler(function: LambdaFunction, body: str, request_headers: Any, response_headers: Any) -> bytes:
    """moto would run each function in Docker, and an S3 trigger inside the PutObject that caused it."""
    # moto's S3 trigger sends no headers.
    waits = bool(request_headers) and request_headers.get("x-amz-invocation-type") != "Event"
    answer, failed = functions[function.function_name](json.loads(body or "{}"), waits)
    if failed:
        response_headers["x-amz-function-error"] = "Unhandled"
    return json.dumps(answer).encode()
