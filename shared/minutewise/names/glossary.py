"""A glossary's lines: a name, and after " = " any known mishearings, as in "Postgres = post grass | postgress"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# With no space beside it an equals sign is part of a term, as in "E=mc2" and "ジャン＝ポール".
_EQUALS = re.compile(r"\s[=＝](?!=)|(?<![<>!=])[=＝]\s")
_BETWEEN_MISHEARINGS = re.compile(r"[|｜、，]|[,;](?!\d)")


@dataclass(frozen=True, slots=True)
class Entry:
    """A name in its right spelling, and the words that always stand for it."""

    name: str
    heard_as: tuple[str, ...] = ()


def parse_glossary(lines: Iterable[str]) -> list[Entry]:
    """One entry for each name, in the order of its first line, with the mishearings of all its lines."""
    heard_as: dict[str, list[str]] = {}
    for line in lines:
        name, *rest = _EQUALS.split(line)
        if name := name.strip():
            mishearings = _BETWEEN_MISHEARINGS.split("|".join(rest))
            heard_as.setdefault(name, []).extend(filter(None, map(str.strip, mishearings)))
    return [Entry(name, tuple(dict.fromkeys(heard))) for name, heard in heard_as.items()]


def format_entry(entry: Entry) -> str:
    """The entry as a line. Bars stand between mishearings, since a spreadsheet may cut a line at a comma."""
    mishearings = (" ".join(_BETWEEN_MISHEARINGS.sub(" ", heard).split()) for heard in entry.heard_as)
    return f"{entry.name} = {' | '.join(mishearings)}" if entry.heard_as else entry.name
