"""The real handlers as greenlets that stop before every AWS call, so that a test decides who goes next and how."""

import json
import random
from contextlib import nullcontext
from datetime import datetime
from enum import Enum
from functools import cache, partial
from types import SimpleNamespace
from urllib.parse import quote_plus

import boto3
import pytest
from botocore.exceptions import ClientError
from greenlet import getcurrent, greenlet

from minutewise.local.deployment import deploy
from minutewise.local.runtime import Runtime
from minutewise.service import aws, storage, telemetry
from minutewise.service.changes import guards, moving, retention, staging
from minutewise.service.ingest import backlog, invoking
from minutewise.service.runs import automatic, records
from minutewise.service.storage import ledger, reindexing, revision, slots, table
from tests.faults.cloud import Cloud
from tests.faults.dynamodb import RefusedError

# CRASH: the function dies before the call. LOST: the call takes effect, but boto3 hears nothing and sends it again.
# THROTTLE: boto3 has run out of retries. PARTIAL: a batch is half done.
Fault = Enum("Fault", "CRASH LOST THROTTLE PARTIAL")

_THROTTLED = "ThrottlingException"


class Crash(BaseException):
    """Like the end of a process, it passes every `except Exception`."""


class Job(greenlet):
    ready = staticmethod(lambda: True)
    # While a function runs: when Lambda will stop it, and how many calls it has left if it is doomed.
    deadline = fuse = None


@cache
def _deployment():
    deployment = deploy("token", {"QuietSeconds": "0", "BulkConcurrency": "2"})
    with pytest.MonkeyPatch.context() as patch:
        for name, value in deployment.environment.items():
            patch.setenv(name, value)
        runtime = Runtime(deployment)
        handlers = {name: runtime.load(function) for name, function in deployment.functions.items()}
    return deployment, handlers, cache(boto3.client)


