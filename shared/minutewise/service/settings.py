"""A space's keyword settings: the template's parameters, with the space's word lists."""

import os
from functools import lru_cache

from minutewise.keywords import Settings
from minutewise.service.storage import slots
from minutewise.service.storage.keys import GLOSSARY, IGNORE


def interval_seconds() -> int:
    return int(os.environ["MINUTEWISE_INTERVAL_SECONDS"])


def language() -> str | None:
    return None if (name := os.environ["MINUTEWISE_LANGUAGE"]) == "auto" else name


def word_lists(space: str) -> dict[str, tuple[str, ...]]:
    return {row.slot.name: tuple(row.content.summary.words) for row in slots.of_vocabulary(space) if row.content}


def current(space: str) -> Settings:
    lists = word_lists(space)
    names = ("METHOD", "BUDGET", "INTERVAL_SECONDS", "WINDOW", "DENSITY_WEIGHT", "LANGUAGE")
    parameters = tuple(os.environ[f"MINUTEWISE_{name}"] for name in names)
    return _settings(parameters, lists.get(GLOSSARY, ()), lists.get(IGNORE, ()))


# Preparing a long glossary costs more than scoring an interval.
@lru_cache(maxsize=16)
def _settings(parameters: tuple[str, ...], glossary: tuple[str, ...], ignore: tuple[str, ...]) -> Settings:
    method, budget, seconds, window, density_weight, language = parameters
    return Settings(
        method=method,
        budget=int(budget),
        interval_seconds=int(seconds),
        window=int(window),
        density_weight=None if density_weight == "auto" else float(density_weight),
        language=None if language == "auto" else language,
        glossary=glossary,
        ignore=ignore,
    )
