"""Answers about one meeting, from the slots that it shows."""

from msgspec.structs import replace

from minutewise import answers
from minutewise.catchup import CatchUp, summarise
from minutewise.errors import InputError, NotFoundError
from minutewise.keywords import ScoredInterval, main_phrases, score_intervals, word_graph
from minutewise.model import Meeting, MinuteText
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.queries.paging import page
from minutewise.service.storage import parts, records, reindexing
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.parts import consistent
from minutewise.service.storage.records import Record
from minutewise.service.storage.slots import Content
from minutewise.transcripts import parse_transcript

INTERVALS_PER_PAGE = 300
_MAIN_PHRASES = 8
_MINUTES_PER_PAGE = 99
# An interval of ordinary speech has about fifty words; this bounds the answer for one that does not.
_GRAPH_WORDS = 300


def summary(scope: Scope, meeting: str) -> Meeting:
    if not (record := records.get(scope.space, meeting)):
        raise reindexing.no_such_meeting(scope.space, meeting)
    return with_keywords(record)


def with_keywords(record: Record) -> Meeting:
    return replace(record.meeting, keywords=main_phrases([record.phrases], _MAIN_PHRASES))


def contents_of(scope: Scope, meeting: str) -> dict[Slot, Content]:
    if not (contents := records.shown(scope.space, meeting)):
        raise reindexing.no_such_meeting(scope.space, meeting)
    return contents


@consistent
def intervals(scope: Scope, meeting: str, start: int = 0, count: int | None = None) -> list[ScoredInterval]:
    """The stored intervals from index `start` on."""
    wanted = [address for address in parts.speech_addresses(contents_of(scope, meeting)) if address.number >= start]
    return parts.load_intervals(wanted[:count])


@consistent
def sections(scope: Scope, meeting: str, start: int = 0, count: int | None = None) -> list[MinuteText]:
    return parts.load_minutes(parts.addresses(contents_of(scope, meeting), Kind.MINUTE)[start:][:count])


def interval(scope: Scope, meeting: str, index: int) -> ScoredInterval:
    for scored in intervals(scope, meeting, index, 1):
        if scored.interval.index == index:
            return scored
    raise NotFoundError(f"The meeting has no interval {index}.")


def keywords(scope: Scope, meeting: str, start: int, limit: int = INTERVALS_PER_PAGE) -> answers.Keywords:
    return _keywords(intervals(scope, meeting, start, limit + 1), limit)


def keywords_of(scope: Scope, data: bytes, start: int) -> answers.Keywords:
    """The keywords of a transcript that is not stored."""
    if not data.strip():
        raise InputError("The request has no body; send the transcript as the body.")
    found = score_intervals(parse_transcript(data), settings.current(scope.space))
    return _keywords([scored for scored in found if scored.interval.index >= start], len(found))


def transcript(scope: Scope, meeting: str, start: int, limit: int = INTERVALS_PER_PAGE) -> answers.Speech:
    spoken = map(answers.SpokenInterval.of, intervals(scope, meeting, start, limit + 1))
    found, cursor = page(((one.index, one) for one in spoken), limit)
    return answers.Speech(found, next=cursor)


def minutes(scope: Scope, meeting: str, start: int) -> answers.MinuteTexts:
    found, cursor = page(enumerate(sections(scope, meeting, start, _MINUTES_PER_PAGE + 1), start), _MINUTES_PER_PAGE)
    return answers.MinuteTexts(found, next=cursor)


def graph(scope: Scope, meeting: str, index: int) -> answers.Graph:
    scored = interval(scope, meeting, index)
    words, chosen = word_graph(scored, settings.current(scope.space)), parts.keywords_of(scored)
    words = words.subgraph(sorted(words, key=lambda word: -words.nodes[word]["corerank"])[:_GRAPH_WORDS])
    return answers.Graph(
        [answers.Node(word, word in chosen, **scores) for word, scores in words.nodes.items()],
        [answers.Edge(*edge) for edge in words.edges(data="weight")],
    )


def catch_up(scope: Scope, meeting: str, since: float, verbatim: bool = False) -> CatchUp:
    stored = intervals(scope, meeting, int(since // settings.interval_seconds()))
    return summarise(stored, since=since, live=summary(scope, meeting).live, verbatim=verbatim)


def _keywords(stored: list[ScoredInterval], limit: int) -> answers.Keywords:
    found, cursor = page(((scored.interval.index, scored.interval) for scored in stored), limit)
    return answers.Keywords(found, next=cursor)