class World:
    """One stack with an empty bucket. Calls from outside a job are answered at once."""

    def __init__(self, seed=0):
        self._deployment, self._handlers, self._clients = _deployment()
        self.random, self.now = random.Random(seed), 1_800_000_000.0
        self.cloud = Cloud(self._deployment.environment, self)
        self.jobs, self.delivered, self.calls, self.errors = [], [], [], []
        self._wakings = []
        self.patch = pytest.MonkeyPatch()
        for name, value in self._deployment.environment.items():
            self.patch.setenv(name, value)
        self.patch.setattr(aws, "_client", cache(self._client))
        self.patch.setattr(aws, "ThreadPoolExecutor", lambda _: nullcontext(SimpleNamespace(map=map)))
        self.patch.setattr(telemetry.logger, "error", lambda *_, **details: self.errors.append(details))
        self.patch.setattr(telemetry.logger, "info", lambda *_, **__: None)
        self._replace_time_and_chance()

    def close(self):
        for job in self.jobs:
            job.throw()
        self.patch.undo()

    def spawn(self, work):
        job = Job(lambda _: work(), parent=getcurrent().parent or getcurrent())
        self.jobs.append(job)
        return job

    def waiting(self):
        self.jobs = [job for job in self.jobs if not job.dead]
        return [job for job in self.jobs if job.ready()]

    def advance(self, job, calls=1, fault=None):
        """Let a job make some calls, and then have its next one go wrong."""
        for outcome in [None] * (calls + (not job)) + [fault] * bool(fault):
            if not job.dead and job.ready():
                job.switch(outcome)

    def settle(self, faults=0):
        """Finish every job in a random order, some faults included, and replay what reached the failure queue."""
        while jobs := self.waiting():
            fault = self.random.choice(list(Fault)) if faults and self.random.random() < 0.3 else None
            faults -= bool(fault)
            self.advance(self.random.choice(jobs), self.random.choice((1, 1, 2, 3, 5, 12)), fault)
        if self.cloud.failures:
            invoking.replay_failures(lambda: True)
            self.settle()

    def fall_quiet(self, seconds=100_000):
        """Settle, and let time pass for the jobs that sleep."""
        end = self.now + seconds
        self.settle()
        while self.now < end:
            self.now = min([end, *self._wakings])
            self.settle()

    def notify(self, key):
        self.delivered.append(key)
        record = {"eventSource": "aws:s3", "s3": {"object": {"key": quote_plus(key)}}}
        # Passing through the backlog only delays or repeats an event, which schedules do anyway.
        if backlog.must_queue(key):
            record = {"eventSource": "aws:sqs", "body": json.dumps(record)}
        return self.invoke_later(self._deployment.functions["IngestFunction"].name, {"Records": [record]})

    def invoke_later(self, target, event):
        name, function = self._function(target)

        def deliver():
            if all(self.invoke(name, event)[1] for _ in range(1 + function.retries)):
                record = {"requestContext": {"functionArn": f"{function.arn}:$LATEST"}, "requestPayload": event}
                self.cloud.failures[self.random.random()] = json.dumps(record)

        return self.spawn(deliver)

    def invoke_now(self, target, event):
        """The function runs beside its caller, and goes on if the caller dies."""
        outcome, name = [], self._function(target)[0]
        job = self.spawn(lambda: outcome.extend(self.invoke(name, event)))
        if isinstance(getcurrent(), Job):
            self.wait_until(lambda: job.dead)
        else:
            self.advance(job, 999)
        return outcome

    def _function(self, target):
        return next((n, f) for n, f in self._deployment.functions.items() if target in (f.name, f.arn))

    def invoke(self, name, event, fuse=None):
        # Now and then the reindex function runs short of time, and hands over to its next invocation.
        context = SimpleNamespace(get_remaining_time_in_millis=lambda: self.random.choice((0, 10**6, 10**6)))
        return self._as_function(name, partial(self._handlers[name], event, context), fuse)

    def request(self, work):
        """What the API function does for one request, which nobody retries."""
        return self.spawn(lambda: self._as_function("ApiFunction", work))

    def sleep(self, seconds):
        self._wakings.append(waking := self.now + seconds)
        self.wait_until(lambda: self.now >= waking)
        self._wakings.remove(waking)

    def wait_until(self, condition):
        job = getcurrent()
        job.ready = condition
        job.parent.switch()
        del job.ready

    def _as_function(self, name, work, fuse=None):
        """The answer and the error, as Lambda gives them."""
        job = getcurrent()
        job.deadline, job.fuse = self.now + self._deployment.functions[name].timeout, fuse
        try:
            answer = work()
            job.fuse = fuse and 0
            self._pause()
            return answer, None
        except (Crash, ClientError, ValueError, telemetry.QuietError) as error:
            return None, {"errorType": type(error).__name__, "errorMessage": str(error)}

    def _pause(self):
        if not isinstance(job := getcurrent(), Job):
            return None
        fault = job.parent.switch()
        if fault == Fault.CRASH or job.fuse == 0 or self.now > job.deadline:
            raise Crash
        job.fuse = job.fuse and job.fuse - 1
        return fault

    def _client(self, service):
        client = self._clients(service)
        client._make_api_call = partial(self._call, client, service)
        return client

    def _call(self, client, service, operation, request):
        while True:
            fault = self._pause()
            self.calls.append(operation)
            try:
                if fault == Fault.THROTTLE:
                    raise RefusedError(_THROTTLED)
                if fault == Fault.PARTIAL and operation.startswith("Batch"):
                    return self._half_of(operation, request)
                answer = self.cloud.perform(service, operation, request)
                if fault != Fault.LOST:
                    return answer
            except RefusedError as refusal:
                if fault != Fault.LOST:
                    code = refusal.args[0]
                    raise client.exceptions.from_code(code)({"Error": {"Code": code}}, operation) from None

    def _half_of(self, operation, request):
        ((name, batch),) = request["RequestItems"].items()
        reads = operation == "BatchGetItem"
        entries = batch["Keys"] if reads else batch
        done, left = (
            half and {name: batch | {"Keys": half} if reads else half} for half in (entries[::2], entries[1::2])
        )
        answer = self.cloud.perform("dynamodb", operation, {"RequestItems": done})
        return answer | {"UnprocessedKeys" if reads else "UnprocessedItems": left or {}}

    def _replace_time_and_chance(self):
        def time_ns():
            self.now += 0.002
            return int(self.now * 1e9)

        def sleep(seconds):
            self.now += seconds == 1

        clock = SimpleNamespace(time=lambda: self.now, time_ns=time_ns, sleep=sleep)
        dice = SimpleNamespace(token_hex=lambda size: self.random.randbytes(size).hex())
        dates = SimpleNamespace(now=lambda zone: datetime.fromtimestamp(self.now, zone))
        dates.fromisoformat = datetime.fromisoformat
        for module in (automatic, guards, ledger, moving, records, retention, revision, table):
            self.patch.setattr(module, "time", clock)
        for module in (automatic, records, reindexing, slots, staging, storage.records):
            self.patch.setattr(module, "secrets", dice)
        self.patch.setattr(records, "datetime", dates)

    def errors_besides(self, *kinds):
        """The tracebacks that handlers have logged, other than for throttling and these kinds."""
        unexpected = (error for error in self.errors if not error["error"].startswith((_THROTTLED, *kinds)))
        return "\n".join("".join([*error["stack"], error["error"]]) for error in unexpected)
