"""Each built function, invoked with its event from events/. The handlers in this process read back what it did."""

import base64
import json
from functools import partial

import boto3
import pytest

from minutewise.local import emulator as moto
from minutewise.local.gateway import Gateway
from minutewise.local.runtime import Runtime
from minutewise.local.server import Server
from minutewise.service.access.scope import Caller
from minutewise.service.storage import reindexing
from tests.harness import Stack, soon
from tests.sam.meetings import ENGLISH, JAPANESE, SAMPLES, TOKEN, drop, ingested, library_keywords, sample_event, words


class Source(Stack):
    """The stack's API and handlers from the source, on the same resources as the built functions."""

    def __init__(self, deployment):
        self.deployment, self.runtime, self.token = deployment, Runtime(deployment), TOKEN
        self.server = Server(Gateway(deployment, self.runtime))
        self.url = self.server.url

    def index(self, files):
        invoke = partial(self.runtime.invoke, self.deployment.functions["IngestFunction"])
        assert ingested(self.deployment, invoke, drop(self.deployment, files))


@pytest.fixture
def source(deployment, monkeypatch):
    for name, value in deployment.environment.items():
        monkeypatch.setenv(name, value)
    (running := Source(deployment)).server.start()
    yield running
    running.server.stop()


def test_ingest_stores_the_librarys_keywords_in_both_languages(runner, deployment, source, tmp_path):
    event = drop(deployment, {"transcripts/design review.vtt": ENGLISH, "transcripts/設計会議.vtt": JAPANESE})
    assert event["Records"][0] == sample_event("ingest")["Records"][0]

    assert ingested(deployment, partial(runner.invoke, "IngestFunction"), event)

    assert words(source.get("/meetings/design review/keywords")) == library_keywords(ENGLISH, tmp_path)
    assert words(source.get("/meetings/設計会議/keywords")) == library_keywords(JAPANESE, tmp_path)


def test_ingest_forgets_a_removed_file(runner, deployment, source):
    key = "transcripts/design review.vtt"
    source.index({key: ENGLISH})
    assert source.get("/meetings")["meetings"]
    boto3.client("s3").delete_object(Bucket=deployment.environment["MINUTEWISE_BUCKET"], Key=key)

    assert ingested(deployment, partial(runner.invoke, "IngestFunction"), sample_event("ingest-removed"))

    assert source.get("/meetings")["meetings"] == []


def test_ingest_has_the_libraries_of_every_kind_of_file(emulator, deployment, source):
    source.index({"glossary.txt": b"Postgres"})
    files = {
        "minutes/review/notes.md": b"# Battery\n\nThe battery lasts **seven** months.\n\n# Seal\n\nThe lid leaks.\n",
        "transcripts/legacy.txt": "Die Batterie hält sieben Monate, und das Gehäuse ist nicht dicht.".encode("cp1252"),
        "intervals/live/0.txt": b"The post grass migration takes most of the week.",
    }
    assert ingested(deployment, partial(emulator.invoke, "IngestFunction"), drop(deployment, files))
    assert source.get("/problems")["problems"] == []
    assert len(source.get("/meetings")["meetings"]) == len(files)


def test_reindex_hands_the_rest_of_the_bucket_to_ingest(runner, deployment, source):
    drop(deployment, {"minutes/design-review/battery.txt": b"Battery.", "transcripts/design review.vtt": ENGLISH})
    event = sample_event("reindex") | {"token": reindexing.begin(reindexing.ALL_SPACES)}

    assert runner.invoke("ReindexFunction", event) is None

    assert [meeting["name"] for meeting in source.get("/meetings")["meetings"]] == ["design review"]


def test_maintenance_deletes_what_a_space_no_longer_keeps(runner, source):
    source.index({"transcripts/2001-02-03 old.vtt": ENGLISH, "transcripts/new.vtt": ENGLISH})
    assert source.call("PUT", "/spaces/main", json={"retention_days": 30}).json()["expiring"] == 1

    assert runner.invoke("MaintenanceFunction", sample_event("maintenance")) is None

    assert [meeting["name"] for meeting in source.get("/meetings")["meetings"]] == ["new"]


def test_the_authorizer_accepts_the_stacks_token(runner):
    assert Caller.from_context(runner.invoke("AuthorizerFunction", sample_event("authorizer"))["context"]).is_admin


def test_the_authorizer_has_the_libraries_for_an_id_token(emulator, provider, source):
    event = sample_event("authorizer")
    event["headers"]["authorization"] = f"Bearer {provider.sign_in(source.url, 'ida')['token']}"
    assert Caller.from_context(emulator.invoke("AuthorizerFunction", event)["context"]).name == "user:ida@example.org"


def test_the_api_extracts_keywords(runner, tmp_path):
    event = sample_event("api")
    response = runner.invoke("ApiFunction", event)
    assert response["statusCode"] == 200
    assert words(json.loads(response["body"])) == library_keywords(base64.b64decode(event["body"]), tmp_path)


def route_steps(source, runner, is_wanted):
    """Send the workflow's wanted steps to the built function. Gives the list that their events will be in."""
    name, sent = source.deployment.functions["WorkflowFunction"].name, []
    from_source = moto.functions[name]

    def step(event, waits):
        if not is_wanted(event):
            return from_source(event, waits)
        sent.append(event)
        answer = runner.invoke("WorkflowFunction", event)
        return answer, isinstance(answer, dict) and "errorType" in answer

    moto.functions[name] = step
    return sent


def finished_run(source):
    run = source.call("POST", "/runs", json={}).json()["id"]
    soon(lambda: source.execution(run)["status"] != "RUNNING", 240)
    return source.get(f"/runs/{run}")


def test_the_workflow_plans_a_run(runner, source):
    source.index({"transcripts/design review.vtt": ENGLISH})
    sample = sample_event("workflow")
    sent = route_steps(source, runner, lambda event: event["step"] == sample["step"])

    assert finished_run(source)["status"] == "succeeded"
    assert sent[0].keys() == sample.keys()


def test_the_state_machine_relates_minutes_through_the_built_function(emulator, source):
    samples = {path.relative_to(SAMPLES).as_posix(): path.read_bytes() for path in SAMPLES.glob("**/*.*")}
    source.index(samples | {"transcripts/設計会議.vtt": JAPANESE})
    route_steps(source, emulator, lambda _: True)

    assert finished_run(source)["status"] == "succeeded"
    related = {minute["name"]: minute["related"] for minute in source.get("/meetings/design-review/related")["minutes"]}
    assert ("field-trial", "setup") in [(match["meeting"], match["name"]) for match in related["pairing"]]
