"""Which items each claim on a slot has written, noted beforehand so that no crash can strand them.

A ledger holds no names and no words, since it may outlive its meeting.
"""

import time

import msgspec

from minutewise.service.storage import table
from minutewise.service.storage.keys import Slot, fingerprint
from minutewise.service.storage.parts import part_key

# No Lambda runs longer, so an older claim has stopped writing.
_LONGEST_WORK_SECONDS = 900
# Longer than a failed event can wait in the failure queue.
_LEFTOVER_SECONDS = 30 * 86400


class Entry(msgspec.Struct, frozen=True):
    claim: str
    parts: list[int]
    opened: int

    @property
    def expired(self) -> bool:
        return time.time() - self.opened > _LONGEST_WORK_SECONDS


def note(slot: Slot, claim: str, parts: list[int]) -> Entry:
    entry = Entry(claim, parts, int(time.time()))
    table.put(_item(slot, entry))
    return entry


def entries(slot: Slot) -> list[Entry]:
    return [msgspec.json.decode(item["entry"], type=Entry) for item in table.query(_partition(slot))]


def erase(slot: Slot, dead: list[Entry], finished: set[str | None]) -> None:
    """Delete the items of claims that can no longer count.

    A claim outside `finished` may belong to a worker that is still writing. Its entry stays for a while, so that
    if that worker crashes, its retry erases the rest.
    """
    closed = [entry for entry in dead if entry.claim in finished or entry.expired]
    table.delete_all(part_key(slot, entry.claim, number) for entry in dead for number in entry.parts)
    table.delete_all((_partition(slot), entry.claim) for entry in closed)
    expires = {"expires": int(time.time()) + _LEFTOVER_SECONDS}
    table.put_all(_item(slot, entry) | expires for entry in dead if entry not in closed)


def _item(slot: Slot, entry: Entry) -> table.Item:
    return {"pk": _partition(slot), "sk": entry.claim, "entry": table.as_json(entry)}


def _partition(slot: Slot) -> str:
    return f"ledger#{fingerprint(slot.path)}"
