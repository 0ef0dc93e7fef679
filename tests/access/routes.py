"""The API's own route table, so that a test over it takes in any new route."""

import re
import sys

OPEN = {("GET", "/"), ("GET", "/assets/<name>"), ("GET", "/openapi.json")}


def route_table():
    """A stack must be running."""
    routing = sys.modules["routing"]
    served = {(route.method, route.path) for route in routing.app._static_routes + routing.app._dynamic_routes}
    assert served == OPEN | {(route.method, route.rule) for route in routing.ROUTES}
    return routing.ROUTES


def data_routes():
    """Each as (method, rule)."""
    return sorted((route.method, route.rule) for route in route_table() if not route.is_open)


def filled(rule, meeting, run="none"):
    identifier = {"runs": run, "uploads": "0" * 65}.get(rule.split("/")[1], meeting)
    return re.sub(r"<(\w+)>", lambda match: {"id": identifier, "n": "0", "name": "glossary"}[match[1]], rule)


def every_answer(stack, meetings, query):
    """What every GET route but the audit log's says of these meetings, of every run and of a search."""
    runs = [run["id"] for run in stack.get("/runs")["runs"]]
    rules = [rule for method, rule in data_routes() if method == "GET" and rule != "/audit"]
    paths = {filled(rule, meeting, run) for rule in rules for meeting in meetings for run in runs}
    answers = {
        path: stack.call("GET", path, params={"q": query} if path == "/search" else {}) for path in sorted(paths)
    }
    assert {path: answer.text for path, answer in answers.items() if answer.status_code not in (200, 404)} == {}
    return {path: answer.text for path, answer in answers.items()}
