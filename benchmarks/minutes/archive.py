"""Runs that cost what changed: python -m benchmarks.minutes.archive CORPORA [SIZE ...]

The service's own windows, stages and merging, over an index and a store in memory. Times are CPU seconds.
"""

import multiprocessing
import pickle
import random
import sys
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.minutes.data import Text, blind, load
from benchmarks.minutes.quality import finish, table
from benchmarks.minutes.scale import make_texts, peak_megabytes
from benchmarks.minutes.scores import f_measure, same_category
from minutewise.filters import Filters
from minutewise.language import language_named
from minutewise.minutes import Settings, cluster, eliminate_stop_words, extract_terms, incremental
from minutewise.minutes.incremental import AnalysedText
from minutewise.model import TextRef
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.search.index import Index
from minutewise.search.retrieval import Retriever
from minutewise.search.segment import FULL_SIZE, Segment
from minutewise.service.runs import planning, shards
from minutewise.service.runs.shards import Entry, Label

TEXTS_PER_MEETING, STEPS = 25, 10
SETTINGS = Settings(language="english")
Meetings = dict[str, list[str]]


class Space:
    """A meeting's terms are extracted when first needed, outside the times, and then read back as the service does."""

    def __init__(self) -> None:
        self.meetings: Meetings = {}
        self.entries: list[Entry] = []
        self.seconds: dict[str, float] = {}
        self.read: list[int] = []
        self.window_size = 0
        self._segments: list[Segment] = []
        self._kept: dict[str, bytes] = {}
        self._untimed = 0.0

    def add(self, meetings: Meetings) -> None:
        self.meetings |= meetings
        names, size = list(meetings), FULL_SIZE // TEXTS_PER_MEETING
        for start in range(0, len(names), size):
            self._segments.append(Segment.build([self._documents(name) for name in names[start : start + size]]))

    def relate(self, meetings: list[str], *, whole: bool = False) -> set[str]:
        """One piece of a run. It gives the meetings whose relations change."""
        own = self._timed("load", lambda: list(chain.from_iterable(self._load(meetings))))
        texts = own if whole else self._timed("window", self._window, own)
        labels = {text.id: Label(text.id, text.ref, text.sources) for text in texts}
        terms, held_in = {text.id: text.terms for text in texts}, {text.id: text.ref.meeting for text in texts}
        collection = self._timed("eliminate", eliminate_stop_words, terms, SETTINGS, held_in)
        relations = self._timed("compare", finish, self._timed("cluster", cluster, collection))
        entries = self._timed("explain", lambda: [shards.entry_of(labels[text.id], relations, labels) for text in own])
        self.window_size = len(texts)
        unchanged = labels.keys() - {text.id for text in own}
        entries += [shards.mirrored(entry, link) for entry in entries for link in entry.links if link.id in unchanged]
        self.entries = shards.merged([] if whole else self.entries, entries, relations, unchanged)
        return {entry.ref.meeting for entry in entries}

    def _window(self, own: list[AnalysedText]) -> list[AnalysedText]:
        retriever = Retriever(Index([(segment, frozenset()) for segment in self._segments], lambda _: {}, Filters()))
        found = (retriever.candidates(text.terms.text, language_named("en"), incremental.CANDIDATES) for text in own)
        candidates = [[(one.meeting, one.segment.place(one)[1], None) for one in postings] for postings in found]
        return incremental.window(own, candidates, self._load)

    def _load(self, meetings: list[str]) -> Iterator[list[AnalysedText]]:
        for name in meetings:
            began = time.process_time()
            if name not in self._kept:
                texts = [
                    AnalysedText(
                        f"{name}/{n:06}", TextRef(meeting=name, name=str(n)), (), extract_terms(text, SETTINGS)
                    )
                    for n, text in enumerate(self.meetings[name])
                ]
                self._kept[name] = pickle.dumps(texts)
            self._untimed += time.process_time() - began
            self.read.append(len(self._kept[name]))
            yield pickle.loads(self._kept[name])

    def _documents(self, name: str) -> MeetingDocuments:
        documents = (Document.of_minute(str(n), text, [], "english") for n, text in enumerate(self.meetings[name]))
        return MeetingDocuments(name, None, {f"{name}/{n}": document for n, document in enumerate(documents)})

    def _timed(self, name: str, step, *arguments):
        began = time.process_time() - self._untimed
        result = step(*arguments)
        self.seconds[name] = time.process_time() - self._untimed - began
        return result


