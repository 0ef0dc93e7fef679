"""The AWS port, as another program meets it."""

import time

import boto3
import pytest
import requests
from botocore.config import Config
from botocore.exceptions import ClientError
from botocore.handlers import BUILTIN_HANDLERS

from minutewise.service.aws import client
from tests.harness import Stack

KEY = "Q1 café+review (100%) ~=&.txt"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served")) as running:
        running.drop({"monday.txt": "The zeppelin needs a sensor."})
        yield running


def outside(stack, service, **keys):
    """A client that goes over HTTP, which this process's own do not."""
    status = stack.get("/status")
    keys = {name: status[name] for name in ("aws_access_key_id", "aws_secret_access_key")} | keys
    url = status["aws_endpoint"].replace("127.0.0.1", "localhost")
    made = boto3.client(service, endpoint_url=url, config=Config(signature_version="v4"), **keys)
    for event, handler, *_ in BUILTIN_HANDLERS:
        if event == "before-send":
            made.meta.events.unregister(event, handler)
    return made


def test_the_keys_from_status_open_each_service(stack):
    s3 = outside(stack, "s3")
    s3.put_object(Bucket=stack.bucket, Key=KEY, Body=b"The kiln cracked.", Metadata={"from": "two  words"})
    assert s3.get_object(Bucket=stack.bucket, Key=KEY)["Body"].read() == b"The kiln cracked."
    assert s3.list_objects_v2(Bucket=stack.bucket, Prefix=KEY[:-4])["KeyCount"] == 1
    stack.wait_until_indexed()
    assert outside(stack, "dynamodb").scan(TableName=stack.table)["Items"] == stack.items() != []
    assert outside(stack, "lambda").get_function(FunctionName=stack.deployment.functions["IngestFunction"].arn)


def test_the_table_treats_this_process_as_it_treats_another(stack):
    key = {"pk": {"S": "test"}, "sk": {"S": "1"}}

    def outcomes(dynamodb):
        for call, request in (
            (dynamodb.put_item, {"Item": key | {"data": {"B": b"\xff"}, "names": {"SS": ["a"]}}}),
            (dynamodb.put_item, {"Item": key, "ConditionExpression": "attribute_not_exists(pk)"}),
            (dynamodb.put_item, {"Item": key | {"data": {"S": "x" * 410_000}}}),
            (dynamodb.get_item, {"Key": key}),
            (dynamodb.delete_item, {"Key": key, "ReturnValues": "ALL_OLD"}),
            (dynamodb.get_item, {"Key": key}),
        ):
            try:
                answer = call(TableName=stack.table, **request)
                yield answer.get("Item") or answer.get("Attributes") or None
            except ClientError as error:
                yield type(error).__name__, error.response["Error"]["Code"]

    assert list(outcomes(client("dynamodb"))) == list(outcomes(outside(stack, "dynamodb")))


@pytest.mark.parametrize("keys", [{"aws_access_key_id": "testing"}, {"aws_secret_access_key": "testing"}])
def test_other_keys_open_none(stack, keys):
    secret = stack.deployment.environment["MINUTEWISE_TOKEN_SECRET"]
    with pytest.raises(ClientError, match="AccessDenied"):
        outside(stack, "s3", **keys).put_object(Bucket=stack.bucket, Key="monday.txt", Body=b"Planted.")
    with pytest.raises(ClientError, match="AccessDenied"):
        outside(stack, "secretsmanager", **keys).get_secret_value(SecretId=secret)
    assert "zeppelin" in (stack.folder / "monday.txt").read_text()


def test_no_route_of_motos_is_open(stack):
    for path in ("/", "/moto-api/", "/moto-api/data.json", "/moto-api/reset", f"/{stack.bucket}/monday.txt"):
        for method in ("GET", "POST"):
            assert requests.request(method, stack.deployment.endpoint + path, timeout=60).status_code == 403
        assert "minutewise" not in requests.options(stack.deployment.endpoint + path, timeout=60).text


def test_a_presigned_url_allows_only_what_was_signed(stack, monkeypatch):
    upload = {"Bucket": stack.work_bucket, "Key": KEY, "ContentLength": 5}
    url = client("s3").generate_presigned_url("put_object", upload, ExpiresIn=60)

    def status(method="PUT", url=url, data=b"a=b&c", **headers):
        return requests.request(method, url, data=data, headers=headers, timeout=60).status_code

    assert status(**{"Content-Type": "application/x-www-form-urlencoded"}) == 200
    assert client("s3").get_object(Bucket=stack.work_bucket, Key=KEY)["Body"].read() == b"a=b&c"
    assert status("DELETE") == status(data=b"longer") == 403
    assert status(url=url.replace("review", "other")) == status(url=url.replace("Expires=60", "Expires=600")) == 403
    assert status(**{"x-amz-copy-source": f"{stack.bucket}/monday.txt"}) == 403
    later = time.time() + 62
    monkeypatch.setattr(time, "time", lambda: later)
    assert status() == 403


def test_the_page_may_upload_to_this_aws_port_and_to_the_one_after_a_restart(stack):
    url = stack.call("POST", "/uploads", json={"meeting": "large", "size": 5}).json()["url"]
    preflight = requests.options(url, headers={"Origin": stack.url, "Access-Control-Request-Method": "PUT"}, timeout=60)
    assert preflight.headers["Access-Control-Allow-Origin"] in ("*", stack.url)
    assert "http://127.0.0.1:*" in stack.call("GET", "/").headers["Content-Security-Policy"]
