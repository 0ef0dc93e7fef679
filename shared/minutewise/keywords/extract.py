"""From a transcript to each interval's keywords: clean, build the graph, score, select."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf, isfinite
from operator import attrgetter
from typing import TYPE_CHECKING

from minutewise.errors import InputError
from minutewise.keywords.baselines import BASELINES
from minutewise.keywords.graph import Graph, core_numbers, coreranks, graph_of_words
from minutewise.keywords.model import Interval, Keyword, Phrase, ScoredInterval
from minutewise.keywords.phrases import phrases_of
from minutewise.keywords.selection import rank
from minutewise.keywords.settings import DEFAULT_METHOD, DENSITY_WEIGHTS, Settings, check_interval
from minutewise.keywords.speech import Speech, clean
from minutewise.keywords.substance import substance
from minutewise.names import Correction, apply_corrections, correct_interval
from minutewise.results import Results
from minutewise.transcripts import Transcript, Utterance, parse_transcript

if TYPE_CHECKING:
    import networkx

_START, _IS_ESTIMATED = attrgetter("start"), attrgetter("times_estimated")


def extract_keywords(
    transcript: Transcript | Iterable[Utterance] | str | bytes,
    *,
    method: str = DEFAULT_METHOD,
    budget: int = 10,
    interval_seconds: float = 60,
    window: int = 3,
    density_weight: float | None = None,
    stop_words: Collection[str] | None = None,
    ignore: Collection[str] = (),
    glossary: Collection[str] = (),
    language: str | None = None,
) -> list[Interval]:
    """The keywords and phrases of each interval in which an utterance starts. `Settings` explains the options.

    >>> (interval,) = extract_keywords("The remote control is lost again. Can a remote control beep?")
    >>> interval.phrases[0].text
    'remote control'
    """
    settings = Settings(
        method, budget, interval_seconds, window, density_weight, stop_words, ignore, glossary, language
    )
    return Results([scored.interval for scored in score_intervals(transcript, settings)])


def score_intervals(
    transcript: Transcript | Iterable[Utterance] | str | bytes, settings: Settings
) -> list[ScoredInterval]:
    """Each interval in which an utterance starts, in time order, with its keywords and its utterances."""
    if isinstance(transcript, str | bytes):
        transcript = parse_transcript(transcript) if transcript.strip() else []
    utterances = transcript.utterances if isinstance(transcript, Transcript) else transcript
    times_estimated = isinstance(transcript, Transcript) and transcript.times_estimated
    intervals = split_intervals(utterances, settings.interval_seconds)
    return [_scored(index, spoken, settings, times_estimated) for index, spoken in intervals.items()]


def split_intervals(utterances: Iterable[Utterance], interval_seconds: float) -> dict[int, list[Utterance]]:
    """The utterances by the index of the interval in which they start, all in time order."""
    check_interval(interval_seconds)
    intervals: dict[int, list[Utterance]] = {}
    end = -inf
    try:
        for utterance in sorted(utterances, key=_START):
            if not (isinstance(utterance.text, str) and isfinite(utterance.end)):
                raise TypeError
            if not utterance.start < end:
                index = int(utterance.start // interval_seconds)
                spoken, end = intervals.setdefault(index, []), (index + 1) * interval_seconds
            spoken.append(utterance)
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            "Give a transcript, its text, or a list of Utterance with numbers for times and a text."
        ) from error
    if next(iter(intervals), 0) < 0:
        raise InputError("An utterance starts before 0 seconds: count times from the start of the meeting.")
    return intervals


def score_interval(
    index: int, utterances: Iterable[Utterance], settings: Settings, *, times_estimated: bool = False
) -> Interval:
    """One interval's keywords and phrases, which depend on nothing but its own utterances."""
    return _scored(index, sorted(utterances, key=_START), settings, times_estimated).interval


def _scored(index: int, heard: list[Utterance], settings: Settings, times_estimated: bool) -> ScoredInterval:
    corrections = _corrections(heard, settings)
    speech, graph, cores = analyse(apply_corrections(heard, corrections) if corrections else heard, settings)
    scores = term_scores(settings.method, speech, graph, cores)
    density_weight = DENSITY_WEIGHTS[settings.method] if settings.density_weight is None else settings.density_weight
    ranking = rank(scores, graph, settings.budget, density_weight)
    ranks = scores if settings.method == "corerank" else coreranks(ranking[: settings.budget], graph, cores)
    keywords = []
    for term in ranking[: settings.budget]:
        mentions = speech.mentions[term]
        first, word = speech.utterance_at(mentions[0]), speech.spelling(mentions)
        keywords.append(Keyword(word, scores[term], cores[term], int(ranks[term]), first.start, first.speaker, term))
    start, end = index * settings.interval_seconds, (index + 1) * settings.interval_seconds
    phrases, language = phrases_of(ranking, scores, speech, settings.budget), speech.language
    # Speech with no noun in it is still named by something.
    phrases = phrases or [Phrase(best.word, best.score, best.start, best.speaker) for best in keywords[:1]]
    times_estimated = times_estimated or any(map(_IS_ESTIMATED, heard))
    interval = Interval(index, start, end, keywords, phrases, language.name, times_estimated, language.warning)
    return ScoredInterval(interval, heard, corrections)


def _corrections(heard: list[Utterance], settings: Settings) -> list[Correction]:
    """The paper's methods stay exact, and take the speech as it was heard."""
    if not settings.glossary or settings.method != DEFAULT_METHOD:
        return []
    return correct_interval(heard, frozenset(settings.glossary), settings.language)


def analyse(utterances: Sequence[Utterance], settings: Settings) -> tuple[Speech, Graph, dict[str, int]]:
    """What every method starts from: the cleaned speech, its graph of words and the core numbers."""
    speech = clean(utterances, settings)
    graph = graph_of_words(speech.terms, settings.window)
    return speech, graph, core_numbers(graph)


def term_scores(method: str, speech: Speech, graph: Graph, cores: dict[str, int]) -> Mapping[str, float]:
    if method == DEFAULT_METHOD:
        return substance(speech)
    return coreranks(graph, graph, cores) if method == "corerank" else BASELINES[method](speech, graph)


def word_graph(utterances: Iterable[Utterance] | ScoredInterval, settings: Settings) -> "networkx.Graph":
    """The graph of words: a node for each term as spoken, with its `core` and `corerank`, and edges with a `weight`."""
    import networkx

    if isinstance(utterances, ScoredInterval):
        corrected = utterances.corrected()
    else:
        heard = sorted(utterances, key=_START)
        corrected = apply_corrections(heard, _corrections(heard, settings))
    speech, graph, cores = analyse(corrected, settings)
    ranks = coreranks(graph, graph, cores)
    spoken = {term: speech.spelling(mentions) for term, mentions in speech.mentions.items()}
    words = networkx.Graph()
    words.add_nodes_from((spoken[term], {"core": cores[term], "corerank": ranks[term]}) for term in graph)
    words.add_weighted_edges_from((spoken[a], spoken[b], n) for a in graph for b, n in Counter(graph[a]).items())
    return words
