"""Each function may do what it does, and nothing more."""

import json
from collections import defaultdict
from contextlib import nullcontext
from fnmatch import fnmatchcase
from threading import local
from types import SimpleNamespace

import pytest
import requests
from botocore.client import BaseClient

from minutewise.local.runtime import Runtime
from minutewise.service import aws
from minutewise.service.aws import client
from tests.access.routes import data_routes, every_answer, request_for
from tests.harness import Stack, own_json, soon

ACCOUNT = "us-east-1:123456789012"
SPEECH = own_json((0, "Ana", "The proximity sensor of the smartphone drains the battery."))


def needed(service, operation, request):
    """The actions and resources that IAM checks for a call."""
    bucket = f"arn:aws:s3:::{request.get('Bucket')}"
    match service, operation:
        case "s3", "ListObjectsV2":
            return {("s3:ListBucket", bucket)}
        case "s3", "GetObject":
            # Without the second, a missing object is a 403 instead of a 404.
            return {("s3:GetObject", f"{bucket}/{request['Key']}"), ("s3:ListBucket", bucket)}
        case "s3", "PutObject":
            actions = ["s3:PutObject", "s3:GetObject"][: 1 + ("IfMatch" in request)]
            return {(action, f"{bucket}/{request['Key']}") for action in actions}
        case "s3", "DeleteObject":
            actions = ["s3:DeleteObject", "s3:GetObject"][: 1 + ("IfMatch" in request)]
            return {(action, f"{bucket}/{request['Key']}") for action in actions}
        case "s3", "DeleteObjects":
            return {("s3:DeleteObject", f"{bucket}/{entry['Key']}") for entry in request["Delete"]["Objects"]}
        case "dynamodb", _:
            index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
            tables = request.get("RequestItems") or [request["TableName"]]
            return {(f"dynamodb:{operation}", f"arn:aws:dynamodb:{ACCOUNT}:table/{name}{index}") for name in tables}
        case "events", "PutEvents":
            return {("events:PutEvents", entry["EventBusName"]) for entry in request["Entries"]}
        case "lambda", "Invoke":
            name = request["FunctionName"].rpartition(":")[2]
            return {("lambda:InvokeFunction", f"arn:aws:lambda:{ACCOUNT}:function:{name}")}
        case "sqs", _:
            return {(f"sqs:{operation}", f"arn:aws:sqs:{ACCOUNT}:{request['QueueUrl'].rpartition('/')[2]}")}
        case "stepfunctions", _:
            return {(f"states:{operation}", request.get("stateMachineArn") or request["executionArn"])}
        case "secretsmanager", _:
            return {(f"secretsmanager:{operation}", request["SecretId"])}
    pytest.fail(f"Say here what {service} {operation} needs.")


def granted(deployment, role):
    """Each action with each resource that it can apply to."""
    workflow = deployment.environment["MINUTEWISE_WORKFLOW"]
    policies = json.dumps(deployment.resources[role]["Properties"]["Policies"])
    # The state machines are made outside moto's CloudFormation, which cannot resolve them.
    policies = policies.replace('{"Ref": "Watcher"}', f'"{deployment.environment["MINUTEWISE_WATCHER"]}"')
    policies = policies.replace('{"Ref": "Workflow"}', f'"{workflow}"')
    policies = policies.replace("${Workflow.Name}", workflow.rpartition(":")[2])
    statements = [
        s for policy in deployment.resolved(json.loads(policies)) for s in policy["PolicyDocument"]["Statement"]
    ]
    assert all(statement.keys() == {"Effect", "Action", "Resource"} for statement in statements)
    return {
        (action, resource)
        for statement in statements
        for action in listed(statement["Action"])
        for resource in listed(statement["Resource"])
        if not action.startswith("s3:") or action.endswith("Object") == ("/" in resource)
    }


def listed(value):
    return value if isinstance(value, list) else [value]


@pytest.fixture
def used(monkeypatch):
    """By function name, what its calls have needed. Signing a URL counts as the call."""
    calls, running = defaultdict(set), local()

    def attributed(method):
        def run(runtime, function, event):
            outer, running.name = getattr(running, "name", None), function.name
            try:
                return method(runtime, function, event)
            finally:
                running.name = outer

        return run

    def record(self, api_params, operation_model, context, emit=BaseClient._emit_api_params):
        if name := getattr(running, "name", None):
            calls[name] |= needed(self.meta.service_model.service_name, operation_model.name, api_params)
        return emit(self, api_params, operation_model, context)

    monkeypatch.setattr(Runtime, "invoke", attributed(Runtime.invoke))
    # Lambda writes to the failure queue in the function's name.
    monkeypatch.setattr(Runtime, "_deliver", attributed(Runtime._deliver))
    monkeypatch.setattr(BaseClient, "_emit_api_params", record)
    monkeypatch.setattr(aws, "ThreadPoolExecutor", lambda _: nullcontext(SimpleNamespace(map=map)))
    return calls


