"""What a file is stored as: one item for each interval or minute."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

import msgspec

from minutewise.keywords import ScoredInterval
from minutewise.model import MinuteText
from minutewise.service.storage import table
from minutewise.service.storage.keys import SPEECH, Kind, Slot, name_of, prefix_of
from minutewise.service.storage.slots import Content

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

Part = ScoredInterval | MinuteText


class Address(NamedTuple):
    """`number` is an interval's index, or a minute's place in its file."""

    slot: Slot
    claim: str
    number: int


class SupersededError(Exception):
    """A newer version swept away the parts that were being read."""


def text_of(part: Part) -> str:
    return part.text if isinstance(part, MinuteText) else "\n".join(utterance.text for utterance in part.utterances)


def keywords_of(part: Part) -> list[str]:
    return part.keywords if isinstance(part, MinuteText) else [keyword.word for keyword in part.interval.keywords]


def part_key(slot: Slot, claim: str, number: int) -> table.Key:
    return f"meeting#{prefix_of(slot.space)}{slot.meeting}", f"{slot.kind}/{slot.name}/{claim}/{number:06}"


def part_fields(part: Part) -> table.Item:
    if isinstance(part, MinuteText):
        return {"minute": part.name, "keywords": part.keywords, "text": part.text}
    return {"interval": part.interval.index, "keywords": keywords_of(part), "scored": table.as_json(part)}


def write(slot: Slot, content: Content, parts: Mapping[int, Part]) -> None:
    def item(key: table.Key, fields: table.Item) -> table.Item:
        return {"pk": key[0], "sk": key[1], "slot": slot.path, "claim": content.claim} | fields

    meeting = {"meeting": name_of(slot.meeting)}
    table.put_all(item(part_key(slot, content.claim, n), meeting | part_fields(part)) for n, part in parts.items())


def addresses(contents: Mapping[Slot, Content], *kinds: Kind) -> list[Address]:
    """Where the parts of these kinds lie, in order of slot."""
    return [
        Address(slot, content.claim, number)
        for slot, content in contents.items()
        if slot.kind in kinds
        for number in content.parts
    ]


def speech_addresses(contents: Mapping[Slot, Content]) -> list[Address]:
    """Where the intervals lie, in order of time."""
    return sorted(addresses(contents, *SPEECH), key=lambda address: address.number)


def find(wanted: Iterable[Address]) -> dict[Address, Part]:
    """Those of the parts that still exist."""
    by_key = {part_key(*address): address for address in wanted}
    return {by_key[item["pk"], item["sk"]]: _part(item) for item in table.get_all(by_key)}


def load_intervals(wanted: Sequence[Address]) -> list[ScoredInterval]:
    return [part for part in _load(wanted) if isinstance(part, ScoredInterval)]


def load_minutes(wanted: Sequence[Address]) -> list[MinuteText]:
    return [part for part in _load(wanted) if isinstance(part, MinuteText)]


def consistent(read: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Read again when a file is replaced mid-read, so that no answer holds half of a version."""

    @wraps(read)
    def reread(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        for _ in range(3):
            try:
                return read(*args, **kwargs)
            except SupersededError:
                continue
        return read(*args, **kwargs)

    return reread


def _load(wanted: Sequence[Address]) -> list[Part]:
    """All of the parts, in the order asked for."""
    found = find(wanted)
    if len(found) < len(wanted):
        raise SupersededError
    return [found[address] for address in wanted]


def _part(item: table.Item) -> Part:
    if "minute" in item:
        return MinuteText(item["minute"], item["keywords"], item["text"])
    return msgspec.json.decode(item["scored"], type=ScoredInterval)
