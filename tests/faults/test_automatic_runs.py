import pytest
from hypothesis import strategies as st
from hypothesis.stateful import rule

from minutewise.errors import InputError
from minutewise.service.runs import answers, records, requests, texts
from minutewise.service.storage import revision, unindexed
from tests.faults import library
from tests.faults.dynamodb import RefusedError
from tests.faults.library import MAIN, TEXTS
from tests.faults.machine import Uploads, faults, try_schedules
from tests.harness import Stack, soon

QUIET, LONGEST = 300, 3600
SPEECH = TEXTS["zeppelin"]


def watch(world):
    world.patch.setenv("MINUTEWISE_QUIET_SECONDS", str(QUIET))
    world.patch.setenv("MINUTEWISE_LONGEST_DELAY_SECONDS", str(LONGEST))
    return world


@pytest.fixture
def watched(world):
    return watch(world)


def statuses():
    return [run.status for run in reversed(records.newest_first("main"))]


def test_a_burst_gives_one_run_once_it_is_quiet_and_then_nothing_is_left_running(watched):
    for number in range(8):
        watched.cloud.change(f"minutes/a/{number}.txt", SPEECH)
        watched.fall_quiet(100)
    watched.fall_quiet(QUIET - 101)
    assert statuses() == []

    watched.fall_quiet(3)
    assert statuses() == ["succeeded"]
    assert (len(answers.archive(MAIN).minutes), answers.archive(MAIN).stale) == (8, False)
    watched.fall_quiet()
    assert statuses() == ["succeeded"]
    assert {check.status for check in watched.cloud.checks.values()} == {"SUCCEEDED"}


def test_files_that_land_together_start_one_execution_between_them(watched):
    for number in range(8):
        watched.cloud.change(f"minutes/a/{number}.txt", SPEECH)
    for job in watched.waiting():
        watched.advance(job, 99)
    assert len(watched.cloud.checks) == 1


def test_a_stack_that_is_never_quiet_has_a_run_after_each_longest_delay(watched):
    began = watched.now
    for number in range(125):
        watched.cloud.change("intervals/live/0.txt", SPEECH + b"." * number)
        watched.fall_quiet(60)
    delays = [run.started_at - began for run in reversed(records.newest_first("main"))]
    assert delays == pytest.approx([LONGEST, 2 * LONGEST], abs=2)


def test_a_change_during_a_run_gives_one_more(watched):
    def change_meanwhile(*meeting):
        found = of_meeting(*meeting)
        if "minutes/b/late.txt" not in watched.cloud.files:
            watched.cloud.change("minutes/b/late.txt", SPEECH)
        return found

    of_meeting = texts.of_meeting
    watched.patch.setattr(texts, "of_meeting", change_meanwhile)
    watched.cloud.change("minutes/a/early.txt", SPEECH)
    watched.fall_quiet()

    assert [run.texts for run in reversed(records.newest_first("main"))] == [1, 2]
    assert not answers.archive(MAIN).stale


@pytest.mark.parametrize(("method", "runs"), [(None, 1), ("cos", 2)])
def test_only_a_default_run_that_was_asked_for_makes_the_automatic_one_needless(watched, method, runs):
    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.settle()
    requests.start(MAIN, None, method)
    watched.fall_quiet()
    assert statuses() == ["succeeded"] * runs


def test_automatic_runs_do_not_push_out_one_that_was_asked_for(watched):
    asked = requests.start(MAIN, None, "cos").id
    for number in range(12):
        watched.cloud.change(f"minutes/a/{number}.txt", SPEECH)
        watched.fall_quiet()
    assert requests.status(MAIN, asked, "").status == "succeeded"
    assert len(requests.recent(MAIN).runs) == 11


def test_an_archive_past_the_limit_fails_twice_with_the_cause_and_is_then_left_alone(watched):
    def refuse(*_):
        raise InputError("Too many.")

    watched.patch.setattr(texts, "check_size", refuse)
    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.fall_quiet()
    assert [run.cause.startswith("Too many.") for run in records.newest_first("main")] == [True, True]


def test_after_a_look_is_aborted_a_later_change_starts_watching_again(watched):
    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.settle()
    for look in watched.cloud.checks.values():
        look.abort()
    watched.fall_quiet()
    assert statuses() == []

    watched.cloud.change("minutes/b/plan.txt", SPEECH)
    watched.fall_quiet()
    assert statuses() == ["succeeded"]


