"""Schedules of changes and faults, each ending in a check of the promise."""

import os
import sys

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from minutewise.filters import Filters
from minutewise.service.changes import deletion, staging, uploads
from minutewise.service.index import merging
from minutewise.service.index.stored import read_manifest
from minutewise.service.ingest import reindex
from minutewise.service.queries import files as stored
from minutewise.service.queries import listing, meetings
from minutewise.service.queries.search import search
from minutewise.service.runs import answers, requests
from minutewise.service.storage import keys, unindexed
from tests.faults import library
from tests.faults.intent import Intent, check_nothing_is_hidden
from tests.faults.library import BODIES, FILES, MAIN, MEETINGS, OTHER, QUERIES, TEXTS, WORD_LISTS, Library
from tests.faults.world import Fault, World

UPLOADS = [{"meeting": "a"}, {"meeting": "a", "interval": 0}, {"meeting": "ab", "minute": "plan"}]

picks, calls = st.integers(0, 7), st.integers(0, 12)
replacing = st.sampled_from([None, False, True])
faults = st.sampled_from([None, *Fault])


def try_schedules(machine, count, shrink=True):
    """SCHEDULES in the environment sets the count."""
    options = settings(
        max_examples=int(os.environ.get("SCHEDULES", count)),
        stateful_step_count=14,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate, Phase.shrink][: 1 + shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=options)


