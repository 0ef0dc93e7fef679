"""Corrections as data, which can be stored beside what was heard and applied again with no model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from minutewise.results import html_table
from minutewise.transcripts import Utterance


@dataclass(frozen=True, slots=True)
class Correction:
    """`name` in place of `heard`, which is `text[span[0] : span[1]]` of the utterance whose index is `utterance`.

    `start` is that utterance's start. `confidence` is the probability that the name was said, and 1 for a mishearing
    that the glossary gives.
    """

    heard: str
    name: str
    start: float
    confidence: float
    utterance: int
    span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Corrected:
    """The utterances with their names put right, and the corrections in the order of the speech."""

    utterances: list[Utterance]
    corrections: list[Correction]

    def _repr_html_(self) -> str:
        return html_table(self.corrections)


def apply_corrections(
    utterances: Sequence[Utterance], corrections: Iterable[Correction], *, show_heard: bool = False
) -> list[Utterance]:
    """The utterances that were heard, corrected: "Postgres", or with `show_heard` "Postgres [post grass]"."""
    corrected = list(utterances)
    for correction in sorted(corrections, key=lambda correction: correction.span, reverse=True):
        utterance, (start, end) = corrected[correction.utterance], correction.span
        name = f"{correction.name} [{correction.heard}]" if show_heard else correction.name
        corrected[correction.utterance] = replace(utterance, text=utterance.text[:start] + name + utterance.text[end:])
    return corrected
