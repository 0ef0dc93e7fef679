"""The ingest function's cold start from the built layers, beside a handler that only makes its clients and a logger.

usage: make bench BENCH=cold_start      needs: `sam build`, on Linux x86_64

Every figure is the median CPU time of fresh Python 3.13 processes, the two handlers taking turns. CPU time leaves out
the wait for moto. Lambda's own work of fetching the layers and starting a sandbox is not measured.
"""

import json
import os
import statistics
import subprocess
from pathlib import Path

from minutewise.local import emulator
from minutewise.local.deployment import deploy
from tests.sam.artifacts import LAMBDA_PYTHON, import_path
from tests.sam.meetings import JAPANESE, SAMPLES, drop

ROUNDS = 31

# Both print the CPU seconds used when ready, after a first event, and after a second one.
BARE = """
import os, time, boto3
from aws_lambda_powertools import Logger
logger = Logger()
s3, dynamodb, events, workflows = map(boto3.client, ("s3", "dynamodb", "events", "stepfunctions"))
times = [time.process_time()]
for _ in range(2):
    s3.head_bucket(Bucket=os.environ["MINUTEWISE_BUCKET"]), dynamodb.list_tables(), events.list_rules()
    workflows.list_state_machines()
    logger.info("called")
    times.append(time.process_time())
print(times)
"""
INGEST = """
import json, sys, time, ingest
from minutewise.service.aws import client
s3, dynamodb, events, workflows = map(client, ("s3", "dynamodb", "events", "stepfunctions"))
times = [time.process_time()]
for event in json.load(sys.stdin):
    ingest.handler(event, None)
    times.append(time.process_time())
print(times)
"""


def cold_start(code: str, events: list[dict], variables: dict[str, str]) -> tuple[float, float]:
    """Milliseconds until ready, and the same plus what the first event costs beyond a warm one."""
    command = [LAMBDA_PYTHON, "-S", "-B", "-c", code]
    printed = subprocess.check_output(command, input=json.dumps(events), text=True, env=variables, cwd=Path("/"))
    ready, first, second = json.loads(printed.splitlines()[-1])
    return 1000 * ready, 1000 * (first - (second - first))


def main() -> None:
    deployment = deploy("unused")
    # No check comes to watch, so every event starts one, as the first after a quiet spell does.
    emulator.functions[deployment.functions["WorkflowFunction"].name] = lambda *_: ({}, False)
    variables = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    variables |= deployment.functions["IngestFunction"].environment
    variables["PYTHONPATH"] = os.pathsep.join(map(str, import_path("IngestFunction")))
    texts = {"English": (SAMPLES / "minutes/design-review/battery.txt").read_bytes(), "Japanese": JAPANESE}

    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in ("bare", *texts)}
    for turn in range(ROUNDS):
        runs["bare"].append(cold_start(BARE, [], variables))
        for language, text in texts.items():
            events = [drop(deployment, {f"intervals/{language}-{turn}-{n}/0.txt": text}) for n in range(2)]
            runs[language].append(cold_start(INGEST, events, variables))
    ready, first = ({name: statistics.median(run[i] for run in runs[name]) for name in runs} for i in range(2))

    print("| Cold start | Bare handler, ms | Ingest, ms | Ratio |\n|---|---|---|---|")
    rows = [("Imports and clients", ready["bare"], ready["English"])]
    rows += [(f"With all that a first {language} interval loads", first["bare"], first[language]) for language in texts]
    for label, bare, ingest in rows:
        print(f"| {label} | {bare:.0f} | {ingest:.0f} | {ingest / bare:.2f} |")


if __name__ == "__main__":
    main()
