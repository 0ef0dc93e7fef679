"""`minutewise keywords` as a whole process, beside a YAKE script on the same intervals.

usage: python -m benchmarks.command_line [DATA]

The speech is that of the meetings under DATA/meetings/icsi, one after another, or else the sample meetings over and
over. minutewise has to read it from WebVTT, while YAKE is handed each interval's text. Every figure is the median CPU
time of fresh processes that take turns, with compiled bytecode as an installation has it.
"""

import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from benchmarks.keywords.corpora import read_corpora
from minutewise import Utterance, read_transcript
from minutewise.cli.demo import SAMPLES
from minutewise.keywords import split_intervals

ROUNDS = {1: 15, 10: 3}

YAKE = """
import json, sys, yake
extractor = yake.KeywordExtractor(top=10)
for text in json.load(open(sys.argv[1], encoding="utf-8")):
    print(", ".join(phrase for phrase, _ in extractor.extract_keywords(text)))
"""


def speech(meetings: list[list[Utterance]], hours: int) -> Iterator[Utterance]:
    offset = 0.0
    for meeting in itertools.cycle(meetings):
        for utterance in meeting:
            if utterance.start + offset >= hours * 3600:
                return
            yield replace(utterance, start=utterance.start + offset, end=utterance.end + offset)
        offset += meeting[-1].end


def webvtt(utterances: list[Utterance]) -> str:
    def time(seconds: float) -> str:
        return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{int(seconds % 60 * 1000) / 1000:06.3f}"

    return "WEBVTT\n" + "".join(f"\n{time(u.start)} --> {time(u.end)}\n<v {u.speaker}>{u.text}\n" for u in utterances)


def cpu_seconds(command: list[str | Path], folder: Path) -> float:
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(utterances: list[Utterance], rounds: int, folder: Path) -> dict[str, float]:
    captions, texts = folder / "meeting.vtt", folder / "intervals.json"
    captions.write_text(webvtt(utterances), encoding="utf-8")
    intervals = split_intervals(utterances, 60).values()
    texts.write_text(json.dumps([" ".join(u.text for u in spoken) for spoken in intervals]), encoding="utf-8")
    ours = [Path(sys.executable).with_name("minutewise"), "keywords", captions]
    commands = {"YAKE": [sys.executable, "-c", YAKE, texts], "table": ours, "json": [*ours, "--json"]}
    # The first round compiles the bytecode.
    times = [{name: cpu_seconds(command, folder) for name, command in commands.items()} for _ in range(1 + rounds)]
    return {name: statistics.median(one[name] for one in times[1:]) for name in commands}


def main() -> None:
    if not find_spec("yake"):
        return print("Skipped: yake is not installed.")
    corpus = read_corpora(Path(sys.argv[1])).get("ICSI heard", []) if sys.argv[1:] else []
    meetings = [list(itertools.chain(*meeting.intervals.values())) for meeting in corpus]
    meetings = meetings or [read_transcript(path).utterances for path in sorted(SAMPLES.glob("transcripts/*"))]
    print(f"| {'ICSI' if corpus else 'Samples'} | Words | YAKE (s) | Table (s) | `--json` (s) | YAKE / table |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for hours, rounds in ROUNDS.items():
            utterances = list(speech(meetings, hours))
            words, times = sum(len(u.text.split()) for u in utterances), compare(utterances, rounds, Path(folder))
            seconds = " | ".join(f"{time:.3f}" for time in times.values())
            print(f"| {hours} h | {words:,} | {seconds} | {times['YAKE'] / times['table']:.1f}x |", flush=True)
    return None


if __name__ == "__main__":
    main()
