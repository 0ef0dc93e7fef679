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

import boto3

from benchmarks.stack.cost import bill, gigabytes
from benchmarks.stack.meter import Usage, metered
from benchmarks.stack.speech import Speech
from minutewise import Client, Transcript, Utterance
from minutewise.service.ingest.worker import ingest
from tests.harness import Stack, soon

API_REQUEST = 1e-6


def dollars(stack: Stack, meeting: str, batches: list[list[Utterance]], send: Callable) -> float:
    api, worker = Usage(), Usage()
    for batch in batches:
        with metered(api, stack.runtime):
            send(meeting, batch)
        for index in sorted({int(utterance.start // 60) for utterance in batch}):
            worker.invocations += 1
            with metered(worker):
                ingest(f"intervals/{meeting}/{index:04}.upload")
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
        boto3.client("s3").put_bucket_notification_configuration(Bucket=stack.bucket, NotificationConfiguration={})

        def upload(meeting: str, batch: list[Utterance]) -> None:
            client.upload(meeting, Transcript(batch, ""), interval=int(batch[0].start // 60))

        ways = {
            "Whole intervals": (every(60), upload),
            # A sender's batches do not keep step with the intervals.
            "Streamed with `--every 60`": (every(60, late=30), client.add_speech),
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
