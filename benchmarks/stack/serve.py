"""`minutewise serve` on a folder of 300 meetings of 20 minutes, then the run that starts by itself."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

from benchmarks.stack.speech import Speech
from tests.harness import soon

MEETINGS, TOKEN = 300, "a-token-for-this-benchmark"
READS = ("/", "/meetings", "/meetings/m0/keywords", "/meetings/m0/catch-up", "/search?q=revenue", "/search?q=pandemick")
AFTER_RUN = ("/meetings/m0/related", "/meetings/m0/intervals/5/said-before", "/threads")


def main(speech: Speech) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for n in range(MEETINGS):
            Path(folder, f"m{n}.json").write_text(speech.file(20), encoding="utf-8")
        command = [Path(sys.executable).with_name("minutewise"), "serve", folder, "--port", "0"]
        started = time.monotonic()
        with subprocess.Popen(
            command, env=os.environ | {"MINUTEWISE_TOKEN": TOKEN}, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                link = next(word for line in server.stdout for word in line.split() if "#token=" in word)
                measure(link.partition("/#")[0], started)
            finally:
                server.terminate()


def measure(url: str, started: float) -> None:
    def call(path: str, method: str = "GET") -> requests.Response:
        response = requests.request(method, url + path, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=60)
        response.raise_for_status()
        return response

    def milliseconds(path: str) -> str:
        return f"{1000 * statistics.median(call(path).elapsed.total_seconds() for _ in range(5)):.0f}"

    call("/")
    print(f"The page answers after {time.monotonic() - started:.1f} s.")
    soon(lambda: call("/meetings").json()["meetings"])
    print(f"The first meeting is readable after {time.monotonic() - started:.1f} s.")
    busy = {path: milliseconds(path) for path in READS}
    soon(lambda: not call("/status").json()["indexing"], 900, pause=0.5)
    print(f"All are indexed after {time.monotonic() - started:.0f} s.")
    started = time.monotonic()
    (run,) = soon(lambda: [run for run in call("/runs").json()["runs"] if run["finished"]], 900, pause=0.5)
    print(f"The run over {run['texts']:,} passages has {run['status']} {time.monotonic() - started:.0f} s later.")
    print("\n| Request | While indexing, ms | Afterwards, ms |\n|---|---|---|")
    for path in READS + AFTER_RUN:
        print(f"| `{path}` | {busy.get(path, '')} | {milliseconds(path)} |")
