"""Catch-up's utterances against people's extractive summaries, beside the longest utterances; its cuts; its speed.

usage: python -m benchmarks.catchup [DATA] [--fit]

DATA/meetings holds ami/ and icsi/, and DATA/minutes themes.jsonl.gz, as the results pages in docs/ describe.
"""

import gzip
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from statistics import mean

from minutewise import Utterance
from minutewise.catchup import catch_up, passages, quotes
from minutewise.catchup.lines import Line
from minutewise.catchup.sentences import Sentences
from minutewise.catchup.summary import stretches_of
from minutewise.keywords import Settings, score_intervals

CORPORA = ("ami", "icsi")
ENDINGS = {".da": "people's transcript", ".da-asr": "recogniser's"}


@dataclass(frozen=True)
class Meeting:
    stretches: list[Sequence[Line]]
    terms: Counter[str]
    summary: set[tuple[float, str | None]]

    def holds(self, line: Line) -> bool:
        return (line.utterance.start, line.utterance.speaker) in self.summary


def acts(path: Path) -> list[tuple[Utterance, bool]]:
    """Each dialogue act, and whether it is in the extractive summary."""
    rows = [line.split("\t") for line in path.read_text().splitlines() if line.strip()]
    found = [(Utterance(float(r[1]), max(float(r[1]), float(r[2])), r[3], r[8].strip()), r[6] == "+1") for r in rows]
    return sorted(found, key=lambda act: act[0].start)


def meetings(folder: Path, ending: str) -> Iterator[Meeting]:
    for path in sorted(folder.glob(f"*{ending}")):
        spoken = acts(path)
        stretches = stretches_of(score_intervals([utterance for utterance, _ in spoken], Settings()))
        terms = Counter(term for stretch in stretches for line in stretch for term in line.terms)
        yield Meeting(stretches, terms, {(u.start, u.speaker) for u, chosen in spoken if chosen})


def fitted(training: list[Meeting]) -> tuple[float, ...]:
    """A logistic model of being in the summary, over the lines that are long enough to be in the running."""
    from sklearn.linear_model import LogisticRegression

    rows = [
        (features, meeting.holds(line))
        for meeting in training
        for stretch in meeting.stretches
        for line, features in zip(stretch, quotes.features(stretch, meeting.terms), strict=True)
        if len(line.terms) >= 3
    ]
    model = LogisticRegression(solver="newton-cholesky").fit(*zip(*rows, strict=True))
    return tuple(round(float(weight), 2) for weight in model.coef_[0])


def precisions(tested: list[Meeting], weights: Sequence[float]) -> tuple[float, ...]:
    """Ours; as many of each stretch's longest; as many of the meeting's longest; any utterance; words per quote."""

    def longest(lines: Sequence[Line], count: int) -> list[Line]:
        return sorted(lines, key=lambda line: -line.words)[:count]

    ours, local, overall, every = [], [], [], []
    for meeting in tested:
        lines = [line for stretch in meeting.stretches for line in stretch]
        sentences = Sentences(lines)
        chosen = [
            [line for line, _ in quotes.best_quotes(stretch, meeting.terms, sentences, weights)]
            for stretch in meeting.stretches
        ]
        ours += [(meeting, line) for best in chosen for line in best]
        for stretch, best in zip(meeting.stretches, chosen, strict=True):
            local += [(meeting, line) for line in longest(stretch, len(best))]
        overall += [(meeting, line) for line in longest(lines, sum(map(len, chosen)))]
        every += [(meeting, line) for line in lines]
    shares = (mean(meeting.holds(line) for meeting, line in picks) for picks in (ours, local, overall, every))
    return *shares, mean(line.words for _, line in ours), mean(line.words for _, line in local)


def quality(folder: Path, show_weights: bool) -> None:
    sets = {(c, ending): list(meetings(folder / c, ending)) for c in CORPORA for ending in ENDINGS}
    if show_weights:
        print(f"WEIGHTS = {fitted([meeting for found in sets.values() for meeting in found])}\n")
    print("| Meetings | Ours | Longest of each stretch | Longest of the meeting | Any | Words: ours / longest |")
    print("|---|---|---|---|---|---|")
    for corpus, other in (CORPORA, CORPORA[::-1]):
        weights = fitted([meeting for ending in ENDINGS for meeting in sets[other, ending]])
        for ending, label in ENDINGS.items():
            *shares, words, longest = precisions(sets[corpus, ending], weights)
            cells = " | ".join(f"{share:.1%}" for share in shares)
            print(f"| {corpus.upper()}, {label} | {cells} | {words:.0f} / {longest:.0f} |")


def pk(truth: list[int], found: list[int], count: int) -> float:
    """Beeferman's error: how often two places half a segment apart are wrongly put together or apart."""
    apart = max(1, count // (2 * len(truth)))
    a, b = (list(accumulate(at in starts for at in range(count))) for starts in (set(truth), set(found)))
    return mean((a[at] == a[at + apart]) != (b[at] == b[at + apart]) for at in range(count - apart))


def cuts(path: Path) -> None:
    """Meetings made of eight topic segments in a row, said twelve words at a time."""
    with gzip.open(path) as lines:
        texts = [json.loads(line)["text"].split() for line in lines]
    ours, even = [], []
    for seed in range(50):
        segments = [
            [words[at : at + 12] for at in range(0, len(words), 12)] for words in random.Random(seed).sample(texts, 8)
        ]
        truth = list(accumulate(map(len, segments[:-1]), initial=0))
        pieces = [piece for segment in segments for piece in segment]
        speech = [Utterance(4 * n, 4 * n + 4, str(n % 2), " ".join(piece)) for n, piece in enumerate(pieces)]
        found = [int(stretch.start // 4) for stretch in catch_up(speech).stretches]
        ours.append(pk(truth, found, len(speech)))
        even.append(pk(truth, [n * len(speech) // len(found) for n in range(len(found))], len(speech)))
    print(f"\nPk of the stretches: {mean(ours):.2f}; of as many even cuts: {mean(even):.2f}\n")


def speed(folder: Path) -> None:
    day: list[Utterance] = []
    for path in sorted(folder.glob("*.da")):
        offset = day[-1].end if day else 0
        day += [replace(u, start=u.start + offset, end=u.end + offset) for u, _ in acts(path)]
    print("| Hours | Catch-up, CPU seconds | Passages, CPU seconds | Passages of 300-500 words |\n|---|---|---|---|")
    for hours in (1, 24):
        speech, began = [u for u in day if u.start < 3600 * hours], time.process_time()
        catch_up(speech)
        middle = time.process_time()
        sized = mean(300 <= len(passage.text.split()) <= 500 for passage in passages(speech))
        print(f"| {hours} | {middle - began:.2f} | {time.process_time() - middle:.2f} | {sized:.0%} |")


def main(arguments: list[str]) -> None:
    if not (folders := [Path(argument) for argument in arguments if argument != "--fit"]):
        print("Catch-up: skipped, since no data folder was given.")
        return
    quality(folders[0] / "meetings", "--fit" in arguments)
    cuts(folders[0] / "minutes/themes.jsonl.gz")
    speed(folders[0] / "meetings/icsi")


if __name__ == "__main__":
    main(sys.argv[1:])
