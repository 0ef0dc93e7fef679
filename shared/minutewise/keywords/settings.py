"""The options of keyword extraction."""

import functools
import math
from collections.abc import Collection
from dataclasses import dataclass

from minutewise.errors import InputError
from minutewise.language import language_named

DEFAULT_METHOD = "substance"

# Each method's own lambda, as `python -m benchmarks.keywords.density` finds it.
DENSITY_WEIGHTS = {
    DEFAULT_METHOD: 0.0,
    "corerank": 0.01,
    "pagerank": 0.3,
    "degree": 0.2,
    "rake": 0.75,
    "frequency": 0.0,
    "random": 0.0,
}
METHODS = tuple(DENSITY_WEIGHTS)


@dataclass(frozen=True, slots=True)
class Settings:
    """How to find keywords. Make one and keep it, since long word lists take time to prepare.

    `density_weight` is the paper's lambda, and None means the method's own. `stop_words` replaces the language's list,
    and `ignore` adds words and phrases to it. Each term of the `glossary` is kept whole and spelt as it is there,
    and the default method puts it right where it was misheard.
    """

    method: str = DEFAULT_METHOD
    budget: int = 10
    interval_seconds: float = 60
    window: int = 3
    density_weight: float | None = None
    stop_words: Collection[str] | None = None
    ignore: Collection[str] = ()
    glossary: Collection[str] = ()
    language: str | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"The method {self.method!r} is unknown: choose one of {', '.join(METHODS)}.")
        if type(self.budget) is not int or self.budget < 1:
            raise InputError(f"The budget must be a whole number of keywords from 1 up, not {self.budget!r}.")
        if type(self.window) is not int or self.window < 2:
            raise InputError(f"The window must be a whole number of words from 2 up, not {self.window!r}.")
        check_interval(self.interval_seconds)
        if self.density_weight is not None and not _is_at_least(self.density_weight, 0):
            raise InputError(f"The density weight must be a number from 0 up, not {self.density_weight!r}.")
        if self.language:
            object.__setattr__(self, "language", language_named(self.language).name)
        if self.stop_words is not None:
            self._freeze("stop_words")
        if self.ignore != ():
            self._freeze("ignore")
        if self.glossary != ():
            self._freeze("glossary")

    def _freeze(self, option: str) -> None:
        """A frozenset remembers its hash, so that finding a long list's prepared form costs an interval nothing."""
        given = getattr(self, option)
        try:
            words = frozenset(map(str.strip, () if given is None else given)) - {""}
        except TypeError:
            words = None
        if words is None or isinstance(given, str):
            raise InputError(f"The option {option} takes a list of strings, one for each word or term.")
        object.__setattr__(self, option, _first_equal(words))


@functools.lru_cache(16)
def _first_equal(words: frozenset[str]) -> frozenset[str]:
    """One object for equal lists, which then compare by identity."""
    return words


def check_interval(seconds: float) -> None:
    if not _is_at_least(seconds, 0.001):
        raise InputError(f"The interval must be a number of seconds above 0, not {seconds!r}.")


def _is_at_least(number: object, least: float) -> bool:
    return isinstance(number, (int, float)) and least <= number < math.inf
