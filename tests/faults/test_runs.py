from threading import Event

import pytest

from minutewise.service.aws import client
from minutewise.service.runs import garbage, pieces, provenance, records, requests, steps
from tests.faults.library import MAIN, TEXTS, unpacked
from tests.faults.machine import try_schedules
from tests.faults.runs_machine import IncrementalRuns, Runs
from tests.faults.world import Fault
from tests.harness import own_json, soon

MINUTES = {
    "minutes/monday/sensor.txt": "The proximity sensor of the smartphone drains the battery.",
    "minutes/tuesday/sensor.txt": "We replaced the proximity sensor, and the smartphone battery lasts.",
    "wednesday.json": own_json((0, "Ana", "The picnic needs sandwiches and a gazebo.")),
}


def test_no_run_is_stuck_half_published_or_keeps_deleted_words():
    try_schedules(Runs, 100)


def test_nor_is_an_incremental_one():
    try_schedules(IncrementalRuns, 30)


def test_the_incremental_schedules_fail_without_taking_out_what_changed(monkeypatch):
    monkeypatch.setattr(pieces, "_up_to_date", lambda stored, _: stored)
    schedule = IncrementalRuns()
    for word in ("zeppelin", "walrus"):
        schedule.change_a_file_at_once("minutes/a/plan.upload", TEXTS[word])
        schedule.start_a_run((None, None), 0, None)
        schedule.world.settle()
    with pytest.raises(AssertionError):
        schedule.teardown()


@pytest.mark.parametrize(
    ("owner", "guard", "stand_in"),
    [
        (records, "observed", lambda run: run),
        (garbage, "_scrub", lambda *_: None),
        (provenance, "gone", lambda _: set()),
    ],
    ids=["asking after executions", "scrubbing results", "hiding deleted sources"],
)
def test_the_schedules_fail_without(monkeypatch, owner, guard, stand_in):
    monkeypatch.setattr(owner, guard, stand_in)
    with pytest.raises(AssertionError):
        try_schedules(Runs, 1000, shrink=False)


def test_a_repeated_publish_does_not_bring_back_what_another_run_scrubbed(world):
    def stored():
        return str([unpacked(key, body) for key, (body, _) in world.cloud.work.items() if "/results/" in key])

    world.cloud.change("minutes/a/plan.txt", TEXTS["zeppelin"])
    world.settle()
    requests.start(MAIN, None, None)
    (slow,) = world.waiting()
    while not any(key.endswith("manifest.json.gz") for key in world.cloud.work):
        world.advance(world.waiting()[-1])
    world.jobs.remove(slow)
    assert "zeppelin" in stored()
    world.cloud.change("minutes/a/plan.txt", None)
    requests.start(MAIN, None, None)
    world.settle()

    world.advance(slow, 0, Fault.CRASH)
    while not slow.dead:
        assert "zeppelin" not in stored()
        world.advance(slow)


def test_on_the_real_state_machine_a_slow_run_does_not_replace_a_newer_one(stack, monkeypatch):
    stack.drop(MINUTES)
    store, held, released = pieces.join, Event(), Event()

    def store_late(*arguments):
        if not held.is_set():
            held.set()
            released.wait(60)
        return store(*arguments)

    monkeypatch.setattr(pieces, "join", store_late)
    slow = stack.call("POST", "/runs").json()["id"]
    assert held.wait(60)
    stack.drop({"minutes/tuesday/sensor.txt": None})
    newer = stack.run()
    released.set()

    assert stack.finished(slow)["status"] == "succeeded"
    related = stack.get("/related")
    assert (related["run"], related["stale"]) == (newer["id"], False)
    assert "tuesday" not in str(stack.get(f"/runs/{slow}"))


def test_on_the_real_state_machine_a_stopped_run_fails_and_the_result_before_it_stays(stack, monkeypatch):
    stack.drop(MINUTES)
    good, held, released = stack.run(), Event(), Event()

    def hang(*_):
        held.set()
        released.wait(60)
        raise steps.RunEndedError

    monkeypatch.setattr(pieces, "join", hang)
    stopped = stack.call("POST", "/runs").json()["id"]
    assert held.wait(60)
    client("stepfunctions").stop_execution(executionArn=stack.execution(stopped)["executionArn"])
    released.set()

    assert soon(lambda: stack.get(f"/runs/{stopped}")["status"] == "failed")
    assert stack.get("/related")["run"] == good["id"]
