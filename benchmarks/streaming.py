"""A streamed hour beside one sent as whole intervals: what each costs, and how soon an utterance has keywords.

usage: python -m benchmarks.streaming [DATA]

Both go through the API of the local stack. Requests and capacity units are counted. A function's time is its CPU time
outside moto, and an assumed wait for each AWS call.
"""

import itertools
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.stack import cost
from benchmarks.stack.meter import metered
from benchmarks.stack.speech import Speech
from minutewise import Client, Transcript, Utterance
from minutewise.service.aws import client as aws_client
from tests.harness import Stack, soon

MINUTES = 60
API_REQUEST = 1e-6
_PRICED = ("ApiFunction", "IngestFunction")


@contextmanager
def billed(stack: Stack) -> Iterator[Counter]:
    """Counts the invocations and GB-seconds of the API and of ingest."""
    bill, here, invoke = Counter(), threading.local(), stack.runtime.invoke
    gigabytes = {
        stack.deployment.functions[name].name: stack.deployment.resolved(memory) / 1024
        for name in _PRICED
        for memory in [stack.deployment.resources[name]["Properties"]["MemorySize"]]
    }

    def timed(function, event):
        here.seconds = -time.thread_time()
        answer = invoke(function, event)
        if function.name in gigabytes:
            bill.update(invocations=1, gb_seconds=(here.seconds + time.thread_time()) * gigabytes[function.name])
        return answer

    def sent(event_name, **_):
        wait = cost.WAIT_SECONDS.get(event_name.rpartition(".")[2], cost.OTHER_WAIT_SECONDS)
        here.seconds = getattr(here, "seconds", 0) + wait + time.thread_time()

    def received(**_):
        here.seconds -= time.thread_time()

    events = [aws_client(service).meta.events for service in ("dynamodb", "s3", "events")]
    hooks = list(itertools.product(events, {"request-created": sent, "response-received": received}.items()))
    for emitter, hook in hooks:
        emitter.register_last(*hook)
    with patch.object(stack.runtime, "invoke", timed):
        yield bill
    for emitter, hook in hooks:
        emitter.unregister(*hook)


def dollars(stack: Stack, batches: list[list[Utterance]], send: Callable[[list[Utterance]], object]) -> float:
    with metered() as usage, billed(stack) as bill:
        for batch in batches:
            send(batch)
            stack.wait_until_indexed()
    return (
        len(batches) * API_REQUEST
        + usage.write_units * cost.WRITE_UNIT
        + usage.read_units * cost.READ_UNIT
        + (usage.calls["PutObject"] + usage.calls["ListObjectsV2"]) * cost.PUT
        + usage.calls["GetObject"] * cost.GET
        + usage.calls["PutEvents"] * cost.EVENT
        + bill["invocations"] * (cost.INVOCATION + cost.LOG)
        + bill["gb_seconds"] * cost.GB_SECOND
    )


def delay(client: Client, utterance: Utterance) -> float:
    def version() -> str:
        return client.meeting("timed").version

    before, started = version(), time.monotonic()
    client.add_speech("timed", [utterance])
    soon(lambda: version() != before, pause=0.02)
    client.keywords("timed")
    return time.monotonic() - started


def main() -> None:
    said = Speech(Path(sys.argv[1]) if sys.argv[1:] else None).utterances(MINUTES)

    def every(seconds: int) -> list[list[Utterance]]:
        return [list(batch) for _, batch in itertools.groupby(said, lambda one: one.start // seconds)]

    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        client = Client(stack.link)
        client.add_speech("timed", said[:1])
        stack.wait_until_indexed()
        delays = [delay(client, utterance) for utterance in said[1:31]]
        print(f"From an utterance to its keywords: median {statistics.median(delays):.2f} s, most {max(delays):.2f} s.")
        stack.wait_until_indexed()
        ways = {
            "Whole intervals": (
                60,
                lambda b: client.upload("whole", Transcript(b, ""), interval=int(b[0].start // 60)),
            ),
            "Streamed, each utterance at once": (1, lambda batch: client.add_speech("at once", batch)),
            "Streamed with `--every 20`": (20, lambda batch: client.add_speech("gathered", batch)),
        }
        print("\n| A meeting hour | Requests | $ | Ratio |\n|---|--:|--:|--:|")
        whole = None
        for name, (seconds, send) in ways.items():
            total = dollars(stack, every(seconds), send) * 60 / MINUTES
            whole = whole or total
            print(f"| {name} | {len(every(seconds)) * 60 // MINUTES} | {total:.4f} | {total / whole:.1f} |", flush=True)


if __name__ == "__main__":
    main()
