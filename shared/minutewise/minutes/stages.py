"""A run as stages, which `relate` calls in turn and the workflow from separate functions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from minutewise.errors import InputError
from minutewise.minutes.collection import Collection
from minutewise.minutes.mentions import Mentions
from minutewise.minutes.methods import BY_NAME, check_run_size
from minutewise.minutes.relations import Relations
from minutewise.minutes.settings import DEFAULT_METHOD, Settings
from minutewise.minutes.sparse import CsrMatrix, Floats
from minutewise.minutes.templates import from_template
from minutewise.minutes.terms import Terms, extract_terms


@dataclass(frozen=True)
class Clustered:
    """The entities, and a vector for each text."""

    settings: Settings
    mentions: Mentions
    vectors: CsrMatrix

    @property
    def ids(self) -> tuple[str, ...]:
        return self.mentions.ids


@dataclass(frozen=True)
class Block:
    """For each of some texts, its nearest others and the sum of its similarities to all others."""

    rows: range
    nearest: CsrMatrix
    totals: Floats


def relate(
    texts: Mapping[str, str],
    *,
    method: str = DEFAULT_METHOD,
    glossary: Iterable[str] = (),
    ignore: Iterable[str] = (),
    language: str | None = None,
    meetings: Mapping[str, str] | None = None,
) -> Relations:
    """Find which texts are about the same things, even where a recogniser heard those things differently.

    `meetings` gives each text's meeting, by its id, so that a thread spans meetings.
    """
    if not isinstance(texts, Mapping):
        raise InputError(f"Give the texts as a mapping of id to text, not as {type(texts).__name__}.")
    settings = Settings(method, glossary, ignore, language)  # type: ignore[arg-type]  # Settings makes the tuples.
    check_run_size(len(texts), method)
    terms = {name: extract_terms(text, settings) for name, text in texts.items()}
    clustered = cluster(eliminate_stop_words(terms, settings, meetings))
    return assemble(clustered, [compare(clustered, range(len(texts)))])


def eliminate_stop_words(
    terms: Mapping[str, Terms], settings: Settings, meetings: Mapping[str, str] | None = None
) -> Collection:
    """The first stage: which words may refer to an entity."""
    check_run_size(len(terms), settings.method)
    if not all(isinstance(name, str) for name in terms):
        raise InputError("The id of every text must be a string.")
    collection = Collection.of(terms, settings, meetings or {})
    ignored = from_template(collection)[collection.rows]
    for _, words, firsts in collection.search(settings.ignore):
        ignored[firsts[:, None] + np.arange(len(words))] = True
    return replace(collection, ignored=ignored, keyword=BY_NAME[settings.method].keywords(collection) & ~ignored)


def cluster(collection: Collection) -> Clustered:
    """The second stage: entity resolution."""
    return Clustered(collection.settings, *BY_NAME[collection.settings.method].cluster(collection))


def compare(clustered: Clustered, rows: range) -> Block:
    """The third stage, for the texts `clustered.ids[row]` of some rows."""
    return Block(rows, *BY_NAME[clustered.settings.method].compare(clustered.vectors, rows))


def assemble(clustered: Clustered, blocks: Iterable[Block]) -> Relations:
    """The result of a run, from blocks that hold each text once, in any order."""
    ordered = sorted(blocks, key=lambda block: block.rows.start)
    count = len(clustered.ids)
    if [row for block in ordered for row in block.rows] != list(range(count)):
        raise ValueError("The blocks must hold each text once.")
    nearest = CsrMatrix.of([row for block in ordered for row in block.nearest], count)
    totals = np.concatenate([np.zeros(0), *(block.totals for block in ordered)])
    method, mentions = BY_NAME[clustered.settings.method], clustered.mentions
    return Relations(clustered.settings, mentions, method.classifier(mentions, clustered.vectors, nearest, totals))
