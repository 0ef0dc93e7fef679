"""A merge is stopped before each of its calls in turn, while something else happens. The schedules draw merges too."""

from itertools import count

import pytest

from minutewise.service.changes import deletion
from minutewise.service.index import merging, stored
from minutewise.service.storage import parts, table, unindexed
from tests.faults.library import MAIN, TEXTS, Library
from tests.faults.machine import Uploads
from tests.faults.world import Fault


def overwrite(schedule):
    schedule.cloud.change("a.json", TEXTS["quiche"])


def delete(schedule):
    schedule.world.request(lambda: deletion.delete_meeting(MAIN, "a"))


def finish_all_but(world, slow):
    while jobs := [job for job in world.waiting() if job is not slow]:
        world.advance(jobs[0], 99)


def interrupt_at_every_call(change, fault, rival):
    for calls in count():
        schedule = Uploads()
        world = schedule.world
        try:
            world.cloud.change("minutes/ab/notes.md", TEXTS["bassoon"])
            world.cloud.change("a.json", TEXTS["zeppelin"])
            world.settle()
            merging.merge("main")
            world.cloud.change("a.json", TEXTS["walrus"])
            world.settle()

            slow = world.request(lambda: merging.merge("main"))
            world.advance(slow, calls)
            if slow.dead:
                return
            change(schedule)
            finish_all_but(world, slow)
            if rival:
                merging.merge("main")
            world.advance(slow, 0, fault)
            world.settle()

            schedule.check_search(MAIN, Library(world.cloud.files))
            schedule.check_merged(MAIN, Library(world.cloud.files))
        finally:
            world.close()


@pytest.mark.parametrize(
    ("change", "fault", "rival"), [(overwrite, Fault.LOST, False), (overwrite, None, True), (delete, Fault.CRASH, True)]
)
def test_a_merge_that_is_overtaken_loses_no_change_and_keeps_nothing_deleted(change, fault, rival):
    interrupt_at_every_call(change, fault, rival)


def test_they_fail_when_a_mark_is_cleared_though_its_meeting_has_changed_again(monkeypatch):
    monkeypatch.setattr(unindexed, "clear", lambda space, seen: table.delete((f"unindexed#{space}", seen.key)))
    with pytest.raises(AssertionError):
        interrupt_at_every_call(overwrite, None, False)


def test_they_fail_when_the_manifest_is_replaced_without_a_condition(monkeypatch):
    put = stored._put
    monkeypatch.setattr(stored, "_put", lambda space, file, data, **_: put(space, file, data))
    with pytest.raises((AssertionError, parts.SupersededError)):
        interrupt_at_every_call(overwrite, None, True)
