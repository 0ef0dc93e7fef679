"""Search over transcripts and minutes in memory, through the same index as the service."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minutewise.filters import Filters
from minutewise.keywords import Settings, score_interval, score_intervals
from minutewise.model import Hit
from minutewise.results import Results
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.search.index import Index, Order
from minutewise.search.query import parse_query
from minutewise.search.segment import Segment
from minutewise.transcripts import Transcript, Utterance

Speech = Transcript | Sequence[Utterance] | str
Meetings = Mapping[str, Speech]
Minutes = Mapping[str, Mapping[str, str]]
Dates = Mapping[str, str | None]

_SEARCH_OPTIONS = ("order", "spellings", *Filters.__dataclass_fields__)


class Archive:
    """Meetings by name, and minutes by meeting and name, indexed once for many searches.

    `held_at` gives meetings their dates, where a transcript does not know its own. `settings` are those of
    `extract_keywords`: they decide which hits are on keywords, and a glossary puts names right.
    """

    def __init__(
        self,
        meetings: Meetings | None = None,
        minutes: Minutes | None = None,
        held_at: Dates | None = None,
        **settings: Any,
    ) -> None:
        meetings, minutes, held_at, options = meetings or {}, minutes or {}, held_at or {}, Settings(**settings)
        indexed: list[MeetingDocuments] = []
        for name in {**meetings, **minutes}:
            speech = meetings.get(name, [])
            documents = _documents(speech, minutes.get(name, {}), options)
            date = held_at.get(name) or (speech.held_at if isinstance(speech, Transcript) else None)
            indexed.append(
                MeetingDocuments(name, date, {f"{len(indexed)}/{n}": one for n, one in enumerate(documents)})
            )
        self._documents = {address: one for meeting in indexed for address, one in meeting.documents.items()}
        self._segment = Segment.build(indexed)

    def search(
        self, query: str, *, order: Order = "relevance", spellings: Sequence[str] = (), **filters: str | None
    ) -> list[Hit]:
        """The hits, best or newest first. `spellings` are found too, such as those of an entity that `relate` gave.

        The filters are `after`, `before`, `speaker`, `folder` and `meeting`.
        """
        found = self.index(Filters(**filters)).search(parse_query(query), order, spellings)
        return Results(ranked.hit for ranked in found)

    def index(self, filters: Filters, hidden: frozenset[str] = frozenset()) -> Index:
        return Index([(self._segment, hidden)], lambda _: self._documents, filters)


def search(query: str, meetings: Meetings | None = None, minutes: Minutes | None = None, **options: Any) -> list[Hit]:
    """The intervals and minutes that hold a word or phrase, best first, however it was inflected, spelt or heard.

    `options` are those of `Archive` and of its `search`.
    """
    parse_query(query)
    of_search = {name: options.pop(name) for name in _SEARCH_OPTIONS if name in options}
    return Archive(meetings, minutes, **options).search(query, **of_search)


def _documents(speech: Speech, minutes: Mapping[str, str], settings: Settings) -> Iterator[Document]:
    yield from map(Document.of_interval, score_intervals(speech, settings))
    for name, text in minutes.items():
        keywords = score_interval(0, [Utterance(0, 0, None, text)], settings).keywords
        yield Document.of_minute(name, text, [keyword.word for keyword in keywords], settings.language)
