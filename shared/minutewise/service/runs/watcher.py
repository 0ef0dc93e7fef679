"""Debouncing changes. A check is one execution of functions/workflow/watcher.asl.json: a wait, then `automatic.check`.

While a space has changes that no run has taken in, each check schedules the next. A lease keeps that to one chain.
"""

import os
from contextlib import suppress

from msgspec import Struct

from minutewise.service.aws import client, resource
from minutewise.service.storage import revision, table
from minutewise.service.storage.keys import fingerprint


class Check(Struct, frozen=True):
    space: str
    name: str
    # The check that scheduled this one, and so hands it the lease.
    after: str = ""
    seconds: int = 0
    # Since when changes have been waiting for a run. The first check of a chain has 0.
    since: float = 0


def quiet_seconds() -> int:
    return int(os.environ["MINUTEWISE_QUIET_SECONDS"])


def note_change(space: str) -> None:
    """Mark the space's related minutes as stale, and see to it that a run follows."""
    change = revision.advance(space)
    if quiet_seconds() and not change.is_watched:
        # The workers of a burst agree on the name, so they start one execution between them.
        schedule(Check(space, f"{fingerprint(space)}-{change.released}-{change.time // 60}"))


def schedule(check: Check) -> None:
    workflows = client("stepfunctions")
    with suppress(workflows.exceptions.ExecutionAlreadyExists):
        workflows.start_execution(stateMachineArn=resource("WATCHER"), name=check.name, input=table.as_json(check))
