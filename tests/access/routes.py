"""The API's own route table, so that a test over it takes in any new route. A stack must be running."""

import re
import sys

OPEN = {("GET", "/"), ("GET", "/assets/<name>"), ("GET", "/openapi.json"), ("GET", "/sign-in"), ("POST", "/sign-in")}


def data_routes():
    """Each that needs a token."""
    routing = sys.modules["routing"]
    routes = [route for route in routing.ROUTES if not route.is_open]
    served = {(route.method, route.path) for route in routing.app._static_routes + routing.app._dynamic_routes}
    # A route that went round the decorator would be checked by nobody.
    assert served - {(route.method, route.rule) for route in routes} == OPEN
    return routes


def request_for(route, space, meeting, run="none", token_id="none", words="sensor"):
    """The method, path and options of a valid request."""
    ids = {"/meetings": meeting, "/runs": run, "/tokens": token_id, "/uploads": "0" * 32 + "-" + "0" * 32}
    top = "/" + route.rule.split("/")[1]
    values = {"id": ids.get(top), "n": "0", "name": {"/spaces": space, "/words": "glossary"}.get(top, "notes")}
    prefix = "" if space == "main" else f"spaces/{space}/"
    query = {"space": space, "q": words, "key": f"{prefix}transcripts/{meeting}.bak"}
    options = {"params": {name: value for name, value in query.items() if name in route.query_names}}
    bodies = {
        "PATCH /meetings/<id>": {"held_at": "2024-03-05"},
        "PATCH /words/<name>": {"add": ["Gardelia"]},
        "POST /proposals/accept": {"name": "Gardelia", "heard_as": []},
        "POST /proposals/reject": {"name": "Kovalenta"},
        "POST /tokens": {"name": "bot", "space": space, "role": "reader"},
        "POST /uploads": {"meeting": "large", "size": 9},
    }
    if "request" in route.signature.parameters:
        options["json"] = bodies.get(f"{route.method} {route.rule}", {})
    elif "data" in route.signature.parameters:
        options["data"] = f"Somebody has said {words} again."
    return route.method, re.sub(r"<(\w+)>", lambda match: values[match[1]], route.rule), options


def every_answer(stack, meetings, words, space="main", token=None):
    """What every GET route says of these meetings, of every run and of a search."""
    runs = [run["id"] for run in stack.get("/runs", space=space)["runs"]] or ["none"]
    routes = [route for route in data_routes() if route.method == "GET"]
    wanted = [request_for(route, space, m, run, words=words) for route in routes for m in meetings for run in runs]
    requests = {path: options for _, path, options in wanted}
    answers = {path: stack.call("GET", path, token, **options) for path, options in requests.items()}
    assert {path: answer.text for path, answer in answers.items() if answer.status_code not in (200, 403, 404)} == {}
    return {path: answer.text for path, answer in answers.items()}
