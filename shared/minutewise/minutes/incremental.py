"""Relating a few texts to a large archive, at a cost that does not grow with it.

An index gives each new text its candidates. The ordinary stages then run on a window of the new texts and those
candidates, and only the relations of the new texts are kept.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from minutewise.minutes.terms import Terms
from minutewise.model import TextRef

CANDIDATES = 15
"""How many documents to ask the index for, for each text."""
# A window reads at most this many meetings, and so many more for each new text.
_MEETINGS, _MEETINGS_PER_TEXT = 15, 4
_MOST_CANDIDATES = 20_000
# Candidates all resemble the new texts. Other texts must show which words are common, and how alike two are by chance.
_BACKGROUND = 200

Candidate = tuple[str, str | None, float | None]
"""A meeting, and in it either the name of a section of minutes or a time."""


@dataclass(frozen=True)
class AnalysedText:
    """`id` stays the same while the text's meeting does. `sources` names the files that the text came from."""

    id: str
    ref: TextRef
    sources: tuple[str, ...]
    terms: Terms


def window(
    new: Sequence[AnalysedText],
    candidates: Sequence[Sequence[Candidate]],
    load: Callable[[list[str]], Iterable[Sequence[AnalysedText]]],
) -> list[AnalysedText]:
    """The texts to relate the new ones among. `load` gives the texts of each of some meetings."""
    wanted = _by_meeting(candidates, {text.ref.meeting for text in new}, _MEETINGS + _MEETINGS_PER_TEXT * len(new))
    chosen = {text.id: text for text in new}
    share = math.ceil(_BACKGROUND / len(wanted)) if 0 < len(wanted) < _BACKGROUND else 0
    for places, texts in zip(wanted.values(), load(list(wanted)), strict=True):
        found = (_text_at(texts, *place) for place in places)
        chosen |= {text.id: text for text in found if text}
        others = [text for text in texts if text.id not in chosen]
        chosen |= {text.id: text for text in others[:: max(len(others) // max(share, 1), 1)][:share]}
    return list(chosen.values())


def _by_meeting(
    candidates: Sequence[Sequence[Candidate]], own: set[str], most: int
) -> dict[str, list[tuple[str | None, float | None]]]:
    """Every text's best candidate comes before any text's second best."""
    wanted: dict[str, list[tuple[str | None, float | None]]] = {}
    by_rank = filter(None, chain.from_iterable(zip_longest(*candidates)))
    for meeting, minute, start in islice((one for one in by_rank if one[0] not in own), _MOST_CANDIDATES):
        if meeting in wanted or len(wanted) < most:
            wanted.setdefault(meeting, []).append((minute, start))
    return wanted


def _text_at(texts: Sequence[AnalysedText], minute: str | None, start: float | None) -> AnalysedText | None:
    if start is None:
        return next((text for text in texts if text.ref.start is None and text.ref.name == minute), None)
    return next((text for text in texts if text.ref.end is not None and text.ref.end > start), None)
