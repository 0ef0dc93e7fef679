"""A slot's row: who may write the slot now, and which of its stored versions counts."""

import secrets
from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Struct

from minutewise.keywords import PhraseCounts
from minutewise.service.storage import table
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind, Slot, prefix_of


class Summary(Struct, frozen=True, omit_defaults=True):
    """What a file says, in brief."""

    format: str = ""
    held_at: str | None = None
    times_estimated: bool = False
    end: float = 0
    speech_bytes: int = 0
    speakers: list[str] = []
    warnings: list[str] = []
    phrases: PhraseCounts = msgspec.field(default_factory=PhraseCounts)
    # The names of minutes, or the lines of a word list.
    words: list[str] = []


class Content(Struct, frozen=True):
    """The file that a slot shows. Its parts are stored under `claim`."""

    claim: str
    key: str
    etag: str
    modified: int
    parts: list[int]
    summary: Summary
    # The slot's other files that say something, and the time of its oldest readable one.
    rivals: list[str]
    oldest: int


class Problem(Struct, frozen=True, omit_defaults=True):
    cause: str
    passed_over: bool = False
    dismissed: bool = False


class Row(Struct, frozen=True):
    slot: Slot
    claim: str
    keys: set[str]
    # The claim that last finished, and the etag of each file that it saw.
    published: str | None
    seen: dict[str, str]
    content: Content | None
    problems: dict[str, Problem]
    # Whether `claim` is the one that made the row.
    is_new: bool


def claim(slot: Slot, key: str) -> Row:
    """Take the slot from whoever is working on it, and note `key` as one of the files that compete for it."""
    expression = "SET claim = :claim, row_of = :slot, #format = :format ADD file_keys :keys, claims :one"
    item = table.update(_key(slot), expression, claim=secrets.token_hex(8), slot=slot.path, keys={key}, one=1)
    assert item, "an update with no condition cannot be refused"
    return _row(item)


def publish(row: Row, files: list[File], content: Content | None, problems: Mapping[str, Problem]) -> bool:
    """Make one version count, in one write; False when another worker has claimed the slot since."""
    if not files:
        return table.delete(_key(row.slot), "claim = :claim", claim=row.claim)
    pk, sk = _key(row.slot)
    seen = {file.key: file.etag for file in files}
    item: table.Item = {"pk": pk, "sk": sk, "row_of": row.slot.path, "claim": row.claim, "published": row.claim}
    item |= {"file_keys": set(seen), "seen": seen}
    if content:
        item["content"] = table.as_json(content)
    if problems:
        item["problems"] = table.as_json(problems)
    if not all(problem.dismissed for problem in problems.values()):
        item["has_problems"] = row.slot.space
    return table.put(item, "claim = :claim", claim=row.claim)


def withdraw(row: Row) -> None:
    """Hide what a row shows, ahead of the events for its deleted files, unless newer content has taken its place."""
    if row.published:
        table.update(_key(row.slot), "REMOVE content, problems, has_problems", "published = :old", old=row.published)


def get(slot: Slot) -> Row | None:
    return get_all([slot]).get(slot)


def get_all(slots: Iterable[Slot]) -> dict[Slot, Row]:
    return {row.slot: row for row in map(_row, table.get_all(map(_key, slots)))}


def of_meeting(space: str, meeting: str) -> list[Row]:
    return list(map(_row, table.query(_partition(space, meeting))))


def of_vocabulary(space: str) -> list[Row]:
    return list(map(_row, table.query(_partition(space, ""), f"/{Kind.VOCABULARY}/")))


def with_problems(space: str, start: str) -> Iterator[tuple[str, Row]]:
    """Each row with the cursor that starts at it."""
    return ((item["sk"], _row(item)) for item in table.query(space, start=start, index="has_problems"))


def _row(item: table.Item) -> Row:
    return Row(
        Slot.from_path(item["row_of"]),
        item["claim"],
        item["file_keys"],
        item.get("published"),
        item.get("seen", {}),
        msgspec.json.decode(item["content"], type=Content) if "content" in item else None,
        msgspec.json.decode(item.get("problems", "{}"), type=dict[str, Problem]),
        item.get("claims") == 1 and "published" not in item,
    )


def _key(slot: Slot) -> table.Key:
    return _partition(slot.space, slot.meeting), f"{slot.meeting}/{slot.kind}/{slot.name}"


def _partition(space: str, meeting: str) -> str:
    return f"slots#{prefix_of(space)}{meeting}"
