"""Debouncing changes. A check is one execution of functions/workflow/watcher.asl.json: a wait, then `automatic.check`.

While a space has changes that its index or its runs have not taken in, each check schedules the next. A lease keeps
that to one chain.
"""

import os
from contextlib import suppress

from msgspec import Struct

from minutewise.service.aws import client, resource
from minutewise.service.storage import revision, table
from minutewise.service.storage.keys import fingerprint

MERGE_SECONDS = 300
"""The longest that a change waits to be merged into the search index. Until then a search reads it from the table."""


class Check(Struct, frozen=True):
    space: str
    name: str
    # The check that scheduled this one, and so hands it the lease.
    after: str = ""
    seconds: int = 0
    # Since when changes have been waiting for a run. The first check of a chain has 0.
    since: float = 0
    # When the chain began, or last merged the index.
    merged: float = 0


def quiet_seconds() -> int:
    return int(os.environ["MINUTEWISE_QUIET_SECONDS"])


def note_change(space: str) -> None:
    """Mark the space's related minutes as stale, and see to it that a merge and a run follow."""
    change = revision.advance(space)
    if not change.is_watched:
        # The workers of a burst agree on the name, so they start one execution between them.
        name = f"{fingerprint(space)}-{change.released}-{change.time // 60}"
        schedule(Check(space, name, seconds=0 if quiet_seconds() else MERGE_SECONDS))


def schedule(check: Check) -> None:
    workflows = client("stepfunctions")
    with suppress(workflows.exceptions.ExecutionAlreadyExists):
        workflows.start_execution(stateMachineArn=resource("WATCHER"), name=check.name, input=table.as_json(check))