def test_a_run_that_was_asked_for_puts_off_the_longest_delay(watched):
    for number in range(100):
        watched.cloud.change("intervals/live/0.txt", SPEECH + b"." * number)
        watched.fall_quiet(60)
        if number == 50:
            requests.start(MAIN, None, None)
    assert statuses() == ["succeeded"]


def test_a_workflow_that_cannot_be_started_fails_the_look_and_so_raises_its_alarm(watched):
    def refuse_runs(request):
        if "watcher" not in request["stateMachineArn"]:
            raise RefusedError("AccessDeniedException")
        return start(request)

    start = watched.cloud.start_execution
    watched.patch.setattr(watched.cloud, "start_execution", refuse_runs)
    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.fall_quiet()
    assert [look.status for look in watched.cloud.checks.values()][-1] == "FAILED"
    assert {run.cause for run in records.newest_first("main")} == {records.NEVER_STARTED}


def test_a_key_that_fits_no_rule_starts_nothing(watched):
    watched.cloud.change("README", SPEECH)
    watched.fall_quiet()
    assert (watched.cloud.checks, statuses()) == ({}, [])


def test_a_list_stays_with_its_run_when_another_is_published_between_its_pages(watched):
    watched.patch.setattr(answers, "PER_PAGE", 2)
    for name in "bcd":
        watched.cloud.change(f"minutes/{name}/plan.txt", SPEECH)
    watched.fall_quiet()
    first = answers.archive(MAIN)
    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.fall_quiet()

    second = answers.archive(MAIN, first.next)
    assert [minute.meeting for minute in first.minutes + second.minutes] == ["b", "c", "d"]
    assert (second.run, second.stale, answers.archive(MAIN).stale) == (first.run, True, False)
    records.forget([records.get("main", first.run)])
    with pytest.raises(InputError, match="start again"):
        answers.archive(MAIN, first.next)


def test_a_deleted_meetings_words_leave_the_working_bucket_unasked(watched):
    def stored():
        return str([library.unpacked(key, body) for key, (body, _) in watched.cloud.work.items()])

    watched.cloud.change("minutes/a/plan.txt", SPEECH)
    watched.fall_quiet()
    assert "zeppelin" in stored()
    watched.cloud.change("minutes/a/plan.txt", None)
    watched.fall_quiet()
    assert "zeppelin" not in stored()


class Unasked(Uploads):
    """Nobody asks for a run, and the result must catch up all the same."""

    expected_errors = ("SupersededError", "NotFoundError")

    def __init__(self):
        super().__init__()
        watch(self.world)

    @rule(seconds=st.sampled_from([QUIET + 2, 2 * QUIET + 2]), calls=st.integers(0, 6), fault=faults)
    def catch_a_check_halfway(self, seconds, calls, fault):
        self.world.fall_quiet(seconds)
        self.world.now += QUIET + 2
        self.work(0, calls, fault)

    def check(self, expected):
        self.world.fall_quiet()
        assert "RUNNING" not in {look.status for look in self.cloud.checks.values()}
        assert not unindexed.of_space("main")
        self.check_search(MAIN, expected)
        if revision.current("main"):
            answer = answers.archive(MAIN)
            assert not answer.stale, statuses()
            assert library.as_related(answer) == expected.related()


def test_whatever_goes_wrong_the_result_catches_up():
    try_schedules(Unasked, 60)


def test_a_change_just_before_the_last_check_lets_go_is_not_missed(watched):
    def change_first(space, seen):
        if "minutes/b/late.txt" not in watched.cloud.files:
            watched.cloud.change("minutes/b/late.txt", SPEECH)
            watched.wait_until(lambda: revision.current("main") != str(seen.revision))
        return release(space, seen)

    release = revision.release
    watched.patch.setattr(revision, "release", change_first)
    watched.cloud.change("minutes/a/early.txt", SPEECH)
    watched.fall_quiet()
    assert [run.texts for run in reversed(records.newest_first("main"))] == [1, 2]


def test_on_the_real_state_machines_a_burst_is_related_unasked(tmp_path):
    with Stack(tmp_path, parameters={"QuietSeconds": "2"}) as stack:
        soon(lambda: not stack.get("/runs")["stale"])
        stack.drop({f"minutes/{day}/plan.txt": SPEECH for day in ("monday", "tuesday")})
        soon(lambda: not stack.get("/runs")["stale"] and not stack.is_watched())

        # The first was over the empty folder.
        assert [run["texts"] for run in stack.get("/runs")["runs"]] == [2, 0]
        (minute,) = stack.get("/meetings/monday/related")["minutes"]
        assert [other["meeting"] for other in minute["related"]] == ["tuesday"]