def meetings_of(folder: Path, count: int, corpus: str = "*") -> Meetings:
    texts = list(make_texts(folder, count, corpus).values())
    groups = [texts[start : start + TEXTS_PER_MEETING] for start in range(0, count, TEXTS_PER_MEETING)]
    return {f"meeting{n}": group for n, group in enumerate(random.Random(0).sample(groups, len(groups)))}


def stored_scores(entries: list[Entry], texts: dict[str, Text]) -> list[float]:
    """MAP and F of the stored relations between the labelled texts. One that is not listed counts as never found."""
    rows = {name: row for row, name in enumerate(texts)}
    truth, called = same_category(texts.values()), np.zeros((len(texts), len(texts)), bool)
    precisions = np.zeros(len(texts))
    for entry in (entry for entry in entries if entry.ref.meeting in rows):
        row, listed = rows[entry.ref.meeting], [rows[one.ref.meeting] for one in entry.links if one.ref.meeting in rows]
        called[row, listed], hits = True, truth[row, listed]
        precisions[row] = (hits * hits.cumsum() / np.arange(1, len(hits) + 1)).sum() / max(truth[row].sum(), 1)
    return [float(precisions.mean()), f_measure(called, truth)]


def beside_fresh(texts: dict[str, Text], before: Meetings) -> list[float]:
    """Each labelled text is a meeting. A space is related afresh when it has doubled, as in the service."""
    space, names, rebuilt_at = Space(), list(texts), sum(map(len, before.values()))
    space.add(before)
    for step in np.array_split(names, STEPS):
        space.add({name: [texts[name].text] for name in step.tolist()})
        if (total := sum(map(len, space.meetings.values()))) >= 2 * rebuilt_at:
            space.relate(list(space.meetings), whole=True)
            rebuilt_at = total
        else:
            space.relate(step.tolist())
    scores = stored_scores(space.entries, texts)
    space.relate(list(space.meetings), whole=True)
    return scores + stored_scores(space.entries, texts)


def cost(folder: Path, count: int) -> tuple[list[str], list[str]]:
    """One more meeting, as the mean of five; and one piece of a rebuild."""
    space, meetings = Space(), meetings_of(folder, count)
    space.add(meetings)
    samples = []
    for name in list(meetings)[:6]:
        space.read, space.entries = [], []
        touched = space.relate([name])
        samples.append(
            (sum(space.seconds.values()), space.window_size, len(space.read), sum(space.read) / 1e6, len(touched))
        )
    # The first loads the dictionaries.
    seconds, *counts = np.mean(samples[1:], axis=0)
    space.relate(list(meetings)[: planning.TEXTS_PER_PIECE // TEXTS_PER_MEETING])
    took = space.seconds
    steps = took["load"] + took["window"] + took["eliminate"], took["cluster"], took["compare"] + took["explain"]
    piece = [f"{space.window_size:,}", *(f"{step:.0f}" for step in steps), f"{peak_megabytes():,.0f}"]
    return [f"{seconds:.2f}", *(f"{one:,.0f}" for one in counts)], piece


def main(folder: Path, counts: list[int]) -> None:
    if not counts:
        before, rows = meetings_of(folder, 2000, "icsi"), {}
        for name in ("google", "librispeech", "mixed", "themes"):
            texts = blind(load(folder / f"minutes/{name}.jsonl.gz"))
            rows[name] = beside_fresh(texts, {})
        for name in ("google", "mixed"):
            texts = blind(load(folder / f"minutes/{name}.jsonl.gz"))
            rows[f"{name}, after 2,000 other texts"] = beside_fresh(texts, before)
        table("Added in ten steps", ("MAP", "F", "Fresh MAP", "Fresh F"), rows)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        costs = {f"{count:,}": pool.apply(cost, (folder, count)) for count in counts or (2000, 100_000)}
    columns = "Seconds", "Texts in the window", "Meetings read", "MB read", "Meetings whose relations change"
    table("One more meeting", columns, {size: one for size, (one, _) in costs.items()})
    columns = "Texts in the window", "Stop-word elimination", "Clustering", "Similarity", "Peak MB, archive included"
    table("One piece", columns, {size: piece for size, (_, piece) in costs.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]), [*map(int, sys.argv[2:])])
