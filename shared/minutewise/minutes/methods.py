"""The methods of relating. Each is one object that does the paper's three stages in its own way."""

from typing import Protocol

from minutewise.errors import InputError
from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.paper.method import PAPER_METHODS
from minutewise.minutes.relations import PairClassifier
from minutewise.minutes.settings import DEFAULT_METHOD
from minutewise.minutes.soundalike.method import Soundalike
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats


class Method(Protocol):
    @property
    def most_texts(self) -> int: ...

    def keywords(self, collection: Collection) -> Flags:
        """Stop-word elimination: the positions whose word may refer to an entity."""

    def cluster(self, collection: Collection) -> tuple[Mentions, CsrMatrix]:
        """Entity resolution: the entities, and a vector for each text."""

    def compare(self, vectors: CsrMatrix, rows: range) -> tuple[CsrMatrix, Floats]:
        """Similarity: for each of these texts, its nearest others and the sum of its similarities to all others."""

    def classifier(self, mentions: Mentions, vectors: CsrMatrix, nearest: CsrMatrix, totals: Floats) -> PairClassifier:
        """What tells related pairs from the rest, given `compare` of every text."""


BY_NAME: dict[str, Method] = {DEFAULT_METHOD: Soundalike(), **PAPER_METHODS}


def check_run_size(count: int, method: str = DEFAULT_METHOD) -> None:
    """Refuse a run over more texts than its method takes."""
    if count > (limit := BY_NAME[method].most_texts):
        raise InputError(
            f"{count:,} texts are more than the {limit:,} that a {method} run takes: choose fewer meetings or texts."
        )
