"""How long reading takes in each format, how that grows with size, and how caption libraries compare.

usage: python -m benchmarks.reading
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

from minutewise import Utterance, parse_transcript
from tests.transcripts.writers import FORMATS

SPEAKERS = ["Ida Brandt", "Noé Roux", "Speaker 3", "Sam Oduya"]
VOCABULARY = "the rye oven needs more time so we should order flour before Friday and check every tray"
REPEATS = 3


def meeting(hours: float) -> list[Utterance]:
    """Invented speech: an utterance every six seconds, at 150 words a minute."""
    chance, words = random.Random(0), VOCABULARY.split()
    return [
        Utterance(start, start + 5.5, chance.choice(SPEAKERS), " ".join(chance.choices(words, k=15)) + ".")
        for start in range(0, round(hours * 3600), 6)
    ]


def milliseconds(read: Callable[[bytes], object], data: bytes) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        read(data)
        times.append(time.process_time() - began)
    return 1000 * min(times)


def peers() -> Iterator[tuple[str, str, Callable[[bytes], object]]]:
    """Each is asked for every cue's start and plain text. None looks for names or repeated lines."""
    if find_spec("webvtt"):
        import webvtt

        yield "webvtt-py", "Teams WebVTT", lambda data: [(c.start, c.text) for c in webvtt.from_string(data.decode())]
    if find_spec("pysubs2"):
        from pysubs2 import SSAFile

        for name in ("Teams WebVTT", "SRT"):
            yield "pysubs2", name, lambda data: [(c.start, c.plaintext) for c in SSAFile.from_string(data.decode())]


def main() -> None:
    meetings = [meeting(hours) for hours in (1, 10, 24)]
    print("| Format | 1 hour (ms) | 10 hours (ms) | 24 hours (ms) | 24 hours (MB) |\n|---|--:|--:|--:|--:|")
    for name, written in FORMATS.items():
        files = [written.file(utterances) for utterances in meetings]
        times = " | ".join(f"{milliseconds(parse_transcript, data):.0f}" for data in files)
        print(f"| {name} | {times} | {len(files[-1]) / 1e6:.1f} |")
    print("\n| Peer, 10 hours | Format | Peer (ms) | minutewise (ms) | Peer / minutewise |\n|---|---|--:|--:|--:|")
    for peer, name, read in peers():
        timed = partial(milliseconds, data=FORMATS[name].file(meetings[1]))
        theirs, ours = timed(read), timed(parse_transcript)
        print(f"| {peer} | {name} | {theirs:.0f} | {ours:.0f} | {theirs / ours:.2f} |")
    if not (find_spec("webvtt") and find_spec("pysubs2")):
        print("\nPeers that are not installed were skipped (webvtt-py, pysubs2).")


if __name__ == "__main__":
    main()
