"""Rebuilding the table from the bucket, a few files at a time, so that live meetings and the API are not starved."""

import os
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from minutewise.service.aws import in_parallel, resource
from minutewise.service.ingest.invoking import ingest_later, ingest_now, ingest_surely, invoke_later
from minutewise.service.storage import bucket, keys, reindexing, slots, table, workspace
from minutewise.service.storage.keys import GLOSSARY, IGNORE, Kind, Slot
from minutewise.service.storage.reindexing import ALL_SPACES

_WORD_LIST_ATTEMPTS = 10
# Where format 1 kept runs' results.
_FORMAT_1_RESULTS = "results/"


class Step(Struct, frozen=True):
    """How far a reindex has come: past this key of the bucket, and then past this item of the table."""

    space: str = ALL_SPACES
    token: str = ""
    key: str = ""
    item: dict[str, str] | None = None


def start(space: str = ALL_SPACES) -> None:
    """A reindex of the same space that is under way stops, so that edits in quick succession cost about one."""
    invoke_later(resource("REINDEX"), Step(space, reindexing.begin(space)))


def walk(step: Step, has_time: Callable[[], bool]) -> None:
    """A step that runs out of time hands the rest to the next."""
    progress = _progress(step)
    while reindexing.token_of(step.space) == step.token:
        if not (reached := next(progress, None)):
            return reindexing.end(step.space, step.token)
        if not has_time():
            return invoke_later(resource("REINDEX"), reached)
    return None


def _progress(step: Step) -> Iterator[Step]:
    if not step.item:
        if not step.key:
            _index_word_lists(bucket.spaces() if step.space == ALL_SPACES else [step.space])
        files, pace = _files(step), int(os.environ["MINUTEWISE_BULK_CONCURRENCY"])
        while batch := list(islice(files, pace)):
            in_parallel(ingest_surely, batch, threads=pace)
            yield (step := replace(step, key=batch[-1]))
    if step.space == ALL_SPACES:
        while after := _sweep(step.item):
            yield (step := replace(step, item=after))
        workspace.delete(list(workspace.listing(_FORMAT_1_RESULTS)))


def _index_word_lists(spaces: list[str]) -> None:
    """Every keyword depends on them, so they are published before any other file is read."""
    for key in (keys.prefix_of(space) + name for space in spaces for name in (GLOSSARY, IGNORE)):
        if not any(ingest_now(key) for _ in range(_WORD_LIST_ATTEMPTS)):
            raise TimeoutError("A word list could not be indexed")


def _files(step: Step) -> Iterator[str]:
    prefix = "" if step.space == ALL_SPACES else keys.prefix_of(step.space)
    for file in bucket.files(prefix, step.key):
        slot = keys.slot_of(file.key)
        wanted = keys.is_indexed(file.key) or keys.is_staged(file.key)
        if wanted and step.space in (ALL_SPACES, slot.space) and slot.kind != Kind.VOCABULARY:
            yield file.key


def _sweep(after: table.Item | None) -> table.Item | None:
    """On one page of the table, forget files whose deletion was missed, and delete what no claim stands behind."""
    scanned, last = table.scan(after)
    items = list(filter(table.is_current, scanned))
    known = [key for item in items for key in item.get("file_keys", ())]
    for key, file in zip(known, in_parallel(bucket.find, known), strict=True):
        if not file:
            ingest_later(key)
    owned = [item for item in items if "slot" in item]
    rows = slots.get_all(Slot.from_path(item["slot"]) for item in owned).values()
    alive = {claim for row in rows for claim in (row.claim, row.published)}
    dead = [item for item in scanned if not table.is_current(item) or ("slot" in item and item["claim"] not in alive)]
    table.delete_all((item["pk"], item["sk"]) for item in dead)
    return last
