from minutewise.local import emulator
from minutewise.service.aws import client
from minutewise.service.ingest import reindex as walker
from minutewise.service.storage import bucket, table

FILES = {f"intervals/live/{n}.txt": f"The tractor engine leaks oil in field {n}." for n in range(3)}


def reindex(stack):
    assert stack.call("POST", "/reindex").status_code == 202
    stack.wait_until_indexed()


def test_an_event_that_exhausts_its_retries_waits_to_be_replayed(stack, monkeypatch):
    with monkeypatch.context() as outage:
        outage.setattr(bucket, "read", lambda key: 1 / 0)
        stack.drop({"board.txt": "The violin bridge cracked."})
    assert stack.get("/failures") == {"failures": 1}
    assert stack.get("/meetings")["meetings"] == []

    assert stack.call("POST", "/failures/retry").json() == {"replayed": 1, "more": False}
    stack.wait_until_indexed()
    assert "violin" in stack.keywords("board")[0]
    assert stack.get("/failures") == {"failures": 0}


def test_reindex_rebuilds_an_emptied_table_with_the_word_lists(stack):
    stack.drop(FILES | {"ignore.txt": "tractor"})
    before = stack.get("/meetings/live/keywords")
    table.delete_all((item["pk"]["S"], item["sk"]["S"]) for item in stack.items())

    reindex(stack)
    assert stack.get("/meetings/live/keywords") == before
    assert "tractor" not in stack.keywords("live")[0]


def test_reindex_sweeps_missed_deletions_and_leftovers(stack, monkeypatch):
    stack.drop(FILES)
    with monkeypatch.context() as lost_events:
        lost_events.setitem(emulator.functions, stack.deployment.functions["IngestFunction"].name, None)
        client("s3").delete_object(Bucket=stack.bucket, Key="intervals/live/1.txt")
    table.put({"pk": "meeting#old", "sk": "x", "slot": "old/transcript/", "claim": "dead", "text": "zeppelin"})
    assert set(stack.keywords("live")) == {0, 1, 2}

    reindex(stack)
    assert set(stack.keywords("live")) == {0, 2}
    assert "zeppelin" not in str(stack.items())


def test_a_walk_that_runs_out_of_time_is_carried_on_by_the_next(stack, monkeypatch):
    stack.drop(FILES)
    table.delete_all((item["pk"]["S"], item["sk"]["S"]) for item in stack.items())
    steps, walk = [], walker.walk
    monkeypatch.setattr("reindex.walk", lambda step, _: (steps.append(step), walk(step, lambda: False)))

    reindex(stack)
    assert [step.key for step in steps] == ["", *list(FILES)[1:]]
    assert set(stack.keywords("live")) == {0, 1, 2}


def test_files_that_are_copied_in_queue_and_live_speech_does_not(stack, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(stack.runtime, "_poll_backlog", lambda: None)
        stack.call("PUT", "/meetings/sent/transcript", data="The violin bridge cracked.")
        stack.drop(FILES | {"copied.txt": "The kiln is hot.", "minutes/copied/notes.md": "The glaze cracked."})
        assert [meeting["id"] for meeting in stack.get("/meetings")["meetings"]] == ["live", "sent"]
        assert stack.get("/status")["indexing"] == 2
        assert stack.get("/search", q="kiln")["indexing"] and not stack.get("/meetings", space="other")["indexing"]

    stack.drop({"intervals/live/3.txt": "The gasket came."})
    assert not stack.get("/meetings")["indexing"]
    assert (stack.get("/status")["indexing"], stack.get("/meetings/copied")["minutes"]) == (0, ["notes"])


def test_a_message_that_the_backlog_gave_up_on_is_replayed(stack, monkeypatch):
    failures = stack.deployment.environment["MINUTEWISE_FAILURES"]
    with monkeypatch.context() as redriven:
        redriven.setenv("MINUTEWISE_BACKLOG", failures)
        stack.drop({"copied.txt": "The kiln is hot."})

    assert stack.call("POST", "/failures/retry").json() == {"replayed": 1, "more": False}
    stack.wait_until_indexed()
    assert "kiln" in stack.keywords("copied")[0]


def test_a_walk_over_the_bucket_jumps_over_the_audit_log(stack):
    around = [".minutewise/access/x", ".minutewise/dates/a/given.txt", "a.txt"]
    stack.drop(dict.fromkeys([*around, *(f".minutewise/audit/main/{n}.json" for n in range(9))], "2024-03-05"))
    listed, events = [], client("s3").meta.events
    handlers = {
        "before-parameter-build.s3.ListObjectsV2": lambda params, **_: params.update(MaxKeys=3),
        "after-call.s3.ListObjectsV2": lambda **_: listed.append("page"),
    }
    for event, handler in handlers.items():
        events.register(event, handler)
    try:
        assert ([file.key for file in bucket.files()], len(listed)) == (around, 2)
    finally:
        for event, handler in handlers.items():
            events.unregister(event, handler)
