"""What someone who joins late needs to know."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any

from minutewise.catchup.fluency import fluent
from minutewise.catchup.lines import Line, join_captions, lines_of
from minutewise.catchup.quotes import best_quotes
from minutewise.catchup.segmentation import cut_by_subject
from minutewise.catchup.sentences import Sentences
from minutewise.catchup.titles import counts_of, title_of
from minutewise.errors import InputError
from minutewise.keywords import ScoredInterval, Settings, count_phrases, main_phrases, score_intervals
from minutewise.results import html_table
from minutewise.transcripts import Transcript, Utterance

_MAIN_PHRASES = 10
_STRETCH_PHRASES = 5
_STRETCH_WORDS = range(30, 2001)
_LONGEST_QUOTE_WORDS = 120


@dataclass(frozen=True, slots=True)
class Stretch:
    """A time in which the subject held, with the one or two quotes that say it best."""

    start: float
    end: float
    title: str
    phrases: list[str]
    utterances: list[Utterance]


@dataclass(frozen=True, slots=True)
class Gap:
    """Consecutive intervals of a live meeting that have not arrived."""

    start: float
    end: float


@dataclass(frozen=True, slots=True)
class CatchUp:
    since: float
    end: float
    phrases: list[str]
    stretches: list[Stretch]
    gaps: list[Gap]
    times_estimated: bool

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _repr_html_(self) -> str:
        return html_table(self.stretches, ", ".join(self.phrases))


def catch_up(
    transcript: Transcript | Iterable[Utterance] | str,
    *,
    since: float = 0.0,
    live: bool = False,
    verbatim: bool = False,
    **settings: Any,
) -> CatchUp:
    """What was said from `since` seconds on. `settings` are those of `extract_keywords`.

    An interval with no speech is silence in a whole transcript. In `live` speech it may have been lost, and is a gap.
    Quotes lose their hesitations and stutters, unless they are to be `verbatim`.
    """
    return summarise(score_intervals(transcript, Settings(**settings)), since=since, live=live, verbatim=verbatim)


def summarise(
    intervals: Iterable[ScoredInterval], *, since: float = 0.0, live: bool = False, verbatim: bool = False
) -> CatchUp:
    """`catch_up` from scored intervals, in any order. Those that end by `since` make no difference."""
    if not 0 <= since < math.inf:
        raise InputError("The time to catch up from must be a number of seconds, 0 or more.")
    later = sorted((one for one in intervals if one.interval.end > since), key=lambda one: one.interval.start)
    gaps = list(_gaps(later, since))
    runs = stretches_of(later, since, gaps)
    lines = [line for run in runs for line in run]
    terms = Counter(term for line in lines for term in line.terms)
    # From the start, these are the counts by which the list of meetings names this one.
    meeting = counts_of(lines) if since else count_phrases(later)
    sentences, stretches = Sentences(lines), []
    for run, following in pairwise([*runs, ()]):
        phrases = main_phrases([counts_of(run)], _STRETCH_PHRASES, within=meeting)
        end = min([max(line.utterance.end for line in run), *(line.utterance.start for line in following[:1])])
        quotes = [
            quote if verbatim else replace(quote, text=fluent(quote.text, line.language) or quote.text)
            for line, quote in best_quotes(run, terms, sentences)
        ]
        stretches.append(Stretch(run[0].utterance.start, end, title_of(phrases), phrases, quotes))
    return CatchUp(
        since=since,
        end=max((line.utterance.end for line in lines), default=since),
        phrases=main_phrases([meeting], _MAIN_PHRASES),
        stretches=stretches,
        gaps=gaps if live else [],
        times_estimated=any(scored.interval.times_estimated for scored in later),
    )


def stretches_of(
    intervals: Sequence[ScoredInterval], since: float = 0, gaps: Sequence[Gap] = ()
) -> list[Sequence[Line]]:
    """The lines of each stretch. None reaches across a gap."""
    lines = lines_of(intervals, _LONGEST_QUOTE_WORDS)
    lines = join_captions([line for line in lines if line.utterance.start >= since or line.utterance.end > since])
    # A short meeting has short subjects, and a long one should not be told minute by minute.
    cut_cost = 0.2 * math.sqrt(min(sum(len(line.terms) for line in lines), 4000))
    edges = [0, *(bisect_left(lines, gap.end, key=lambda line: line.utterance.start) for gap in gaps), len(lines)]
    return [run for a, b in pairwise(edges) for run in cut_by_subject(lines[a:b], _STRETCH_WORDS, cut_cost)]


def _gaps(intervals: Sequence[ScoredInterval], since: float) -> Iterator[Gap]:
    known_until = since
    for scored in intervals:
        if scored.interval.start > known_until:
            yield Gap(known_until, scored.interval.start)
        known_until = scored.interval.end
