"""What 0.1.0 stored, as dump.py wrote it at that commit, opens whole."""

import gzip
import json
from base64 import b64decode
from pathlib import Path

import pytest

from minutewise.service.aws import client
from minutewise.service.storage import reindexing, table, workspace
from tests.harness import Stack

RELEASED = json.loads(gzip.decompress(Path(__file__).with_name("format-1.json.gz").read_bytes()))


@pytest.fixture
def upgraded(tmp_path):
    for key, body in RELEASED["bucket"].items():
        (tmp_path / key).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / key).write_bytes(b64decode(body))
    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        yield stack


def as_before(now, before):
    """The part of an answer that the release also gave. Keywords improve from one release to the next."""
    if isinstance(before, dict):
        return {name: before[name] if name == "keywords" else as_before(now[name], before[name]) for name in before}
    return [as_before(*pair) for pair in zip(now, before, strict=True)] if isinstance(before, list) else now


def check_whole(stack):
    for path, before in RELEASED["answers"].items():
        now = stack.get(path)
        if path == "/problems":
            assert [one["key"] for one in now["problems"]] == [one["key"] for one in before["problems"]]
        else:
            assert as_before(now, before) == before, path
    assert "oil" not in stack.keywords("live")[0]
    assert [hit["meeting"] for hit in stack.get("/search", q="gasket")["hits"]] == ["live"]


def test_a_released_folder_opens_whole_and_unchanged_as_the_main_space(upgraded):
    check_whole(upgraded)
    for key, body in RELEASED["bucket"].items():
        assert (upgraded.folder / key).read_bytes() == b64decode(body)


def test_a_released_table_is_rebuilt_and_never_answers_as_if_empty(upgraded, monkeypatch):
    stack = upgraded
    table.delete_all((item["pk"]["S"], item["sk"]["S"]) for item in stack.items())
    for item in RELEASED["table"]:
        decoded = {name: {"B": b64decode(value["B"])} if "B" in value else value for name, value in item.items()}
        client("dynamodb").put_item(TableName=stack.table, Item=decoded)
    for key, body in RELEASED["work"].items():
        client("s3").put_object(Bucket=stack.work_bucket, Key=key, Body=b64decode(body))
    monkeypatch.setattr(reindexing, "_upgraded_tables", set())

    for method, path in [("GET", "/meetings"), ("GET", "/meetings/board"), ("DELETE", "/meetings/board")]:
        answer = stack.call(method, path)
        assert (answer.status_code, "upgrade" in answer.json()["message"]) == (503, True)
    assert stack.get("/status")["indexing"]
    assert stack.call("PUT", "/meetings/today/intervals/0", data="The kiln thermostat drifts.").ok

    stack.runtime.invoke(stack.deployment.functions["MaintenanceFunction"], {})
    stack.wait_until_indexed()
    check_whole(stack)
    assert "kiln" in stack.keywords("today")[0]
    assert {item["format"]["N"] for item in stack.items()} == {str(table.FORMAT)}
    assert RELEASED["work"].keys().isdisjoint(workspace.listing())
    assert stack.run()["status"] == "succeeded"


def test_a_field_that_this_release_does_not_know_is_passed_over(upgraded):
    before = upgraded.get("/meetings/board"), upgraded.get("/meetings/board/keywords")
    for item in upgraded.items():
        for name in {"content", "record_json", "scored"} & item.keys():
            item[name] = {"S": json.dumps(json.loads(item[name]["S"]) | {"mood": "calm"})}
        client("dynamodb").put_item(TableName=upgraded.table, Item=item | {"colour": {"S": "green"}})

    assert (upgraded.get("/meetings/board"), upgraded.get("/meetings/board/keywords")) == before
