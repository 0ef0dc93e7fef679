"""Schedules in which runs overlap, crash and are aborted while files come and go."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from minutewise import limits
from minutewise.service.runs import answers, garbage, planning, records, requests
from tests.faults import library
from tests.faults.library import FILES, MAIN, MEETINGS, TEXTS
from tests.faults.machine import Uploads, faults, picks

STEPS = ["plan", "extract", "eliminate", "cluster", "compare", "publish", "close"]
KINDS = [(None, None), (None, None), (None, "tfidf-cos"), (MEETINGS[:1], None)]

STAYING = {"x": "The proximity sensor works.", "y": "The forklift invoice is late."}
OTHER_SUBJECTS = {"x": "roof choir kiln harbour oven", "y": "tractor violin ferry orchard glacier"}

# A run makes about a hundred calls.
long_stretches = st.integers(0, 110)
has_runs = precondition(lambda self: self.cloud.executions)


class Runs(Uploads):
    change_a_word_list = dismiss_a_problem = reindex = upload_through_the_api = upload_a_large_file = None
    # A step that outlives its run finds the run's files or row gone.
    expected_errors = ("SupersededError", "NotFoundError")

    def __init__(self):
        super().__init__()
        self.world.patch.setattr(planning, "TEXTS_PER_BATCH", 2)
        self.world.patch.setattr(planning, "TEXTS_PER_SHARD", 3)
        self.world.patch.setattr(garbage, "KEPT_RUNS", 3)
        self.newest, self.ended = "", {}

    @rule(kind=st.sampled_from(KINDS), calls=long_stretches, fault=faults)
    def start_a_run(self, kind, calls, fault):
        self.world.advance(self.world.request(lambda: requests.start(MAIN, *kind)), 99)
        self.carry_on(calls, fault)

    @rule(calls=st.integers(0, 4), fault=faults)
    def start_a_run_badly(self, calls, fault):
        self.world.advance(self.world.request(lambda: requests.start(MAIN, None, None)), calls, fault)

    @has_runs
    @rule(calls=long_stretches, fault=faults)
    def carry_on(self, calls, fault):
        """The newest job that can go on is the newest run, or an item of its Map."""
        for _ in range(calls):
            self.work(-1, 1, None)
        self.work(-1, 0, fault)

    @has_runs
    @rule(pick=picks, step=st.sampled_from(STEPS), calls=st.integers(0, 16))
    def break_a_step_for_good(self, pick, step, calls):
        self._execution(pick).doomed[step] = calls

    @has_runs
    @rule(pick=picks)
    def abort(self, pick):
        self._execution(pick).abort()

    @rule(key=st.sampled_from(FILES), body=st.sampled_from([None, *TEXTS.values()]))
    def change_a_file_at_once(self, key, body):
        self.change_a_file(key, body, 99, None)

    @rule(meeting=st.sampled_from(MEETINGS))
    def delete_a_meeting_at_once(self, meeting):
        before = list(self.world.jobs)
        self.delete_through_the_api(meeting, 99, None)
        for job in [job for job in self.world.jobs if job not in before]:
            self.world.advance(job, 99)

    @rule()
    def poll(self):
        requests.recent(MAIN)

    @invariant()
    def a_result_is_whole_and_never_gives_way_to_an_older_one(self):
        if self.cloud.executions:
            runs = records.newest_first("main")
            for run in runs:
                if run.status != records.RUNNING:
                    assert self.ended.setdefault(run.id, run) == run
            answer = answers.archive(MAIN)
            assert (answer.run or "") >= self.newest
            self.newest = answer.run or ""
            if not answer.stale:
                assert len(answer.minutes) == records.published(runs).texts

    def check(self, expected):
        self.world.now += 61
        assert all(requests.status(MAIN, run.id, "").status != "running" for run in records.newest_first("main"))
        if not (answer := answers.archive(MAIN)).stale:
            self.check_related(answer, expected)
        shown = [answer, answers.threads(MAIN), answers.entities(MAIN)]
        self._has_no_deleted_word([shown, [requests.status(MAIN, run.id, "") for run in records.newest_first("main")]])

        meetings, method = self.world.random.choice(KINDS)
        if meetings and not expected.meetings.issuperset(meetings):
            meetings = None
        run = requests.start(MAIN, meetings, method).id
        if fails := self.world.random.random() < 0.3:
            self.cloud.executions[run].doomed[self.world.random.choice(["plan", "eliminate", "publish"])] = 0
        self.world.settle()

        status = requests.status(MAIN, run, "")
        assert status.status == ("failed" if fails else "succeeded"), self.world.errors_besides()
        if not fails:
            self.check_related(status.result, expected, meetings, method)
        assert not [key for key in self.cloud.work if key.startswith("work/")]
        stored = [library.unpacked(key, body) for key, (body, _) in self.cloud.work.items()]
        self._has_no_deleted_word([stored, self.cloud.items()])
        self.check_table()

    def check_related(self, answer, expected, meetings=None, method=None):
        assert library.as_related(answer) == expected.related(meetings, method)

    def _has_no_deleted_word(self, value):
        assert [word for word in library.deleted_words(self.cloud.files) if word in str(value).lower()] == []

    def _execution(self, pick):
        executions = list(self.cloud.executions.values())
        return executions[~pick % len(executions)]


class IncrementalRuns(Runs):
    """The space counts as large, and has meetings that stay, so that most runs update the one before."""

    def __init__(self):
        super().__init__()
        self.world.patch.setattr(limits, "FRESH_RUN_TEXTS", 0)
        self.world.patch.setattr(planning, "TEXTS_PER_PIECE", 3)
        self.world.patch.setattr(planning, "_WHOLE_SHARE", 0)
        for meeting, text in STAYING.items():
            sections = [text, *(f"The {subject} of {meeting}." for subject in OTHER_SUBJECTS[meeting].split())]
            body = "".join(f"# {meeting}{number}\n\n{section}\n\n" for number, section in enumerate(sections))
            self.cloud.change(f"minutes/{meeting}/notes.md", body.encode())
        self.world.settle()
        requests.start(MAIN, None, None)
        self.world.settle()

    def check_related(self, answer, expected, meetings=None, method=None):
        """Scores may differ from the library's. The texts may not, and a relation is between texts that exist."""
        if meetings or method:
            return super().check_related(answer, expected, meetings, method)
        found, fresh = library.as_related(answer), expected.related()
        assert [text for text, _ in found] == [text for text, _ in fresh]
        pairs = {(text, other) for text, related in found for other, _, _ in related}
        assert {other for _, other in pairs} <= {text for text, _ in fresh}
        close = {(text, other) for text, related in fresh for other, score, _ in related if score > 0.8}
        assert {pair for pair in close if pair[0][0] != pair[1][0]} <= pairs
        return None
