"""Which meetings a list or a search is narrowed to."""

import functools
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

from minutewise.errors import InputError


@dataclass(frozen=True, slots=True)
class Filters:
    """Meetings held from `after` on and earlier than `before`, in `folder` or below it, and named `meeting`."""

    after: str | None = None
    before: str | None = None
    speaker: str | None = None
    folder: str | None = None
    meeting: str | None = None

    def __post_init__(self) -> None:
        for date in filter(None, (self.after, self.before)):
            instant(date)
        if self.speaker and not name_words(self.speaker):
            raise InputError("The speaker's name holds no letter or digit.")

    def admits(self, name: str, held_at: str | None) -> bool:
        """Whether a meeting passes every filter but `speaker`. One with no date passes no filter of dates."""
        if self.meeting and name != self.meeting:
            return False
        if (folder := (self.folder or "").strip("/")) and not name.startswith(f"{folder}/"):
            return False
        if self.after and (not held_at or _is_earlier(held_at, self.after)):
            return False
        return not self.before or bool(held_at and _is_earlier(held_at, self.before))

    def admits_speaker(self, speaker: str | None) -> bool:
        """Names match by whole words, so "Ann" finds Ann Lee and "Lee, Ann", and "Ann Lee" never Joanna Fleet."""
        return set(name_words(self.speaker or "")) <= set(name_words(speaker or ""))


@functools.lru_cache(100_000)
def instant(date: str) -> float:
    """The Unix time of an ISO 8601 day or instant. A day stands for its start, and a time with no zone is in UTC."""
    try:
        moment = datetime.fromisoformat(date)
    except (TypeError, ValueError):
        raise InputError(f"{date!r} is not a date; write it as 2024-03-05 or 2024-03-05T10:00:00Z.") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


@functools.lru_cache(100_000)
def _is_earlier(held_at: str, bound: str) -> bool:
    """A day means that day where the meeting was held, which is the one that its date shows."""
    moment = instant(held_at)
    if len(bound) <= len("2024-03-05") and (offset := datetime.fromisoformat(held_at).utcoffset()):
        moment += offset.total_seconds()
    return moment < instant(bound)


def name_words(name: str) -> list[str]:
    """The words of a speaker's name, without case or accents."""
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold()))
