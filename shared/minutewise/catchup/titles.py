"""The phrases that name a run of lines, chosen as a meeting's main phrases are."""

from collections.abc import Sequence
from itertools import groupby

from minutewise.catchup.lines import Line
from minutewise.keywords import PhraseCounts, ScoredInterval, count_phrases

_TITLE_PHRASES = 3


def counts_of(lines: Sequence[Line]) -> PhraseCounts:
    by_interval = groupby(sorted(lines, key=lambda line: line.interval.start), key=lambda line: line.interval)
    return count_phrases(ScoredInterval(interval, [line.utterance for line in own]) for interval, own in by_interval)


def title_of(phrases: Sequence[str]) -> str:
    return ", ".join(phrases[:_TITLE_PHRASES])
