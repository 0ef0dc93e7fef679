"""On the local stack: what is deleted is gone from everywhere, and errors repeat nothing that was said."""

import io
import logging

import pytest

from minutewise import InputError, minutes
from minutewise.service import telemetry
from minutewise.service.aws import client, resource
from minutewise.service.ingest import reading
from minutewise.service.queries import meetings
from tests.access.routes import every_answer
from tests.faults.library import unpacked
from tests.harness import own_json

KEPT = {
    "minutes/monday/phone.txt": "The proximity censor on the smart phone drains the lithium battery.",
    "tuesday.json": own_json((0, "Ana", "The lithium battery of the smart phone feeds the proximity censor.")),
    "minutes/friday/picnic.txt": "The picnic needs sandwiches and a gazebo.",
}
# Its spellings of what the others also speak of find their way into the others' explanations.
DELETED = {
    "minutes/zanzibar/walrus.txt": "The proximity sensor on the smartphone drains the lithium battery.",
    "intervals/zanzibar/0.json": own_json((0, "Quentin", "The zeppelin carries a smartphone.")),
    "transcripts/zanzibar.json": own_json((0, "Quentin", "The bassoon has a proximity sensor.")),
    "intervals/zanzibar/1.txt": b"\x89PNG\r\n\x1a\n\x00\x00",
}
WORDS = {"zanzibar", "walrus", "sensor", "smartphone", "quentin", "zeppelin", "bassoon"}
MEETINGS = ["monday", "tuesday", "zanzibar"]


def words_in(value):
    return {word for word in WORDS if word in str(value).lower()}


def stored(stack):
    s3 = client("s3")
    keys = [entry["Key"] for entry in s3.list_objects_v2(Bucket=stack.work_bucket)["Contents"]]
    work = {key: unpacked(key, s3.get_object(Bucket=stack.work_bucket, Key=key)["Body"].read()) for key in keys}
    on_disk = [
        (path.name, path.is_file() and path.read_bytes())
        for path in stack.folder.rglob("*")
        if "audit" not in path.parts
    ]
    return {"table": stack.items(), "working bucket": work, "folder": on_disk}


def refuse(*_):
    raise InputError("This run is made to fail.")


@pytest.mark.parametrize(
    ("through", "next_run"),
    [("api", {}), ("bucket", {"meetings": ["friday"]}), ("bucket", {"method": "tfidf-cos"}), ("api", None)],
    ids=["default", "partial", "another method", "failed"],
)
def test_no_word_of_a_deleted_meeting_is_shown_or_outlasts_the_next_run(stack, monkeypatch, through, next_run):
    stack.drop(KEPT | DELETED)
    stack.run()
    assert words_in(stack.get("/meetings/monday/related")) >= {"zanzibar", "walrus", "smartphone"}
    assert words_in(stored(stack)) == WORDS

    if through == "bucket":
        stack.drop(dict.fromkeys(DELETED))
    with monkeypatch.context() as held:
        # The API hides the meeting itself, so its answers are clean even before the bucket's events arrive.
        late = []
        held.setattr(stack.runtime._queue, "put", late.append)
        assert through == "bucket" or stack.call("DELETE", "/meetings/zanzibar").ok
        answers = every_answer(stack, MEETINGS, "smartphone")
    # It keeps the meeting's id on purpose.
    assert words_in(answers.pop("/audit")) <= {"zanzibar"}
    assert {path: words for path, text in answers.items() if (words := words_in(text))} == {}
    for event in late:
        stack.runtime._queue.put(event)
    stack.wait_until_indexed()

    if next_run is None:
        monkeypatch.setattr(minutes, "cluster", refuse)
    assert stack.run(**next_run or {})["status"] == ("failed" if next_run is None else "succeeded")
    assert {place: words for place, value in stored(stack).items() if (words := words_in(value))} == {}


def test_logs_failures_and_histories_hold_no_speech_and_no_token(stack, monkeypatch, capfd, caplog):
    said = "The zeppelin carries a bassoon."
    log = logging.StreamHandler(io.StringIO())
    log.setFormatter(telemetry.logger.registered_formatter)
    monkeypatch.setattr(logging.getLogger("minutewise"), "handlers", [log])
    caplog.set_level(logging.INFO, "minutewise")
    monkeypatch.setattr("minutewise.local.runtime._RETRY_SECONDS", 0)

    def break_for(times, owner, name):
        real, left = getattr(owner, name), iter(range(times))

        def broken(*arguments):
            if next(left, None) is None:
                return real(*arguments)
            raise KeyError(said + stack.token) from ValueError(said)

        monkeypatch.setattr(owner, name, broken)

    stack.drop({"monday.txt": said, "minutes/tuesday/a.txt": said, "broken.json": '{"' + said})
    break_for(3, reading, "read")
    stack.drop({"wednesday.txt": said})
    break_for(1, minutes, "cluster")
    run = stack.run(meetings=["monday", "tuesday"])
    break_for(1, meetings, "summary")
    answer = stack.call("GET", "/meetings/monday")
    stack.get("/search", q="zeppelin")

    (failure,) = client("sqs").receive_message(QueueUrl=resource("FAILURES"), MaxNumberOfMessages=10)["Messages"]
    history = client("stepfunctions").get_execution_history(executionArn=stack.execution(run["id"])["executionArn"])
    for written in map(str, (log.stream.getvalue(), failure, history, answer.text)):
        assert "KeyError" in written
        assert not words_in(written) and stack.token not in written
    printed = str(capfd.readouterr())
    assert not words_in(printed) and stack.token not in printed
