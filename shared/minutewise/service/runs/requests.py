"""Starting a run, and asking how it is going."""

import json

from botocore.exceptions import ClientError

from minutewise import answers as api
from minutewise import minutes
from minutewise.service.access.scope import Scope
from minutewise.service.aws import client, resource
from minutewise.service.runs import answers, records, texts, watcher
from minutewise.service.runs.planning import Request
from minutewise.service.runs.records import Run
from minutewise.service.storage import workspace
from minutewise.service.storage.parts import consistent

_STAGES = ("starting", "planning", "stop-word elimination", "clustering", "similarity", "publishing")


def start(scope: Scope, meetings: list[str] | None, method: str | None, rebuild: bool = False) -> api.Run:
    method = minutes.Settings(method or minutes.DEFAULT_METHOD).method
    if meetings is not None:
        meetings = sorted(set(meetings))
        texts.check_known(scope.space, meetings)
    published, is_default = records.published(records.newest_first(scope.space)), _is_default(meetings, method)
    # Counting a large space would outlast the request. Its run checks the size at the first step.
    if not (is_default and published and published.is_large):
        texts.check_fits(scope.space, meetings, method, is_default)
    return _described(begin(scope.space, Request(meetings, rebuild, waits=True), method))


def begin(space: str, request: Request | None = None, method: str = minutes.DEFAULT_METHOD) -> Run:
    """Start a run without checking its size. One that is too large fails at its first step, with the cause."""
    request = request or Request()
    run = records.create(space, method, _is_default(request.meetings, method))
    try:
        workspace.write(run.request_key, request)
        client("stepfunctions").start_execution(
            stateMachineArn=resource("WORKFLOW"), name=run.id, input=json.dumps({"run": run.path})
        )
    except ClientError:
        records.finish(run, records.NEVER_STARTED)
        raise
    return run


@consistent
def status(scope: Scope, run_id: str, start: str) -> api.Run:
    run = records.observed(records.get(scope.space, run_id))
    return _described(run, answers.all_related(scope, run, start) if run.status == records.SUCCEEDED else None)


def recent(scope: Scope) -> api.Runs:
    runs = [records.observed(run) for run in records.newest_first(scope.space)]
    stale = answers.is_stale(records.published(runs))
    return api.Runs([_described(run) for run in runs], stale, automatic=bool(watcher.quiet_seconds()))


def _is_default(meetings: list[str] | None, method: str) -> bool:
    return meetings is None and method == minutes.DEFAULT_METHOD


def _described(run: Run, result: api.Related | None = None) -> api.Run:
    done = len(_STAGES) if run.status == records.SUCCEEDED else _STAGES.index(run.stage)
    progress = api.Progress(run.stage, done, len(_STAGES))
    return api.Run(
        run.id, run.status, run.method, run.default, run.started, run.finished, run.texts, run.cause, progress, result
    )