def change_files(stack):
    stack.drop(
        {"monday.json": SPEECH, "tuesday.json": SPEECH, "minutes/friday/a.txt": "A sensor.", "glossary.txt": "A"}
    )
    settle(stack)
    stack.drop({"monday.json": SPEECH.replace("battery", "cell"), "minutes/friday/a.txt": "A cell."})
    stack.drop({"minutes/friday/a.txt": None})
    upload = stack.call("POST", "/uploads", json={"meeting": "large", "size": len(SPEECH)}).json()
    requests.put(upload["url"], data=SPEECH, timeout=60)
    stack.wait_until_indexed()
    stack.call("PATCH", "/meetings/large", json={"space": "eng"})


def fail_and_recover(stack, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("minutewise.local.runtime._RETRY_SECONDS", 0)
        broken.setattr("minutewise.service.ingest.reading.read", None)
        broken.setattr("reindex.walk", None)
        stack.drop({"wednesday.json": SPEECH})
        stack.call("POST", "/reindex")
        stack.wait_until_indexed()
    # A worker loses its claim, and the reindex finds leftovers and runs out of time.
    with monkeypatch.context() as lost:
        lost.setattr("minutewise.service.storage.slots.publish", lambda *_: False)
        stack.drop({"thursday.json": SPEECH})
    leftover = {"pk": {"S": "gone"}, "sk": {"S": "0"}, "slot": {"S": "gone/transcript/"}, "claim": {"S": "0"}}
    client("dynamodb").put_item(TableName=stack.table, Item=leftover)
    client("s3").put_object(Bucket=stack.work_bucket, Key="results/of-format-1")
    with monkeypatch.context() as late:
        late.setattr("reindex.SPARE_MILLISECONDS", 10**9)
        stack.call("POST", "/failures/retry")
        stack.wait_until_indexed()


def expire_and_upgrade(stack, monkeypatch):
    stack.drop({"intervals/2001-02-03 old/0.txt": "A sensor."})
    with monkeypatch.context() as late:
        # Each deletion is the first change to find nobody watching.
        for change in ("PUT", "/spaces/main", {"retention_days": 30}), ("DELETE", "/meetings/thursday", None):
            settle(stack)
            late.setattr("ingest.handler", lambda *_: None)
            assert stack.call(*change[:2], json=change[2]).ok
    settle(stack)
    with monkeypatch.context() as old:
        old.setattr("minutewise.service.storage.reindexing.needs_upgrade", lambda: True)
        stack.runtime.invoke(stack.deployment.functions["MaintenanceFunction"], {})


def settle(stack):
    stack.wait_until_indexed()
    soon(lambda: not stack.is_watched(), 90, pause=0.2)


def call_every_route(stack):
    settle(stack)
    every_answer(stack, ["monday"], "sensor", token=stack.new_token("main", "owner"))
    for administrators_only in ("/failures", "/status"):
        stack.get(administrators_only)
    for route in data_routes():
        if route.method != "GET":
            method, path, options = request_for(route, "main", "tuesday")
            answer = stack.call(method, path, **options)
            assert answer.status_code < 500, answer.text
            if route.rule == "/runs":
                stack.get("/runs")
                stack.finished(answer.json()["id"])
    stack.wait_until_indexed()


def test_every_call_is_allowed_and_every_permission_is_used(used, tmp_path, monkeypatch):
    monkeypatch.setattr("minutewise.service.runs.garbage.KEPT_RUNS", 2)
    with Stack(tmp_path, {"QuietSeconds": "1"}) as stack:
        change_files(stack)
        fail_and_recover(stack, monkeypatch)
        expire_and_upgrade(stack, monkeypatch)
        call_every_route(stack)
        settle(stack)
    # Lambda polls the backlog in the function's name.
    for call in ("DeleteMessage", "GetQueueAttributes", "ReceiveMessage"):
        queue = {"QueueUrl": stack.deployment.environment["MINUTEWISE_BACKLOG"]}
        used[stack.deployment.functions["IngestFunction"].name] |= needed("sqs", call, queue)

    refused, unused = {}, {}
    for name, function in stack.deployment.functions.items():
        grants, calls = granted(stack.deployment, f"{name}Role"), used[function.name]
        allowed = {(call, grant) for call in calls for grant in grants if call[0] == grant[0]}
        allowed = {(call, grant) for call, grant in allowed if fnmatchcase(call[1], grant[1])}
        refused[name] = calls - {call for call, _ in allowed}
        unused[name] = grants - {grant for _, grant in allowed}
        assert "*" not in {resource for _, resource in grants}
    faults = [f"{name} may not {call}" for name, calls in refused.items() for call in sorted(calls)]
    faults += [f"{name} never needs {grant}" for name, grants in unused.items() for grant in sorted(grants)]
    assert not faults, "\n".join(faults)
    workflow = stack.deployment.functions["WorkflowFunction"].arn
    for role in ("WorkflowRole", "WatcherRole"):
        assert granted(stack.deployment, role) == {("lambda:InvokeFunction", workflow)}
