from importlib.resources import files

import pytest

from minutewise import parse_transcript
from minutewise.service.queries import meetings
from minutewise.service.storage import ledger, parts, revision, table
from tests.faults.library import MAIN, TEXTS
from tests.faults.machine import Uploads, try_schedules
from tests.faults.world import Fault

SAMPLES = files("minutewise") / "samples/bucket"
KEY = "intervals/a/0.txt"


def test_after_any_faults_every_answer_is_the_librarys():
    try_schedules(Uploads, 150)


def test_the_schedules_fail_without_the_conditional_publish(monkeypatch):
    put, delete = table.put, table.delete
    monkeypatch.setattr(table, "put", lambda item, *_, **__: put(item))
    monkeypatch.setattr(table, "delete", lambda key, *_, **__: delete(key))
    # Without it an answer is wrong, or its items are gone.
    with pytest.raises((AssertionError, parts.SupersededError)):
        try_schedules(Uploads, 1000, shrink=False)


def test_the_schedules_fail_when_a_crashed_workers_items_are_not_erased(monkeypatch):
    erase = ledger.erase

    def erase_finished(slot, dead, finished):
        erase(slot, [entry for entry in dead if entry.claim in finished], finished)

    monkeypatch.setattr(ledger, "erase", erase_finished)
    with pytest.raises(AssertionError):
        try_schedules(Uploads, 1000, shrink=False)


@pytest.mark.parametrize("calls", range(9))
@pytest.mark.parametrize("back", [False, True], ids=["deleted", "uploaded-again"])
def test_a_worker_that_outlives_its_file_and_then_crashes_leaves_nothing(calls, back):
    schedule = Uploads()
    world = schedule.world
    world.cloud.change(KEY, TEXTS["zeppelin"])
    (slow,) = world.jobs
    world.advance(slow, 4)
    world.cloud.change(KEY, None)
    world.advance(world.jobs[-1], 99)
    world.advance(slow, calls, Fault.CRASH)
    if back:
        world.cloud.change(KEY, TEXTS["walrus"])
    world.advance(slow, 99)
    schedule.teardown()


def test_a_live_interval_takes_thirteen_calls(world):
    speech = parse_transcript((SAMPLES / "transcripts/design-review.vtt").read_bytes())
    world.cloud.change(KEY, " ".join(utterance.text for utterance in speech.utterances).encode())
    world.settle()
    assert len(world.calls) <= 13
    assert meetings.keywords(MAIN, "a", 0).intervals[0].keywords


def test_a_repeated_write_does_not_bring_back_an_earlier_revision(world):
    slow = world.request(lambda: revision.advance("main"))
    world.advance(slow, 0, Fault.LOST)
    earlier = revision.current("main")
    revision.advance("main")
    world.settle()
    assert revision.current("main") != earlier


def test_edits_of_a_word_list_in_quick_succession_cost_about_one_reindex(world):
    for number in range(20):
        world.cloud.change(f"m{number}.txt", TEXTS["zeppelin"])
    world.settle()
    world.cloud.events.clear()

    for number in range(5):
        world.cloud.change("ignore.txt", b"word%d" % number)
        world.advance(world.jobs[-1], 99)
        world.advance(world.jobs[-1], 3)
    world.settle()
    # Each file is announced when it is indexed. A reindex that has been overtaken finishes its batch of two.
    assert 20 <= len(world.cloud.events) <= 20 + 4 * 2
