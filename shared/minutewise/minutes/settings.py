"""The options of a run."""

from dataclasses import dataclass
from functools import cached_property

from minutewise.errors import InputError
from minutewise.language import language_named
from minutewise.names.known import of_glossary

DEFAULT_METHOD = "soundalike"
METHODS = (DEFAULT_METHOD, "freq-jac", "tfidf-jac", "freq-cos", "tfidf-cos", "cos")


@dataclass(frozen=True)
class Settings:
    """`glossary` holds the glossary's lines, and `ignore` words or phrases that never relate two texts."""

    method: str = DEFAULT_METHOD
    glossary: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    language: str | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"Unknown method {self.method!r}: choose one of {', '.join(METHODS)}.")
        if self.language:
            language_named(self.language)
        for option in ("glossary", "ignore"):
            entries = getattr(self, option)
            if isinstance(entries, str):
                raise InputError(f"Give {option} as a list of words or phrases, not as one string.")
            object.__setattr__(self, option, tuple(sorted({" ".join(entry.split()) for entry in entries} - {""})))

    @cached_property
    def lines(self) -> frozenset[str]:
        return frozenset(self.glossary)

    @property
    def names(self) -> tuple[str, ...]:
        """The glossary's names, without their known mishearings."""
        return tuple(sorted(entry.name for entry in of_glossary(self.lines).entries))
