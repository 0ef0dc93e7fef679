"""A result's files in the working bucket. Nobody reads them until the run's row says that it has succeeded.

A run that updates an earlier result writes only the shards that change, and refers to that result's other shards.
"""

from collections.abc import Iterator

from msgspec import Struct

from minutewise.service.runs.overview import Entity, Thread
from minutewise.service.runs.records import Run
from minutewise.service.runs.shards import Entry
from minutewise.service.storage import workspace


class Layout(Struct, frozen=True):
    """How many shards there are, and which run wrote each that is not empty."""

    shards: int
    writers: dict[int, str]


class Manifest(Struct, frozen=True):
    """What the result was made from. Meetings go by their fingerprints, so that their names do not outlast them."""

    settings: str
    # Each meeting's version, and how many texts it has.
    versions: dict[str, str]
    sizes: dict[str, int]
    # The version at which each meeting's deleted files were last taken out.
    scrubbed: dict[str, str]
    # For each shard, the shards of the meetings whose words it holds.
    cites: dict[int, list[int]]
    # The space's size when it was last related afresh, or 0 if the result is not one to update.
    rebuilt_at: int

    def citing(self, shards: set[int]) -> set[int]:
        return {shard for shard, cited in self.cites.items() if not shards.isdisjoint(cited)}


def prefix(space: str) -> str:
    return f"spaces/{space}/results/"


def key(space: str, run_id: str, name: str) -> str:
    return f"{prefix(space)}{run_id}/{name}.json.gz"


def shard_key(space: str, run_id: str, shard: int) -> str:
    return key(space, run_id, f"shard-{shard}")


def layout(run: Run) -> Layout:
    return workspace.read(key(run.space, run.id, "layout"), Layout)


def manifest(run: Run) -> Manifest:
    return workspace.read(key(run.space, run.id, "manifest"), Manifest)


def is_written(run: Run) -> bool:
    """The manifest is written last."""
    return any(workspace.listing(key(run.space, run.id, "manifest")))


def entries(space: str, of: Layout, shard: int) -> list[Entry]:
    return workspace.read(shard_key(space, of.writers[shard], shard), list[Entry]) if shard in of.writers else []


def shard_keys(space: str, of: Layout) -> Iterator[str]:
    return (shard_key(space, writer, shard) for shard, writer in of.writers.items())


def threads(run: Run) -> list[Thread]:
    return workspace.read(key(run.space, run.id, "threads"), list[Thread])


def entities(run: Run) -> list[Entity]:
    return workspace.read(key(run.space, run.id, "entities"), list[Entity])
