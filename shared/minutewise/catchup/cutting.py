"""Passages, which stand in for the minutes of a meeting that has only a transcript."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from minutewise.catchup.lines import lines_of
from minutewise.catchup.segmentation import cut_by_subject
from minutewise.catchup.titles import counts_of, title_of
from minutewise.keywords import ScoredInterval, Settings, count_phrases, main_phrases, score_intervals
from minutewise.transcripts import Transcript, Utterance

_PASSAGE_WORDS = range(300, 501)


@dataclass(frozen=True, slots=True)
class Passage:
    """`text` has a line for each utterance."""

    start: float
    end: float
    title: str
    text: str


def passages(transcript: Transcript | Iterable[Utterance] | str, **settings: Any) -> list[Passage]:
    """300 to 500 words each, cut between utterances where the subject changes most. A short meeting is one passage."""
    return cut_passages(score_intervals(transcript, Settings(**settings)))


def cut_passages(intervals: Iterable[ScoredInterval]) -> list[Passage]:
    """The same from scored intervals, in any order."""
    ordered = sorted(intervals, key=lambda scored: scored.interval.start)
    lines = lines_of(ordered, _PASSAGE_WORDS[-1])
    meeting = count_phrases(ordered)
    return [
        Passage(
            run[0].utterance.start,
            max(line.utterance.end for line in run),
            title_of(main_phrases([counts_of(run)], within=meeting)),
            "\n".join(line.utterance.text for line in run),
        )
        for run in cut_by_subject(lines, _PASSAGE_WORDS, cut_cost=0)
    ]
