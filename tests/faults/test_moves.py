"""Schedules in which meetings are also dated, moved between spaces and deleted by retention."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import rule

from minutewise.filters import Filters
from minutewise.service import events
from minutewise.service.changes import deletion, moving, retention
from minutewise.service.queries import listing
from minutewise.service.storage import bucket, keys
from tests.faults.library import MAIN, MEETINGS, OTHER, TEXTS, UNREADABLE
from tests.faults.machine import Uploads, faults, try_schedules

LONG_AGO, LATELY = "2020-01-06", "2027-01-10"
scopes, names, stretches = st.sampled_from([MAIN, MAIN, OTHER]), st.sampled_from(MEETINGS[:2]), st.integers(0, 60)


class Moves(Uploads):
    change_a_word_list = dismiss_a_problem = upload_a_large_file = None

    def __init__(self):
        super().__init__()
        self.dated_long_ago = False

    @rule(scope=scopes, meeting=names, held_at=st.sampled_from([LONG_AGO, LATELY]), calls=stretches, fault=faults)
    def date(self, scope, meeting, held_at, calls, fault):
        self.dated_long_ago |= held_at == LONG_AGO
        job = self.world.request(lambda: moving.change_meeting(scope, meeting, moving.Change(held_at)))
        self.world.advance(job, calls, fault)

    @rule(scope=scopes, meeting=names, to=scopes, name=names, calls=stretches, fault=faults)
    def move(self, scope, meeting, to, name, calls, fault):
        job = self.world.request(lambda: moving.change_meeting(scope, meeting, moving.Change(None, name, to.space)))
        self.intent.allow_move(job)
        self.world.advance(job, calls, fault)

    @rule(scope=scopes, calls=stretches, fault=faults)
    def expire(self, scope, calls, fault):
        job = self.world.request(lambda: list(retention.expire(scope, 365, lambda: True)))
        for meeting in MEETINGS[:2] if self.dated_long_ago else ():
            self.intent.allow_deletion(job, scope.space, meeting)
        self.world.advance(job, calls, fault)

    def check(self, expected):
        super().check(expected)
        for scope in (MAIN, OTHER):
            before = self._dates(scope)
            for meeting, (held_at, source) in before.items():
                given = self.cloud.files.get(f"{keys.dates_prefix(scope.space, meeting)}given.txt")
                assert (held_at, source) == (given[0].decode(), "given") if given else source == "upload"
            self._rebuild_from_nothing()
            assert self._dates(scope) == before

            self.expire(scope, 0, None)
            self.world.settle()
            assert {name for name, (held_at, _) in before.items() if held_at != LONG_AGO} <= self._dates(scope).keys()
            assert LONG_AGO not in [held_at for held_at, _ in self._dates(scope).values()]

    def _dates(self, scope):
        found = listing.list_meetings(scope, Filters(), "date", "", 100).meetings
        return {meeting.id: (meeting.held_at, meeting.held_at_source) for meeting in found}

    def _rebuild_from_nothing(self):
        self.cloud.empty_table()
        self.reindex()
        self.world.settle()


def test_dates_moves_and_retention_lose_nothing():
    try_schedules(Moves, 50)


def test_the_schedules_notice_a_loose_namesake_that_a_deletion_takes(monkeypatch):
    monkeypatch.setattr(keys, "is_loose", lambda key: key.endswith(".py"))
    schedule = Uploads()
    schedule.fill(0, {"transcripts/a.upload": "walrus"})
    schedule.change_a_file("a.json", UNREADABLE, 99, None)
    schedule.delete_through_the_api("a", 99, None)
    with pytest.raises(AssertionError, match=r"a\.json was deleted unasked"):
        schedule.teardown()


def test_the_schedules_notice_an_upload_that_replaces_unasked(monkeypatch):
    monkeypatch.setattr(bucket, "write_over", lambda key, data, etag: bucket.write(key, data) or True)
    schedule = Uploads()
    schedule.fill(0, {"transcripts/a.upload": "walrus"})
    schedule.upload_through_the_api({"meeting": "a"}, TEXTS["quiche"], False, 99, None)
    with pytest.raises(AssertionError, match="overwritten unasked"):
        schedule.teardown()


def test_a_file_that_changes_during_a_move_is_not_deleted(world):
    world.cloud.change("transcripts/a.txt", TEXTS["zeppelin"])
    world.settle()
    job = world.request(lambda: moving.change_meeting(MAIN, "a", moving.Change(name="b")))
    while "transcripts/b.txt" not in world.cloud.files:
        world.advance(job)
    world.cloud.change("transcripts/a.txt", TEXTS["walrus"])
    world.settle()

    assert [world.cloud.files[f"transcripts/{name}.txt"][0] for name in "ab"] == [TEXTS["walrus"], TEXTS["zeppelin"]]


def test_a_deletion_is_announced_although_a_namesake_takes_its_place(world, monkeypatch):
    announced = []
    monkeypatch.setattr(events, "meeting_deleted", lambda *meeting: announced.append(meeting))
    world.cloud.change("a.txt", TEXTS["walrus"])
    world.cloud.change("transcripts/a.upload", TEXTS["zeppelin"])
    world.settle()
    world.advance(world.request(lambda: deletion.delete_meeting(MAIN, "a")), 99)
    world.settle()

    assert (announced, "a.txt" in world.cloud.files) == ([("main", "a")], True)


def test_an_agenda_that_is_half_indexed_is_not_deleted_with_the_live_meeting(world):
    world.cloud.change("intervals/a/0.txt", TEXTS["zeppelin"])
    world.settle()
    world.cloud.change("a.md", b"Agenda: lunch.")
    (worker,) = world.waiting()
    while not any("a.md" in item.get("content", "") for item in world.cloud.items()):
        world.advance(worker)

    assert deletion.delete_meeting(MAIN, "a").kept == ["a.md"]
    assert "a.md" in world.cloud.files
