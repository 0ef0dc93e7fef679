"""Candidates for a run that relates only what has changed."""

from collections.abc import Sequence
from typing import NamedTuple

from minutewise.filters import Filters
from minutewise.language import language_of
from minutewise.search.analysis import analyser_of
from minutewise.search.retrieval import Retriever
from minutewise.search.segment import Posting
from minutewise.service import settings
from minutewise.service.index.opening import open_index
from minutewise.service.storage.keys import id_of


class Place(NamedTuple):
    """A section of a meeting's minutes by its name, or an interval by its start."""

    meeting: str
    minute: str | None
    start: float | None


def candidates(space: str, texts: Sequence[str], limit: int) -> list[list[Place]]:
    """For each text, the places likeliest to be on its subject, best first. Its own is among them. No text is read."""
    retriever = Retriever(open_index(space, Filters()).index)
    analysers = (analyser_of(language_of(text, settings.language()).name) for text in texts)
    found = (retriever.candidates(text, analyser, limit) for text, analyser in zip(texts, analysers, strict=True))
    return [list(map(_place, postings)) for postings in found]


def _place(posting: Posting) -> Place:
    interval, minute = posting.segment.place(posting)
    return Place(id_of(posting.meeting), minute, None if interval is None else interval * settings.interval_seconds())
