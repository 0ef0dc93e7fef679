"""Runs that nobody has to ask for: one starts when changes have been quiet for a while, or have waited too long."""

import math
import os
import secrets
import time

from minutewise.service.index import merging
from minutewise.service.runs import records, requests, watcher
from minutewise.service.runs.records import Run
from minutewise.service.runs.watcher import MERGE_SECONDS, Check
from minutewise.service.storage import revision
from minutewise.service.storage.revision import Change

# After this many failed runs, only another change or a request starts one.
_ATTEMPTS = 2
# Beyond its wait, a check has this long to arrive. Then the next change starts a new chain.
_LATE_SECONDS = 900


def check(this: Check) -> None:
    """Merge the index and start a run if they are due, and check again later unless both have taken in every change."""
    quiet = watcher.quiet_seconds()
    if not (change := revision.lease(this.space, this.name, this.after, MERGE_SECONDS + _LATE_SECONDS)):
        return
    now, longest = time.time(), int(os.environ["MINUTEWISE_LONGEST_DELAY_SECONDS"])
    merged, is_indexed = this.merged or now, False
    # A change's time is cut to the second.
    quiet_from = change.time + 1 + quiet
    if not quiet or now >= min(quiet_from, merged + MERGE_SECONDS):
        merged, is_indexed = now, merging.merge(this.space)
    runs = [records.reconcile(run) for run in records.newest_first(this.space) if run.default] if quiet else []
    # A run takes in the changes before it, whoever started it.
    since = max([this.since or now, *(run.started_at for run in runs)])
    seconds = min(quiet or MERGE_SECONDS, longest)
    if not quiet or _is_dealt_with(change, runs):
        if (is_indexed or merging.merge(this.space)) and revision.release(this.space, change):
            return
        since = now
    elif all(run.finished for run in runs):
        due = min(quiet_from, since + longest)
        if now < due:
            seconds = math.ceil(due - now)
        else:
            requests.begin(this.space)
    watcher.schedule(Check(this.space, secrets.token_hex(8), this.name, min(seconds, MERGE_SECONDS), since, merged))


def _is_dealt_with(change: Change, runs: list[Run]) -> bool:
    published = records.published(runs)
    # A run that cannot even start is tried until the check itself fails, which raises the alarm.
    failed = [
        run for run in runs if run.cause not in (None, records.NEVER_STARTED) and run.started_at > change.time + 1
    ]
    return len(failed) >= _ATTEMPTS or (published is not None and published.revision == str(change.revision))
