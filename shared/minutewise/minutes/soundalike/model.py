"""The fitted weights, which `python -m benchmarks.minutes.fit` writes."""

import functools
from dataclasses import dataclass
from pathlib import Path

import msgspec

from minutewise.sounds.model import Network

PATH = Path(__file__).with_name("model.json")


@dataclass(frozen=True)
class Blocking:
    """A logistic regression on whether a phrase is a mishearing of an anchor, scaled so that an edit costs 1."""

    surprisal: float
    scarcity: float
    further_words: float
    phonemes: float
    support: float
    anchor_rarity: float
    anchor_texts: float
    chance_compound: float
    threshold: float


@dataclass(frozen=True)
class Model:
    """`links` tells whether a phrase is a mishearing of an anchor, `names` whether an entity's name is what was said,
    and `pairs` whether two texts are related."""

    blocking: Blocking
    links: Network
    names: Network
    pairs: Network


@functools.cache
def fitted() -> Model:
    return msgspec.json.decode(PATH.read_bytes(), type=Model)
