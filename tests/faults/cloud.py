"""AWS in memory and without HTTP, so that a schedule costs milliseconds."""

import io
import json
from datetime import UTC, datetime
from hashlib import md5

from botocore import xform_name

from tests.faults.dynamodb import RefusedError, Table
from tests.faults.execution import Execution

# Small, so that listings take several pages.
PAGE = 7


class Cloud:
    def __init__(self, environment, world):
        self._world, self._bucket = world, environment["MINUTEWISE_BUCKET"]
        self._watcher = environment["MINUTEWISE_WATCHER"]
        # By key: the bytes, and when they were written.
        self.files, self.work = {}, {}
        self.failures, self.events = {}, []
        # By name: the executions of the workflow, and those of the watcher.
        self.executions, self.checks = {}, {}
        self._table = Table()
        self.before_own_change = lambda key, body: None

    def perform(self, service, operation, request):
        return getattr(self._table if service == "dynamodb" else self, xform_name(operation))(request)

    def items(self):
        return [{name: next(iter(v.values())) for name, v in item.items()} for item in self._table.items.values()]

    def change(self, key, body):
        """Write a file to the users' bucket, or delete it for None."""
        if body is not None:
            self.files[key] = (body, int(self._world.now))
        elif not self.files.pop(key, None):
            return
        self._world.notify(key)

    def empty_table(self):
        self._table.items.clear()

    def etag(self, key):
        return _described(*self.files[key])["ETag"]

    def get_object(self, request):
        if not (found := self._objects(request).get(request["Key"])):
            raise RefusedError("NoSuchKey")
        return _described(*found) | {"Body": io.BytesIO(found[0]), "ContentLength": len(found[0])}

    def put_object(self, request):
        self._check_conditions(request)
        if request["Bucket"] == self._bucket:
            self.before_own_change(request["Key"], request["Body"])
            return self.change(request["Key"], request["Body"])
        self.work[request["Key"]] = (request["Body"], self._world.now)
        return {}

    def delete_object(self, request):
        self._check_conditions(request)
        return self.delete_objects(request | {"Delete": {"Objects": [request]}})

    def delete_objects(self, request):
        for entry in request["Delete"]["Objects"]:
            if request["Bucket"] == self._bucket:
                self.before_own_change(entry["Key"], None)
                self.change(entry["Key"], None)
            else:
                self.work.pop(entry["Key"], None)
        return {}

    def list_objects_v2(self, request):
        objects, size = self._objects(request), min(PAGE, request.get("MaxKeys", PAGE))
        after = request.get("ContinuationToken") or request.get("StartAfter", "")
        keys = sorted(key for key in objects if key > after and key.startswith(request["Prefix"]))
        if "Delimiter" in request:
            return {"CommonPrefixes": [{"Prefix": "/".join(key.split("/")[:2]) + "/"} for key in keys]}
        contents = [_described(*objects[key]) | {"Key": key} for key in keys[:size]]
        more = {"IsTruncated": True, "NextContinuationToken": keys[size - 1]} if keys[size:] else {}
        return ({"Contents": contents} if contents else {}) | more

    def put_events(self, request):
        self.events += [(entry["DetailType"], json.loads(entry["Detail"])) for entry in request["Entries"]]
        return {"FailedEntryCount": 0}

    def invoke(self, request):
        target, event = request["FunctionName"], json.loads(request["Payload"])
        if request.get("InvocationType") == "Event":
            return self._world.invoke_later(target, event)
        answer, error = self._world.invoke_now(target, event)
        return {"FunctionError": "Unhandled"} if error else {"Payload": io.StringIO(json.dumps(answer))}

    def receive_message(self, request):
        return {"Messages": [{"ReceiptHandle": handle, "Body": body} for handle, body in self.failures.items()]}

    def delete_message(self, request):
        self.failures.pop(request["ReceiptHandle"], None)

    def start_execution(self, request):
        watcher = request["stateMachineArn"] == self._watcher
        definition, started = ("watcher", self.checks) if watcher else ("definition", self.executions)
        if request["name"] not in started:
            started[request["name"]] = Execution(self._world, definition, json.loads(request["input"]))
        elif started[request["name"]].status != "RUNNING":
            raise RefusedError("ExecutionAlreadyExists")

    def describe_execution(self, request):
        if not (execution := self.executions.get(request["executionArn"].rpartition(":")[2])):
            raise RefusedError("ExecutionDoesNotExist")
        return {"status": execution.status}

    def _check_conditions(self, request):
        if "IfMatch" in request and self.get_object(request)["ETag"] != request["IfMatch"]:
            raise RefusedError("PreconditionFailed")
        if "IfNoneMatch" in request and request["Key"] in self._objects(request):
            raise RefusedError("PreconditionFailed")

    def _objects(self, request):
        return self.files if request["Bucket"] == self._bucket else self.work


def _described(body, modified):
    return {
        "ETag": f'"{md5(body).hexdigest()}"',
        "LastModified": datetime.fromtimestamp(modified, UTC),
        "Size": len(body),
    }
