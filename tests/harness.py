"""A local stack with the calls that tests make of it."""

import json
import time
from urllib.parse import quote

import requests

from minutewise.local import LocalStack
from minutewise.service.aws import client


def soon(condition, seconds=30, pause=0.05):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(pause)
    return result


def own_json(*utterances):
    """A transcript of (start, speaker, text) rows, each five seconds long."""
    rows = [{"start": start, "end": start + 5, "speaker": who, "text": text} for start, who, text in utterances]
    return json.dumps({"utterances": rows})


class Stack(LocalStack):
    def __init__(self, folder, parameters=(), **options):
        """Runs start only when asked, unless the parameters say otherwise."""
        super().__init__(folder, parameters={"QuietSeconds": "0", **dict(parameters)}, **options)

    def call(self, method, path, token=None, **options):
        """`path` is written as a person would, and is escaped here."""
        headers = {"Authorization": f"Bearer {token or self.token}"} | options.pop("headers", {})
        return requests.request(method, self.url + quote(path), headers=headers, timeout=60, **options)

    def get(self, path, **params):
        response = self.call("GET", path, params=params)
        assert response.ok, response.text
        return response.json()

    def new_token(self, space, role, **more):
        response = self.call("POST", "/tokens", json={"name": role, "space": space, "role": role, **more})
        assert response.ok, response.text
        return response.json()["token"]

    def drop(self, files):
        """Put each body under its key, or delete the key for None, and wait until all is indexed."""
        for key, body in files.items():
            if body is None:
                client("s3").delete_object(Bucket=self.bucket, Key=key)
            else:
                client("s3").put_object(Bucket=self.bucket, Key=key, Body=body)
        self.wait_until_indexed()

    def keywords(self, meeting):
        intervals = self.get(f"/meetings/{meeting}/keywords")["intervals"]
        return {interval["index"]: {k["word"].lower() for k in interval["keywords"]} for interval in intervals}

    def run(self, space="main", **request):
        """Run the workflow until its execution has ended, and return the run."""
        response = self.call("POST", "/runs", json=request, params={"space": space})
        assert response.status_code == 202, response.text
        return self.finished(response.json()["id"], space)

    def finished(self, run_id, space="main"):
        soon(lambda: self.execution(run_id)["status"] != "RUNNING", 90)
        return self.get(f"/runs/{run_id}", space=space)

    def execution(self, run_id):
        workflow = self.deployment.environment["MINUTEWISE_WORKFLOW"]
        arn = f"{workflow.replace(':stateMachine:', ':execution:')}:{run_id}"
        return client("stepfunctions").describe_execution(executionArn=arn)

    def is_watched(self):
        """Whether a debounce check for an automatic run is still to come."""
        return any("watched_until" in item for item in self.items())

    def items(self):
        pages = client("dynamodb").get_paginator("scan").paginate(TableName=self.table)
        return [item for page in pages for item in page["Items"]]
