"""Counts the service's AWS calls, and the capacity units that DynamoDB would charge for them."""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import patch

from minutewise.local.emulator import endpoint
from minutewise.local.runtime import Runtime
from minutewise.service import aws
from minutewise.service.aws import client


@dataclass
class Usage:
    calls: Counter = field(default_factory=Counter)
    bytes_read: int = 0
    read_units: int = 0
    write_units: int = 0
    # The functions' own CPU time, without moto's.
    seconds: float = 0
    invocations: int = 0
    transitions: int = 0
    uploads: int = 0


def size(value: dict) -> int:
    """The bytes of an attribute value, by DynamoDB's rules."""
    ((kind, content),) = value.items()
    match kind:
        case "S":
            return len(content.encode())
        case "B":
            return len(content)
        case "N":
            return len(content) // 2 + 2
        case "SS":
            return sum(len(text.encode()) for text in content)
        case "L":
            return 3 + sum(1 + size(member) for member in content)
        case "M":
            return 3 + len(content) + item_size(content)
    return 1


def item_size(item: dict) -> int:
    return sum(len(name.encode()) + size(value) for name, value in item.items())


def units(size_in_bytes: int, unit: int) -> int:
    return max(1, math.ceil(size_in_bytes / unit))


@contextmanager
def metered(usage: Usage, runtime: Runtime | None = None) -> Iterator[Usage]:
    """Adds what this thread does or, given the stack's runtime, what its API or workflow function does meanwhile."""
    inside = threading.local()

    @contextmanager
    def timed(sign: int) -> Iterator[None]:
        was_inside, started = getattr(inside, "now", False), time.thread_time()
        inside.now = was_inside or sign > 0
        yield
        usage.seconds += sign * inside.now * (time.thread_time() - started)
        inside.now = was_inside

    def invoke(function, event, invoke=runtime and runtime.invoke):
        # Polling for the end of a run is no part of its cost.
        is_polling = "/runs/" in event.get("rawPath", "") or function.handler.startswith("authorizer")
        usage.invocations += not is_polling
        with nullcontext() if is_polling else timed(1):
            return invoke(function, event)

    def in_moto(*arguments, call=endpoint._call):
        with timed(-1):
            return call(*arguments)

    def before(params, model, **_):
        if not getattr(inside, "now", False):
            return
        usage.calls[model.name] += 1
        if model.name == "BatchWriteItem":
            (requests,) = params["RequestItems"].values()
            usage.write_units += sum(units(item_size(r.get("PutRequest", {}).get("Item", {})), 1024) for r in requests)
        elif model.name in ("PutItem", "DeleteItem"):
            usage.write_units += units(item_size(params.get("Item", {})), 1024)

    def after(parsed, model, **_):
        if not getattr(inside, "now", False):
            return
        if model.name == "UpdateItem":
            usage.write_units += units(item_size(parsed.get("Attributes", {})), 1024)
        elif model.name == "GetObject":
            usage.bytes_read += parsed.get("ContentLength", 0)
        elif model.name in ("Query", "GetItem", "BatchGetItem"):
            batch = [item for items in parsed.get("Responses", {}).values() for item in items]
            sizes = [item_size(item) for item in batch or parsed.get("Items") or [parsed.get("Item", {})]]
            usage.bytes_read += sum(sizes)
            usage.read_units += sum(units(one, 4096) for one in sizes) if batch else units(sum(sizes), 4096)

    hooks = [
        (client(service).meta.events, event, hook)
        for service in ("dynamodb", "s3", "events")
        for event, hook in (("before-parameter-build", before), ("after-call", after))
    ]
    for events, event, hook in hooks:
        events.register(event, hook)
    try:
        with (
            patch.object(endpoint, "_call", in_moto),
            patch.object(aws, "ThreadPoolExecutor", lambda _: nullcontext(SimpleNamespace(map=map))),
            patch.object(runtime, "invoke", invoke) if runtime else timed(1),
        ):
            yield usage
    finally:
        for events, event, hook in hooks:
            events.unregister(event, hook)
