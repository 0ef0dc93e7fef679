"""Every route against every role."""

import pytest
import requests

from tests.access.routes import data_routes, request_for
from tests.harness import Stack, own_json

SPEECH = own_json((0, "Ana", "The zeppelin needs a proximity sensor."))
ROLES = ("uploader", "reader", "editor", "owner")

# Written out here, so that a route which asks for too little is caught. Any other GET reads, and the rest edit.
ALLOWED = {
    ROLES: ["GET /me", "GET /spaces", "GET /status"],
    ("uploader", "editor", "owner"): [
        "PUT /meetings/<id>/transcript",
        "PUT /meetings/<id>/intervals/<n>",
        "PUT /meetings/<id>/minutes/<name>",
        "POST /meetings/<id>/utterances",
        "POST /uploads",
        "GET /uploads/<id>",
    ],
    ("reader", "editor", "owner"): ["POST /keywords"],
    ("owner",): ["PUT /spaces/<name>", "POST /tokens", "GET /tokens", "DELETE /tokens/<id>", "GET /audit"],
    (): ["POST /reindex", "GET /failures", "POST /failures/retry", "DELETE /spaces/<name>"],
}


def allowed(route):
    named = (roles for roles, lines in ALLOWED.items() if f"{route.method} {route.rule}" in lines)
    return next(named, ROLES[1:] if route.method == "GET" else ROLES[2:])


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served")) as running:
        running.drop({"spaces/eng/transcripts/monday.json": SPEECH, "spaces/eng/transcripts/monday.bak": SPEECH})
        running.tokens = {role: running.new_token("eng", role) for role in ROLES}
        running.tokens["outsider"] = running.new_token("hr", "owner")
        running.token_id = running.get("/tokens", space="eng")["tokens"][0]["id"]
        running.wait_until_indexed()
        yield running


def call(stack, route, token, space="eng", meeting="monday", token_id=None):
    method, path, options = request_for(route, space, meeting, token_id=token_id or stack.token_id)
    return stack.call(method, path, token, **options)


def stored(stack):
    stack.wait_until_indexed()
    files = {path: path.read_bytes() for path in stack.folder.rglob("*.*") if path.is_file()}
    return stack.items(), {path: data for path, data in files.items() if path.parent.parent.name != "audit"}


def test_every_route_refuses_a_missing_or_wrong_token(stack):
    before = stored(stack)
    for route in data_routes():
        method, path, options = request_for(route, "eng", "monday")
        assert requests.request(method, stack.url + path, timeout=60, **options).status_code == 401, path
        assert call(stack, route, "wrong").status_code == 401, path
    assert stack.call("GET", "/nowhere", "wrong").status_code == 401
    assert stored(stack) == before


def test_every_route_refuses_a_role_that_is_too_low(stack):
    before = stored(stack)
    for route in data_routes():
        for role in set(ROLES) - set(allowed(route)):
            status = 404 if route.rule == "/tokens/<id>" else 403
            assert call(stack, route, stack.tokens[role]).status_code == status, (role, route.method, route.rule)
    assert stored(stack) == before


def test_to_an_outsider_a_space_is_like_one_that_does_not_exist(stack):
    before, outsider = stored(stack), stack.tokens["outsider"]
    for route in data_routes():
        real, made_up = call(stack, route, outsider), call(stack, route, outsider, "nowhere", token_id="none")
        assert (real.status_code, real.text) == (made_up.status_code, made_up.text), route.rule
        assert real.ok == (allowed(route) == ROLES) and '"eng"' not in real.text, route.rule
    assert stack.call("GET", "/search", outsider, params={"q": "zeppelin", "space": "*"}).json()["hits"] == []
    assert stored(stack) == before


def test_an_uploader_cannot_replace_or_hide_what_is_there(stack):
    before, uploader = stored(stack), stack.tokens["uploader"]
    for query in ({}, {"replace": "true"}):
        for path in ("/meetings/monday/transcript", "/meetings/monday/intervals/0"):
            answer = stack.call("PUT", path, uploader, data="Replaced.", params={"space": "eng"} | query)
            assert (answer.status_code in (403, 409), "zeppelin" in answer.text) == (True, False)
    assert stored(stack) == before


def test_a_meeting_moves_only_to_a_space_that_the_caller_may_add_to(stack):
    before = stored(stack)
    for target in ("hr", "main"):
        answer = stack.call(
            "PATCH", "/meetings/monday", stack.tokens["owner"], json={"space": target}, params={"space": "eng"}
        )
        assert answer.status_code == 404
    assert stored(stack) == before


def test_only_an_administrator_is_given_the_keys_of_the_aws_port(stack):
    assert "aws_secret_access_key" not in stack.call("GET", "/status", stack.tokens["owner"]).text


def test_every_route_lets_in_the_roles_that_it_should(stack):
    for number, route in enumerate(data_routes()):
        for role in allowed(route):
            meeting = "monday" if route.method == "GET" else f"{role} {number}"
            answer = call(stack, route, stack.tokens[role], meeting=meeting, token_id="none")
            assert answer.status_code in (200, 202, 404), (role, route.method, route.rule, answer.text)
            assert "no such space" not in answer.text
    for run in stack.get("/runs", space="eng")["runs"]:
        stack.finished(run["id"], "eng")
