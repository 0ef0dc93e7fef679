"""A segment: the immutable index of some whole meetings, as one SQLite database with an FTS5 table.

Documents are numbered newest meeting first, so a posting list is already in the order of the results and can be left
half read. A segment holds each document's address, but not its text.
"""

import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import apsw
import msgspec

from minutewise.filters import Filters, instant, name_words
from minutewise.language import Token
from minutewise.search import phonetic
from minutewise.search.analysis import analyser_of
from minutewise.search.documents import Document, MeetingDocuments

FULL_SIZE = 12_000
"""Two hundred hours. Larger segments would make a search quicker, and the deletion of a meeting slower."""

# An interval is indexed with this many words of the next, so that a phrase is found across the two.
_OVERLAP_WORDS = 8
_SCHEMA = """
CREATE TABLE meetings (first INTEGER PRIMARY KEY, name, held_at);
CREATE TABLE documents (id INTEGER PRIMARY KEY, address, interval, minute);
CREATE TABLE languages (name);
CREATE TABLE stems (stem PRIMARY KEY, documents) WITHOUT ROWID;
CREATE TABLE sounds (key PRIMARY KEY, lines);
CREATE VIRTUAL TABLE text USING fts5(
    words, keys, speakers, content='', columnsize=0, tokenize="ascii tokenchars '_.+#'"
);
"""


class Posting(NamedTuple):
    """A document that matched. Postings sort by `age`, newest meeting first, and then by `position` in the meeting."""

    age: float
    meeting: str
    position: int
    held_at: str | None
    segment: "Segment"
    id: int


def term_of(token: Token) -> str:
    """The stem comes first, so that a prefix query finds every form of a word and a term query only this one."""
    return f"{token.term}_{token.text}"


class Segment:
    def __init__(self, database: apsw.Connection) -> None:
        self._database, self._lock = database, threading.Lock()
        self._meetings = [(name, held_at, _age(held_at)) for name, held_at in self._rows("name, held_at FROM meetings")]
        self._names = {name for name, _, _ in self._meetings}
        self._firsts = [first for (first,) in self._rows("first FROM meetings")]
        self.languages = tuple(analyser_of(name) for (name,) in self._rows("name FROM languages"))
        self.size: int = self._rows("coalesce(max(id) + 1, 0) FROM documents")[0][0]

    @classmethod
    def build(cls, meetings: Iterable[MeetingDocuments]) -> Self:
        database = apsw.Connection(":memory:")
        with database:
            database.execute(_SCHEMA)
            _fill(database, sorted(meetings, key=lambda meeting: (_age(meeting.held_at), meeting.name)))
        return cls(database)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        database = apsw.Connection(":memory:")
        database.deserialize("main", data)
        return cls(database)

    def to_bytes(self) -> bytes:
        with self._lock:
            self._database.execute("INSERT INTO text (text) VALUES ('optimize'); VACUUM")
            return self._database.serialize("main")

    def ranges(self, filters: Filters, hidden: frozenset[str]) -> list[range]:
        """The documents of the meetings that pass the filters and are not hidden."""
        if self.size and filters == Filters(speaker=filters.speaker) and hidden.isdisjoint(self._names):
            return [range(self.size)]
        ranges: list[range] = []
        for (name, held_at, _), first, stop in zip(self._meetings, self._firsts, [*self._firsts[1:], self.size]):  # noqa: B905
            if name not in hidden and filters.admits(name, held_at):
                ranges.append(range(ranges.pop().start if ranges and ranges[-1].stop == first else first, stop))
        return ranges

    def matching(self, expression: str, ranges: Sequence[range]) -> Iterator[Posting]:
        """The documents that match an FTS5 expression, in order, read only as far as they are wanted."""
        start, count = ranges[0].start, 32
        while True:
            query = "rowid FROM text(?) WHERE rowid >= ? AND rowid < ? LIMIT ?"
            found = self._rows(query, expression, start, ranges[-1].stop, count)
            for (id,) in found:
                if id in ranges[bisect_right(ranges, id, key=lambda ids: ids.start) - 1]:
                    yield self.posting(id)
            if len(found) < count:
                return
            start, count = found[-1][0] + 1, 8 * count

    def ids(self, expression: str) -> list[int]:
        """Every document that matches."""
        return msgspec.json.decode(self._rows("json_group_array(rowid) FROM text(?)", expression)[0][0], type=list[int])

    def posting(self, id: int) -> Posting:
        at = bisect_right(self._firsts, id) - 1
        name, held_at, age = self._meetings[at]
        return Posting(age, name, id - self._firsts[at], held_at, self, id)

    def address(self, posting: Posting, step: int = 0) -> str | None:
        """The address of the posting's document, or of the one `step` places on if its meeting has one there."""
        id = posting.id + step
        if not 0 <= id < self.size or self.posting(id).meeting != posting.meeting:
            return None
        return str(self._rows("address FROM documents WHERE id = ?", id)[0][0])

    def place(self, posting: Posting) -> tuple[int | None, str | None]:
        """The index of the posting's interval, or the name of its section of minutes."""
        interval, minute = self._rows("interval, minute FROM documents WHERE id = ?", posting.id)[0]
        return interval, minute

    def frequencies(self, stems: Sequence[str]) -> dict[str, int]:
        """How many documents hold each stem as a content word."""
        query = "json_group_object(stem, documents) FROM stems WHERE stem IN (SELECT value FROM json_each(?))"
        return msgspec.json.decode(self._rows(query, msgspec.json.encode(stems).decode())[0][0], type=dict[str, int])

    def sounds(self, keys: Sequence[str]) -> list[str]:
        """The lines of the phonetic dictionary under these keys."""
        query = "group_concat(lines, char(10)) FROM sounds WHERE key IN (SELECT value FROM json_each(?))"
        return str(self._rows(query, msgspec.json.encode(keys).decode())[0][0] or "").splitlines()

    def _rows(self, query: str, *values: str | int) -> list[Any]:
        with self._lock:
            return self._database.execute(f"SELECT {query}", values).fetchall()


