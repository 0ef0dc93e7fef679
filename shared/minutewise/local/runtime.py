"""Lambda, in this process: the real handlers, with the queue and retries of asynchronous invocation."""

import importlib
import itertools
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from queue import PriorityQueue
from threading import Event, Thread
from typing import Any

from minutewise.local import emulator
from minutewise.local.deployment import Deployment, Function
from minutewise.service.aws import client

# Two, so that one huge file holds up nothing else. More would only fight over the interpreter.
_WORKERS = 2
_RETRY_SECONDS = 0.5
# In place of the rates in the template, since a local stack may not run for that long.
_SCHEDULE_SECONDS = 60
_STOP, _FRESH, _BACKLOG = range(3)


@dataclass(frozen=True, slots=True)
class Context:
    function_name: str
    deadline: float

    def get_remaining_time_in_millis(self) -> int:
        return int((self.deadline - time.monotonic()) * 1000)


class Runtime:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._queue = PriorityQueue[tuple[int, int, Callable[[], None] | None]]()
        self._order = itertools.count()
        self._workers = [Thread(target=self._work, daemon=True) for _ in range(_WORKERS)]
        self._stopped = Event()
        self._scheduler = Thread(target=self._run_schedules, daemon=True)
        for function in deployment.functions.values():
            emulator.functions[function.name] = partial(self._receive, function)
            if str(function.folder) not in sys.path:
                sys.path.append(str(function.folder))

    @property
    def pending(self) -> int:
        """Asynchronous invocations that have not finished."""
        return self._queue.unfinished_tasks

    def start(self) -> None:
        for thread in (*self._workers, self._scheduler):
            thread.start()

    def stop(self) -> None:
        self._stopped.set()
        for _ in self._workers:
            self._queue.put((_STOP, next(self._order), None))
        for thread in filter(Thread.is_alive, (*self._workers, self._scheduler)):
            thread.join()
        # moto outlives the stack, and a state machine that is still going must come to an end.
        for function in self._deployment.functions.values():
            emulator.functions[function.name] = lambda *_: ({"errorType": "RunEndedError"}, True)

    def load(self, function: Function) -> Callable[[Any, Context], Any]:
        module, _, name = function.handler.partition(".")
        handler: Callable[[Any, Context], Any] = getattr(importlib.import_module(module), name)
        return handler

    def invoke(self, function: Function, event: Any) -> Any:
        return self.load(function)(event, Context(function.name, time.monotonic() + function.timeout))

    def _receive(self, function: Function, event: Any, waits: bool) -> tuple[Any, bool]:
        if not waits:
            # An object's event goes ahead of the backlog and of a reindex, as it would run beside one on AWS.
            from_s3 = any(record["eventSource"] == "aws:s3" for record in event.get("Records", ()))
            self._queue.put(
                (_FRESH if from_s3 else _BACKLOG, next(self._order), partial(self._deliver, function, event))
            )
            return None, False
        try:
            return self.invoke(function, event), False
        except Exception as error:
            return {"errorType": type(error).__name__, "errorMessage": str(error)}, True

    def _deliver(self, function: Function, event: Any) -> None:
        for attempt in range(1 + function.retries):
            time.sleep(attempt * _RETRY_SECONDS)
            answer, failed = self._receive(function, event, waits=True)
            if not failed:
                return
        context = {"functionArn": f"{function.arn}:$LATEST", "condition": "RetriesExhausted"}
        record = {"requestContext": context, "requestPayload": event, "responsePayload": answer}
        failures = self._deployment.environment["MINUTEWISE_FAILURES"]
        client("sqs").send_message(QueueUrl=failures, MessageBody=json.dumps(record))

    def _poll_backlog(self) -> None:
        """Only a job adds to that queue, so there is no need to poll it in between."""
        sqs, queue = client("sqs"), self._deployment.environment["MINUTEWISE_BACKLOG"]
        for message in sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10).get("Messages", []):
            event = {"Records": [{"eventSource": "aws:sqs", "body": message["Body"]}]}
            self._receive(self._deployment.functions["IngestFunction"], event, waits=False)
            sqs.delete_message(QueueUrl=queue, ReceiptHandle=message["ReceiptHandle"])

    def _run_schedules(self) -> None:
        while not self._stopped.wait(_SCHEDULE_SECONDS):
            for function in self._deployment.functions.values():
                if function.is_scheduled:
                    self._receive(function, {}, waits=True)

    def _work(self) -> None:
        while job := self._queue.get()[2]:
            try:
                job()
                self._poll_backlog()
            finally:
                self._queue.task_done()
