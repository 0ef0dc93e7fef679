"""Takes invented meetings through a space of their own in a deployed stack. Run it with `make smoke STACK=name`."""

import json
import os
import secrets
import time
from urllib.parse import quote

import boto3
import jwt
import pytest
import requests

from minutewise.cli.login import stored_token

SECONDS = 180
ENGLISH = "The battery in the soil probe lasts seven months, because the radio takes most of the battery's charge."
JAPANESE = "土壌センサーの電池は七か月しか持ちません。無線が電池をほとんど使っています。"
MINUTES = {
    "plan": "The Postgres migration moves the billing database to a new replica in March.",
    "party": "The summer party needs a singer, a cake and a bigger room.",
}
LATER_MINUTE = "We timed the post grass migration of the billing database on the replica."


def soon(condition, seconds=SECONDS):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"nothing has changed in {seconds} s"
        time.sleep(1)


class Stack:
    def __init__(self, name, url):
        [described] = boto3.client("cloudformation").describe_stacks(StackName=name)["Stacks"]
        outputs = {output["OutputKey"]: output["OutputValue"] for output in described["Outputs"]}
        self.parameters = {given["ParameterKey"]: given["ParameterValue"] for given in described["Parameters"]}
        self.name, self.url = name, url or outputs["ApiUrl"]
        self.bucket, self.work_bucket = outputs["BucketName"], outputs["WorkBucketName"]
        self.token = boto3.client("secretsmanager").get_secret_value(SecretId=outputs["TokenSecret"])["SecretString"]
        self.space = f"smoke-{secrets.token_hex(4)}"
        self.prefix = f"spaces/{self.space}/"

    def __repr__(self):
        """pytest prints this on a failure, so it leaves out the token."""
        return f"Stack({self.url})"

    def call(self, method, path, token=None, data=None, json=None, **query):
        headers = {"Authorization": f"Bearer {token or self.token}", "Content-Type": "application/octet-stream"}
        url, query = self.url + quote(path), {"space": self.space} | query
        return requests.request(method, url, params=query, data=data, json=json, headers=headers, timeout=35)

    def send(self, method, path, **options):
        response = self.call(method, path, **options)
        assert response.ok, f"{method} {path}: {response.status_code} {response.text}"
        return response.json()

    def wait_for(self, path, condition, **options):
        deadline = time.monotonic() + SECONDS
        while not ((response := self.call("GET", path, **options)).ok and condition(response.json())):
            assert time.monotonic() < deadline, f"GET {path} still gives {response.status_code} {response.text}"
            time.sleep(1)
        return response.json()


@pytest.fixture(scope="module")
def stack(pytestconfig):
    name, url = pytestconfig.getoption("--stack", None), pytestconfig.getoption("--api-url", None)
    if not name:
        pytest.fail("Name a deployed stack: make smoke STACK=minutewise", pytrace=False)
    if os.environ.get("AWS_ENDPOINT_URL") and not url:
        pytest.fail("With AWS_ENDPOINT_URL set, give --api-url too: the stack's ApiUrl is on real AWS.", pytrace=False)
    return Stack(name, url)


@pytest.fixture(scope="module")
def meetings(stack):
    """Each way in: the bucket, the API, and a presigned URL for a file that is too large for the API."""
    # A space and Japanese in a name are each encoded in their own way by S3's events and by API Gateway.
    first, second = names = ["smoke test", "smoke 会議"]
    stack.send("PUT", f"/spaces/{stack.space}", json={})
    try:
        stack.send("PUT", "/words/glossary", data=b"Postgres")
        boto3.client("s3").put_object(Bucket=stack.bucket, Key=f"{stack.prefix}intervals/{first}/0.txt", Body=ENGLISH)
        stack.send("PUT", f"/meetings/{second}/minutes/move", data=LATER_MINUTE.encode())
        for name, text in MINUTES.items():
            stack.send("PUT", f"/meetings/{first}/minutes/{name}", data=text.encode())
        large = json.dumps({"utterances": [{"start": 0, "end": 9, "text": JAPANESE}]}).ljust(7_000_000).encode()
        upload = stack.send("POST", "/uploads", json={"meeting": second, "size": len(large)})
        assert requests.put(upload["url"], data=large, timeout=120).status_code == 200
        outcome = stack.wait_for(f"/uploads/{upload['id']}", lambda answer: answer["status"] != "waiting")
        assert outcome["status"] == "stored", outcome["cause"]
        for name, count in ((first, len(MINUTES)), (second, 1)):
            stack.wait_for(f"/meetings/{name}/minutes", lambda answer, count=count: len(answer["minutes"]) == count)
        stack.wait_for(f"/meetings/{first}/keywords", says("battery"))
        stack.wait_for(f"/meetings/{second}/keywords", says("電池"))
        yield names
    finally:
        for name in names:
            stack.call("DELETE", f"/meetings/{name}")
        stack.call("DELETE", "/files", key=f"{stack.prefix}glossary.txt")
        stack.send("DELETE", f"/spaces/{stack.space}")


