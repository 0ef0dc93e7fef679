"""The names that are known in an interval, from a glossary or from its speakers, prepared once for each list.

Sounds and models are imported on first use, so that a cold start with no glossary does not pay for them.
"""

import functools
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from minutewise.language import Language
from minutewise.language.english import ENGLISH
from minutewise.language.lexicon import usual_tag
from minutewise.names.glossary import parse_glossary

if TYPE_CHECKING:
    from minutewise.names.index import Index
    from minutewise.names.matching import Matcher

_WORD = re.compile(r"[\w&]+")
_LONGER_THAN_AN_ACRONYM = re.compile(r"\w \w|\w{7}")
_SHOUTING_SHARE = 0.9
# Meeting tools add pronouns or a company in brackets.
_PERSON = re.compile(r"([^\W\d_]+(?:[ ,.'’-]+[^\W\d_]+){0,3})(?: *[(\[].*)?")


class KnownNames:
    """`entries` are spelt as corrections show them: as listed, unless the list is in capitals."""

    def __init__(self, lines: frozenset[str]) -> None:
        self.entries = parse_glossary(sorted(lines))
        capitals = [entry.name for entry in self.entries if entry.name.isupper()]
        if len(capitals) >= _SHOUTING_SHARE * len(self.entries) and any(map(_LONGER_THAN_AN_ACRONYM.search, capitals)):
            self.entries = [replace(entry, name=_WORD.sub(_in_usual_case, entry.name)) for entry in self.entries]
        self._matchers: dict[Language, Matcher] = {}

    def matcher(self, language: Language) -> "Matcher":
        from minutewise.names.matching import Matcher

        if language not in self._matchers:
            self._matchers[language] = Matcher(self.entries, language)
        return self._matchers[language]

    @functools.cached_property
    def index(self) -> "Index":
        from minutewise.names.index import Index

        return Index([entry.name for entry in self.entries])


of_glossary = functools.lru_cache(16)(KnownNames)
_of_people = functools.lru_cache(256)(KnownNames)


def of_speakers(speakers: Iterable[str | None]) -> KnownNames:
    """People who are present are mostly called by their first names, so each of those is an entry too."""
    people = frozenset(filter(None, map(_person, set(speakers))))
    return _of_people(people.union(first for person in people if (first := person.split()[0]).isalpha()))


def _person(speaker: str | None) -> str | None:
    """A speaker's name, unless it is a label such as "Speaker 2", "UU" or "Product manager"."""
    if not (found := _PERSON.fullmatch(speaker or "")) or found[1][0].islower():
        return None
    words = _WORD.findall(found[1].lower())
    is_name = any(not word.isascii() or (len(word) > 2 and usual_tag(word) is None) for word in words)
    return found[1] if is_name else None


def _in_usual_case(word: re.Match[str]) -> str:
    """A word of a list in capitals as it is usually written: "Bank of America", "McCall's", "IBM"."""
    from minutewise.sounds import is_spelt_out

    small, before = word[0].lower(), word.string[: word.start()]
    if not (word[0].isupper() and word[0].isalpha()):
        return word[0]
    if before.endswith(("'", "’")) and small == "s":
        return small
    if is_spelt_out(small) or len(small) == 1:
        return word[0]
    if before and small in ENGLISH.stop_words and usual_tag(small) in ("IN", "CC", "DT", "TO"):
        return small
    return f"Mc{small[2:].capitalize()}" if small.startswith("mc") else small.capitalize()
