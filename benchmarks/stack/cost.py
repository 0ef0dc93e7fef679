"""What a meeting hour costs, from counted requests, capacity units and GB-seconds.

One clock hour of a company that holds 100 meeting hours in a working day of ten: ten live meetings at once, a merge
of the search index every five minutes, and one run, in a space that already holds a day's meetings.
"""

import tempfile
from collections import Counter

import boto3

from benchmarks.stack.meter import Usage, metered
from benchmarks.stack.speech import Speech
from minutewise.service.aws import client
from minutewise.service.index import merging
from minutewise.service.ingest.worker import ingest
from minutewise.service.runs import watcher
from tests.harness import Stack

AT_ONCE, EARLIER_HOURS = 10, 100
# US dollars in us-east-1.
WRITE_UNIT, READ_UNIT, PUT, GET, EVENT, TRANSITION = 0.625e-6, 0.125e-6, 5e-6, 0.4e-6, 1e-6, 25e-6
INVOCATION, GB_SECOND = 0.2e-6, 0.0000166667
# About 1 kB of log lines for each invocation, at $0.50 a GB.
LOG = 0.5e-6
# Assumed, since moto's latency says nothing of AWS's.
WAIT_SECONDS = {"GetObject": 0.03, "PutObject": 0.05, "PutEvents": 0.03, "BatchWriteItem": 0.02}
OTHER_WAIT_SECONDS = 0.006
# A check of the watcher waits, calls the function and ends.
CHECK_TRANSITIONS = 3


def main(speech: Speech) -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        stack.drop({f"earlier {n}.json": speech.file(60) for n in range(EARLIER_HOURS)})
        stack.run()
        live, merges, runs = one_hour(stack, speech)
        small, large = (gigabytes(stack, name) for name in ("IngestFunction", "WorkflowFunction"))
    bills = {"Ingest": bill(live, small), "Merges": bill(merges, large), "Runs": bill(runs, large)}
    print(f"| $ for a live meeting hour | {' | '.join(bills)} | All |\n|---|--:|--:|--:|--:|")
    for name in [*bills["Ingest"], "Total"]:
        row = [(one.total() if name == "Total" else one[name]) / AT_ONCE for one in bills.values()]
        print(f"| {name} | {' | '.join(f'{dollars:.5f}' for dollars in [*row, sum(row)])} |")
    intervals = 60 * AT_ONCE
    calls, milliseconds = live.calls.total() / intervals, 1000 * live.seconds / intervals
    print(f"\nOne interval: {calls:.1f} AWS calls, {milliseconds:.0f} ms of CPU,")
    print(f"{live.write_units / intervals:.1f} write units and {live.read_units / intervals:.1f} read units.")


def one_hour(stack: Stack, speech: Speech) -> tuple[Usage, Usage, Usage]:
    live, merges, runs, s3 = Usage(), Usage(), Usage(), boto3.client("s3")
    # The benchmark calls the worker itself, to time it.
    s3.put_bucket_notification_configuration(Bucket=stack.bucket, NotificationConfiguration={})
    for index in range(60):
        for meeting in range(AT_ONCE):
            key = f"intervals/live {meeting}/{index}.json"
            s3.put_object(Bucket=stack.bucket, Key=key, Body=speech.file(1, index))
            with metered(live):
                ingest(key)
            live.invocations, live.uploads = live.invocations + 1, live.uploads + 1
        if (index + 1) * 60 % watcher.MERGE_SECONDS == 0:
            with metered(merges):
                merging.merge("main")
            merges.invocations, merges.transitions = merges.invocations + 1, merges.transitions + CHECK_TRANSITIONS
    with metered(runs, stack.runtime):
        run = stack.run()
    history = client("stepfunctions").get_execution_history(executionArn=stack.execution(run["id"])["executionArn"])
    runs.transitions = 2 + sum("stateEnteredEventDetails" in event for event in history["events"])
    return live, merges, runs


def gigabytes(stack: Stack, function: str) -> float:
    return stack.deployment.resolved(stack.deployment.resources[function]["Properties"]["MemorySize"]) / 1024


def bill(usage: Usage, memory: float) -> Counter:
    calls = usage.calls
    waiting = sum(count * WAIT_SECONDS.get(name, OTHER_WAIT_SECONDS) for name, count in calls.items())
    return Counter(
        {
            "DynamoDB writes": usage.write_units * WRITE_UNIT,
            "DynamoDB reads": usage.read_units * READ_UNIT,
            "S3, with the uploads themselves": (usage.uploads + calls["PutObject"] + calls["ListObjectsV2"]) * PUT
            + calls["GetObject"] * GET,
            "Events and state transitions": calls["PutEvents"] * EVENT + usage.transitions * TRANSITION,
            "Invocations, with their logs": usage.invocations * (INVOCATION + LOG),
            "GB-seconds": (usage.seconds + waiting) * memory * GB_SECOND,
        }
    )