class Uploads(RuleBasedStateMachine):
    """Each rule that starts something also lets it make some calls, which leaves many things half done at once."""

    expected_errors = ()

    def __init__(self):
        super().__init__()
        self.world = World()
        self.cloud, self.last_key = self.world.cloud, FILES[0]
        self.intent = Intent(self.world)

    @initialize(seed=st.integers(0, 2**32), files=st.dictionaries(st.sampled_from(FILES), st.sampled_from(list(TEXTS))))
    def fill(self, seed, files):
        self.world.random.seed(seed)
        for key, word in list(files.items())[:4]:
            self.cloud.change(key, TEXTS[word])
            self.last_key = key
        self.world.settle()

    @rule(key=st.sampled_from(FILES), body=st.sampled_from([*BODIES, None]), calls=calls, fault=faults)
    def change_a_file(self, key, body, calls, fault):
        self.last_key = key
        self.cloud.change(key, body)
        self.work(-1, calls, fault)

    @rule(body=st.sampled_from([None, *BODIES, None]), calls=calls, fault=faults)
    def change_it_again(self, body, calls, fault):
        self.change_a_file(self.last_key, body, calls, fault)

    @rule(name=st.sampled_from([keys.GLOSSARY, keys.IGNORE]), body=st.sampled_from([*WORD_LISTS, None]), calls=calls)
    def change_a_word_list(self, name, body, calls):
        self.cloud.change(name, body)
        self.work(-1, calls, None)

    @rule(place=st.sampled_from(UPLOADS), body=st.sampled_from(BODIES), replace=replacing, calls=calls, fault=faults)
    def upload_through_the_api(self, place, body, replace, calls, fault):
        upload = uploads.Upload(**place, replace=replace)
        self.last_key = keys.key_of(upload.slot("main"))
        job = self.world.request(lambda: self.intent.acknowledge(uploads.store(MAIN, upload, body).key, body))
        self.intent.allow_upload(self.last_key, body, replace)
        self.world.advance(job, calls, fault)

    @rule(place=st.sampled_from(UPLOADS), body=st.sampled_from(BODIES[:-1]), replace=replacing, calls=calls)
    def upload_a_large_file(self, place, body, replace, calls):
        def send():
            permit = staging.begin(MAIN, staging.LargeUpload(**place, replace=replace, size=len(body)))
            self.intent.allow_upload(permit.key, body, replace)
            self.cloud.change(f"{keys.STAGED}{permit.id}{keys.UPLOAD}", body)

        self.world.advance(self.world.request(send), 99)
        self.work(-1, calls, None)

    @rule(meeting=st.sampled_from(MEETINGS), calls=calls, fault=faults)
    def delete_through_the_api(self, meeting, calls, fault):
        job = self.world.request(lambda: deletion.delete_meeting(MAIN, meeting))
        self.intent.allow_deletion(job, "main", meeting)
        self.world.advance(job, 2 * calls, fault)

    @rule(calls=calls)
    def dismiss_a_problem(self, calls):
        key = self.last_key
        self.world.advance(self.world.request(lambda: deletion.dismiss_problem(MAIN, key)), calls)

    @precondition(lambda self: self.world.delivered)
    @rule(pick=picks, calls=calls, fault=faults)
    def repeat_an_event(self, pick, calls, fault):
        self.world.advance(self.world.notify(self.world.delivered[~pick % len(self.world.delivered)]), calls, fault)

    @rule(pick=picks, calls=calls, fault=faults)
    def work(self, pick, calls, fault):
        if jobs := self.world.waiting():
            self.world.advance(jobs[pick % len(jobs)], calls, fault)

    @rule(pick=picks, calls=calls)
    def exhaust_the_retries(self, pick, calls):
        if jobs := self.world.waiting():
            for _ in range(3):
                self.world.advance(jobs[pick % len(jobs)], calls, Fault.CRASH)

    @rule(seconds=st.sampled_from([1, 1, 1000]))
    def let_time_pass(self, seconds):
        self.world.now += seconds

    @rule(calls=st.integers(0, 40), fault=faults)
    def merge_the_index(self, calls, fault):
        self.world.advance(self.world.request(lambda: merging.merge(MAIN.space)), calls, fault)

    @rule()
    def reindex(self):
        reindex.start()

    def teardown(self):
        try:
            if not sys.exception():
                self.world.settle(faults=3)
                self.intent.check()
                self.check(Library(self.cloud.files))
                assert not (errors := self.world.errors_besides(*self.expected_errors)), errors
        finally:
            self.world.close()

    def check(self, expected):
        self.check_answers(MAIN, expected)
        self.check_answers(OTHER, Library(self.cloud.files, "other"))
        self.check_merged(MAIN, expected)
        self.check_merged(OTHER, Library(self.cloud.files, "other"))
        self.check_table()
        self.check_related(expected)

    def check_answers(self, scope, expected):
        for order in ("id", "date"):
            listed = listing.list_meetings(scope, Filters(), order, "", 100)
            assert ({meeting.id for meeting in listed.meetings}, listed.indexing) == (expected.meetings, False)
        dismissed = {
            key for key in expected.problems if keys.dismissal_key(key, self.cloud.etag(key)) in self.cloud.files
        }
        problems = {problem.key for problem in stored.problems(scope, "", 100).problems}
        assert expected.problems - dismissed <= problems <= expected.problems
        for meeting in expected.meetings:
            # The service also lists a live interval in which nothing was said.
            spoken = [interval for interval in meetings.keywords(scope, meeting, 0).intervals if interval.keywords]
            assert library.as_json(spoken) == expected.keywords(meeting)
        self.check_search(scope, expected)
        check_nothing_is_hidden(scope, self.cloud.files, expected.problems)

    def check_search(self, scope, expected):
        dates = {
            meeting.id: meeting.held_at for meeting in listing.list_meetings(scope, Filters(), "id", "", 100).meetings
        }
        found = [library.as_hits(search([scope], query, Filters(), limit=100).hits) for query in QUERIES]
        assert found == expected.hits(QUERIES, dates)

    def check_merged(self, scope, expected):
        """One more merge leaves the same answers, no mark, and segments that hold only what the bucket does."""
        assert merging.merge(scope.space)
        self.check_search(scope, expected)
        assert not unindexed.of_space(scope.space)
        prefix, (manifest, _) = f"index/{scope.space}/", read_manifest(scope.space)
        files = {
            key: library.unpacked(key, body) for key, (body, _) in self.cloud.work.items() if key.startswith(prefix)
        }
        assert files.keys() - {f"{prefix}manifest.json"} == {prefix + entry.file for entry in manifest.segments}
        assert {meeting for entry in manifest.segments for meeting in entry.meetings} <= expected.meetings
        assert not [word for word in library.deleted_words(self.cloud.files) if word in "".join(files.values())]

    def check_related(self, expected):
        run = requests.start(MAIN, None, None).id
        self.world.settle()
        assert requests.status(MAIN, run, "").cause is None, self.world.errors_besides()
        answer = answers.archive(MAIN)
        assert (answer.run, answer.stale) == (run, False)
        assert library.as_related(answer) == expected.related()

    def check_table(self):
        """Each item is the row of files that exist, or belongs to such a row's claim, or is a note that will expire."""
        items = self.cloud.items()
        rows = [item for item in items if "file_keys" in item]
        assert sorted(key for row in rows for key in row["file_keys"]) == sorted(
            filter(keys.is_indexed, self.cloud.files)
        )
        assert all(row["claim"] == row.get("published") for row in rows)
        assert not any(map(keys.is_staged, self.cloud.files))
        claims = {row["claim"] for row in rows}
        for item in items:
            match item["pk"].partition("#")[0]:
                case "ledger":
                    assert (item["sk"] in claims) != ("expires" in item)
                case "meetings":
                    assert "record_json" in item
                case kind if kind not in ("runs", "revision", "unindexed"):
                    assert item["claim"] in claims