def _fill(database: apsw.Connection, meetings: list[MeetingDocuments]) -> None:
    runs: set[tuple[Token, ...]] = set()
    languages, stems, id = set[str](), Counter[str](), 0
    for name, held_at, by_address in meetings:
        if documents := list(by_address.values()):
            database.execute("INSERT INTO meetings VALUES (?, ?, ?)", (id, name, held_at))
        for address, document, following in zip(by_address, documents, [*documents[1:], None], strict=False):
            database.execute(
                "INSERT INTO documents VALUES (?, ?, ?, ?)", (id, address, document.interval, document.minute)
            )
            insert = "INSERT INTO text (rowid, words, keys, speakers) VALUES (?, ?, ?, ?)"
            database.execute(insert, (id, *_fields(document, following)))
            runs.update(*(phonetic.runs_in(wording.text, document.language) for wording in document.wordings))
            stems.update({token.term for token, _, _ in document.wordings[0].tokens if token.is_content})
            languages.add(document.language.name)
            id += 1
    database.executemany("INSERT INTO languages VALUES (?)", [(name,) for name in sorted(languages)])
    database.executemany("INSERT INTO stems VALUES (?, ?)", sorted(stems.items()))
    database.executemany("INSERT INTO sounds VALUES (?, ?)", phonetic.dictionary_of(runs).items())


def _fields(document: Document, following: Document | None) -> tuple[str, str, str]:
    overlap = following.wordings[0].tokens[:_OVERLAP_WORDS] if following and document.runs_into(following) else []
    words = (" ".join([term_of(token) for token, _, _ in wording.tokens + overlap]) for wording in document.wordings)
    speakers = {utterance.speaker for utterance in document.utterances if utterance.speaker}
    return " _ ".join(words), " ".join(sorted(document.key_terms)), " ".join(name_words(" ".join(sorted(speakers))))


def _age(held_at: str | None) -> float:
    return -instant(held_at) if held_at else float("inf")
