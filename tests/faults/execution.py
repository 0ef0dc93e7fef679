"""Step Functions, as far as our definitions use it."""

import json

from minutewise.local import template

DEFINITIONS = {
    "definition": template.source()["Resources"]["Workflow"]["Properties"]["Definition"],
    "watcher": json.loads((template.APP / "functions/workflow/watcher.asl.json").read_text()),
}


class StateError(Exception):
    """Holds what Step Functions hands to a Catch."""


class Execution:
    def __init__(self, world, definition, state):
        self.status, self._world = "RUNNING", world
        # For a step that always crashes, how many calls it gets through first.
        self.doomed = {}
        world.spawn(lambda: self._run(DEFINITIONS[definition], state))

    def abort(self):
        """No further state is entered, but a function that is running runs on."""
        if self.status == "RUNNING":
            self.status = "ABORTED"

    def _run(self, machine, state):
        failure = self._follow(machine, state, [])
        if self.status == "RUNNING":
            self.status = "FAILED" if failure else "SUCCEEDED"

    def _follow(self, machine, state, siblings_failures):
        name = machine["StartAt"]
        while name and self.status == "RUNNING" and not siblings_failures:
            step = machine["States"][name]
            name = step.get("Next")
            try:
                match step["Type"]:
                    case "Task":
                        state = _with(state, step["ResultPath"], self._task(step, state, siblings_failures))
                    case "Map":
                        state = _with(state, step["ResultPath"], self._map(step, state))
                    case "Choice":
                        taken = (c["Next"] for c in step["Choices"] if _at(state, c["Variable"]) == c["BooleanEquals"])
                        name = next(taken, step["Default"])
                    case "Wait" if "SecondsPath" in step:
                        self._world.sleep(_at(state, step["SecondsPath"]))
                    case "Wait":
                        self._world.now += 40 * step["Seconds"]
                    case kind:
                        assert kind == "Fail"
                        return {"Error": step["Error"]}
            except StateError as error:
                if not (catch := _matching(step.get("Catch", ()), error.args[0])):
                    return error.args[0]
                name, state = catch["Next"], _with(state, catch["ResultPath"], error.args[0])
        return None

    def _task(self, step, state, siblings_failures):
        event, retries = _filled(step["Parameters"], state), 0
        while True:
            answer, failure = self._world.invoke("WorkflowFunction", event, self.doomed.get(event["step"]))
            if not failure:
                return answer
            failure = {"Error": failure["errorType"], "Cause": json.dumps(failure)}
            retry, retries = _matching(step["Retry"], failure), retries + 1
            if not retry or retries > retry["MaxAttempts"] or self.status != "RUNNING" or siblings_failures:
                raise StateError(failure)

    def _map(self, step, state):
        """The first failure ends the Map, while the other items' functions run on."""
        failures = []

        def process(item):
            if failure := self._follow(step["ItemProcessor"], _filled(step["ItemSelector"], state, item), failures):
                failures.append(failure)

        jobs = [self._world.spawn(lambda item=item: process(item)) for item in _at(state, step["ItemsPath"])]
        self._world.wait_until(lambda: failures or all(job.dead for job in jobs))
        if failures:
            raise StateError(failures[0])


def _matching(rules, failure):
    return next((rule for rule in rules if {"States.ALL", failure["Error"]} & set(rule["ErrorEquals"])), None)


def _filled(fields, state, item=None):
    def value(path):
        return item if path == "$$.Map.Item.Value" else _at(state, path)

    return {name.removesuffix(".$"): value(given) if name.endswith(".$") else given for name, given in fields.items()}


def _at(state, path):
    for name in path.split(".")[1:]:
        state = state[name]
    return state


def _with(state, path, result):
    return state | {path.removeprefix("$."): result} if path else state