@pytest.fixture(scope="module")
def run(stack, meetings):
    started = stack.send("POST", "/runs", json={})
    finished = stack.wait_for(f"/runs/{started['id']}", lambda answer: answer["status"] != "running")
    assert finished["status"] == "succeeded", finished["cause"]
    return finished


def says(word):
    return lambda answer: any(k["word"].lower() == word for i in answer["intervals"] for k in i["keywords"])


def test_the_page_is_open_and_the_data_is_closed(stack):
    assert requests.get(stack.url + "/", timeout=35).status_code == 200
    assert requests.get(stack.url + "/meetings", timeout=35).status_code == 401
    assert stack.call("GET", "/meetings", token="wrong").status_code == 401


def test_meetings_are_searched_and_related(stack, meetings, run):
    stack.wait_for("/search", lambda answer: meetings[1] in [hit["meeting"] for hit in answer["hits"]], q="replica")
    related = {minute["name"]: [match["name"] for match in minute["related"]] for minute in run["result"]["minutes"]}
    assert (related["plan"], related["party"]) == (["move"], [])

    # The uploads have set the watcher going, and it is allowed to do its work.
    if stack.parameters["QuietSeconds"] != "0":
        watcher = boto3.client("cloudformation").describe_stack_resource(
            StackName=stack.name, LogicalResourceId="Watcher"
        )
        checks = boto3.client("stepfunctions").list_executions(
            stateMachineArn=watcher["StackResourceDetail"]["PhysicalResourceId"], maxResults=10
        )
        assert "SUCCEEDED" in [check["status"] for check in checks["executions"]]


def test_a_token_opens_one_space_in_one_role_until_it_is_revoked(stack, meetings):
    made = stack.send("POST", "/tokens", json={"name": "smoke test", "space": stack.space, "role": "reader"})
    token, path = made["token"], f"/meetings/{meetings[0]}"
    assert stack.call("GET", path, token=token).status_code == 200
    assert stack.call("DELETE", path, token=token).status_code == 403
    assert stack.call("GET", "/meetings", token=token, space="main").status_code == 404
    assert any(made["id"] in entry["who"] for entry in stack.send("GET", "/audit", meeting=meetings[0])["entries"])

    stack.send("DELETE", f"/tokens/{made['id']}")
    soon(lambda: stack.call("GET", path, token=token).status_code == 401, seconds=60)


def test_sign_in_reaches_the_provider(stack):
    """After `minutewise login`, your own session is tried too."""
    about = requests.get(stack.url + "/sign-in", timeout=35).json()
    if not stack.parameters["OidcIssuer"]:
        assert about["issuer"] is None
        pytest.skip("the stack has no OidcIssuer")
    assert about["client_id"] == stack.parameters["OidcClientId"]

    grant = {"code": "made-up", "code_verifier": secrets.token_hex(32), "redirect_uri": stack.url + "/"}
    refusal = requests.post(stack.url + "/sign-in", json=grant, timeout=35)
    assert refusal.status_code == 400 and "invalid_client" not in refusal.text
    # To refuse this, the authorizer must fetch the provider's keys.
    forged = jwt.encode({"iss": about["issuer"], "aud": about["client_id"], "sub": "1", "exp": 2**40}, None, "none")
    assert stack.call("GET", "/me", token=forged).status_code == 401
    if token := stored_token(stack.url):
        assert stack.send("GET", "/me", token=token)["name"].startswith(("user:", "subject:"))


def test_amazon_transcribe_takes_the_custom_vocabulary(stack, run):
    table = stack.call("GET", "/entities/vocabulary", language="english")
    assert "Postgres" in table.text
    if os.environ.get("AWS_ENDPOINT_URL"):
        pytest.skip("only the real Amazon Transcribe checks a vocabulary")
    # The working bucket's lifecycle rule removes the file.
    key, transcribe = f"work/{stack.space}/vocabulary.txt", boto3.client("transcribe")
    boto3.client("s3").put_object(Bucket=stack.work_bucket, Key=key, Body=table.content)
    name = {"VocabularyName": stack.space}
    transcribe.create_vocabulary(**name, LanguageCode="en-US", VocabularyFileUri=f"s3://{stack.work_bucket}/{key}")
    try:
        soon(lambda: transcribe.get_vocabulary(**name)["VocabularyState"] != "PENDING", seconds=420)
        vocabulary = transcribe.get_vocabulary(**name)
        assert vocabulary["VocabularyState"] == "READY", vocabulary.get("FailureReason")
    finally:
        transcribe.delete_vocabulary(**name)


def test_a_deleted_meeting_is_gone(stack, meetings):
    for meeting in meetings:
        stack.send("DELETE", f"/meetings/{meeting}")
        assert stack.call("GET", f"/meetings/{meeting}/keywords").status_code == 404
    assert boto3.client("s3").list_objects_v2(Bucket=stack.bucket, Prefix=f"{stack.prefix}minutes/")["KeyCount"] == 0
