"""What the library, the service and the command line all speak of. Times are seconds into the meeting."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from msgspec import Struct

DateSource = Literal["given", "content", "name", "upload"]


class Meeting(Struct, frozen=True):
    """`version` changes whenever anything stored for the meeting does. `minutes` are the names of its written ones."""

    id: str
    name: str
    held_at: str
    held_at_source: DateSource
    updated: str
    version: str
    live: bool
    intervals: int
    duration: float
    times_estimated: bool
    warnings: list[str]
    formats: list[str]
    speakers: list[str]
    keywords: list[str]
    minutes: list[str]


class MinuteText(Struct, frozen=True):
    """One section of a meeting's written minutes."""

    name: str
    keywords: list[str]
    text: str


class TextRef(Struct, frozen=True, kw_only=True):
    """Names a section of minutes or, with times, a passage of a transcript."""

    meeting: str
    name: str
    start: float | None = None
    end: float | None = None
    times_estimated: bool = False
    held_at: str | None = None


class Shared(Struct, frozen=True):
    """An entity of two texts, with its spellings in the text asked about and in the related one.

    `heard_as` are those of either that are likely mishearings of the name, and never just its inflection or case.
    """

    name: str
    here: tuple[str, ...]
    there: tuple[str, ...]
    heard_as: tuple[str, ...] = ()


class Relation(TextRef, frozen=True, kw_only=True):
    """A related text. `earlier` says whether its meeting came before that of the text asked about."""

    score: float
    shared: list[Shared]
    earlier: bool | None = None


class RelatedText(TextRef, frozen=True, kw_only=True):
    related: list[Relation]


class Thread(Struct, frozen=True):
    title: str
    entities: list[str]
    minutes: list[TextRef]


class Entity(Struct, frozen=True):
    name: str
    spellings: list[str]
    mentions: int
    heard_as: list[str] = []


class Proposal(Struct, frozen=True):
    """A name that the glossary lacks, with what it was misheard as."""

    name: str
    heard_as: list[str]
    mentions: int


@dataclass(frozen=True, slots=True)
class Hit:
    """A match in an interval or in a section of minutes. `utterance` is the index of its line within the interval.

    `marks` are the (start, end) offsets of the matches in `snippet`, counted in code points.
    """

    meeting: str
    interval: int | None
    minute: str | None
    start: float | None
    times_estimated: bool
    speaker: str | None
    snippet: str
    marks: list[tuple[int, int]]
    heard: str
    exact: bool
    keyword: bool
    score: float
    count: int
    utterance: int | None = None
    held_at: str | None = None
    space: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"marks": [list(mark) for mark in self.marks]}
