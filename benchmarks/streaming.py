"""A streamed hour beside one sent as whole intervals: what each costs, and how soon an utterance has keywords.

usage: python -m benchmarks.streaming [DATA]

Both go through the API of the local stack, and are billed as in benchmarks.stack.cost, without merges and runs.
"""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.stack.cost import bill, gigabytes
from benchmarks.stack.meter import Usage, metered
from benchmarks.stack.speech import Speech
from minutewise import Client, Transcript, Utterance
from minutewise.service import aws
from minutewise.service.ingest.worker import ingest
from minutewise.service.storage.keys import is_indexed
from tests.harness import Stack, soon

API_REQUEST = 1e-6


def dollars(stack: Stack, meeting: str, batches: list[list[Utterance]], send: Callable) -> float:
    api, worker, written = Usage(), Usage(), list[str]()
    hook = "before-parameter-build.s3.PutObject", lambda params, **_: written.append(params["Key"])
    aws.client("s3").meta.events.register(*hook)
    for batch in batches:
        with metered(api, stack.runtime):
            send(meeting, batch)
        # Each object that is written fires the function, the meeting's date too.
        while written:
            worker.invocations += 1
            with metered(worker):
                if is_indexed(key := written.pop(0)):
                    ingest(key)
    aws.client("s3").meta.events.unregister(*hook)
    functions = bill(api, gigabytes(stack, "ApiFunction")) + bill(worker, gigabytes(stack, "IngestFunction"))
    return functions.total() + len(batches) * API_REQUEST


def delay(client: Client, utterance: Utterance) -> float:
    def version() -> str:
        return client.meeting("timed").version

    before, started = version(), time.monotonic()
    client.add_speech("timed", [utterance])
    soon(lambda: version() != before, pause=0.02)
    client.keywords("timed")
    return time.monotonic() - started


def main() -> None:
    said = Speech(Path(sys.argv[1]) if sys.argv[1:] else None).utterances(minutes=60)

    def every(seconds: int, late: float = 0) -> list[list[Utterance]]:
        return [list(batch) for _, batch in itertools.groupby(said, lambda one: (one.start + late) // seconds)]

    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        client = Client(stack.link)
        client.add_speech("timed", said[:1])
        stack.wait_until_indexed()
        delays = [delay(client, utterance) for utterance in said[1:31]]
        print(f"From an utterance to its keywords: median {statistics.median(delays):.2f} s, most {max(delays):.2f} s.")
        stack.wait_until_indexed()
        # From here on the benchmark calls the worker itself, to time it.
        aws.client("s3").put_bucket_notification_configuration(Bucket=stack.bucket, NotificationConfiguration={})

        def upload(meeting: str, batch: list[Utterance]) -> None:
            client.upload(meeting, Transcript(batch, ""), interval=int(batch[0].start // 60))

        ways = {
            "Whole intervals": (every(60), upload),
            # A sender's batches do not keep step with the intervals.
            "Streamed with `--every 20`": (every(20, late=10), client.add_speech),
            "Streamed, each utterance at once": (every(1), client.add_speech),
        }
        print("\n| A meeting hour | Requests | $ | Ratio |\n|---|--:|--:|--:|")
        whole = None
        for number, (name, (batches, send)) in enumerate(ways.items()):
            total = dollars(stack, f"way {number}", batches, send)
            whole = whole or total
            print(f"| {name} | {len(batches)} | {total:.4f} | {total / whole:.1f} |", flush=True)


if __name__ == "__main__":
    main()
