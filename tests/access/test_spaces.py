"""Members, tokens and the audit log."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from minutewise.service.access import audit, registry, tokens
from minutewise.service.access.scope import SYSTEM, Role, Scope
from tests.harness import Stack

SPEECH = "The zeppelin needs a proximity sensor."
NUMBERS = count()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served")) as running:
        running.wait_until_indexed()
        yield running


@pytest.fixture
def space():
    return f"team-{next(NUMBERS)}"


def test_what_a_change_leaves_out_stays_and_a_stale_change_is_refused(stack, space):
    first = stack.call("PUT", f"/spaces/{space}", json={"members": {"user:Ida@example.org": "owner"}}).json()
    second = stack.call("PUT", f"/spaces/{space}", json={"retention_days": 30, "version": first["version"]}).json()
    assert (second["members"], second["retention_days"]) == ({"user:ida@example.org": "owner"}, 30)

    assert stack.call("PUT", f"/spaces/{space}", json={"members": {}, "version": first["version"]}).status_code == 409
    assert stack.call("PUT", f"/spaces/{space}", json={"members": {}}).json()["retention_days"] == 30
    assert stack.call("PUT", f"/spaces/{space}", json={"retention_days": None}).json()["retention_days"] is None


def test_a_dry_run_counts_the_meetings_that_would_go_and_saves_nothing(stack, space):
    stack.drop({f"spaces/{space}/2001-02-03 old.txt": SPEECH, f"spaces/{space}/new.txt": SPEECH})
    answer = stack.call("PUT", f"/spaces/{space}", json={"retention_days": 30}, params={"dry_run": "true"})
    assert answer.json()["expiring"] == 1
    [listed] = [one for one in stack.get("/spaces")["spaces"] if one["name"] == space]
    assert (listed["retention_days"], listed["members"]) == (None, {})


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("HR", {}),
        ("*", {}),
        (".minutewise", {}),
        ("hr", {"members": {"ida@example.org": "reader"}}),
        ("hr", {"members": {"user:ida": "reader"}}),
        ("hr", {"members": {"group:people": "admin"}}),
        ("hr", {"members": {"user:ida@example.org": "reader", "user:IDA@example.org": "owner"}}),
        ("hr", {"retention_days": 0}),
        ("hr", {"retention": 30}),
    ],
)
def test_a_bad_space_is_refused(stack, name, body):
    assert stack.call("PUT", f"/spaces/{name}", json=body).status_code == 400


def test_only_an_empty_space_can_be_deleted_and_its_tokens_go_with_it(stack, space):
    token = stack.new_token(space, "reader")
    stack.drop({f"spaces/{space}/a.txt": SPEECH})
    assert stack.call("DELETE", f"/spaces/{space}").status_code == 409

    stack.call("DELETE", "/meetings/a", params={"space": space})
    stack.wait_until_indexed()
    assert stack.call("DELETE", f"/spaces/{space}").ok
    assert space not in [one["name"] for one in stack.get("/spaces")["spaces"]]
    assert stack.call("GET", "/me", token).status_code == 401


def test_a_token_is_stored_as_a_hash_and_ends_when_it_expires_or_is_revoked(stack, space, monkeypatch):
    brief, lasting = stack.new_token(space, "reader", expires_days=1), stack.new_token(space, "editor")
    listed = stack.call("GET", "/tokens", params={"space": space})
    stored = listed.text + "".join(path.read_text() for path in stack.folder.rglob("*.json"))
    assert registry.digest(brief) in stored and brief not in stored and registry.digest(brief) not in listed.text

    def statuses():
        return [stack.call("GET", "/me", token).status_code for token in (brief, lasting)]

    assert statuses() == [200, 200]
    monkeypatch.setattr(registry, "timestamp", lambda stamp=registry.timestamp: stamp(1.001))
    assert statuses() == [401, 200]
    assert stack.call("DELETE", f"/tokens/{listed.json()['tokens'][1]['id']}").ok
    assert statuses() == [401, 401]


def test_changes_at_the_same_moment_are_all_kept(stack, space):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda n: tokens.create(Scope(space, SYSTEM), f"bot {n}", Role.READER), range(8)))
    assert {token["id"] for token in stack.get("/tokens", space=space)["tokens"]} == {token.id for token in made}


def test_the_audit_log_says_who_did_what_to_which_meeting_and_holds_no_speech(stack, space, monkeypatch):
    monkeypatch.setattr(audit, "_REPEAT_SECONDS", time.time() * 2)
    editor = stack.new_token(space, "editor")

    def call(method, path, data=None, **params):
        assert stack.call(method, path, editor, data=data, params={"space": space, **params}).ok
        stack.wait_until_indexed()

    call("PUT", "/meetings/a/transcript", SPEECH)
    for path in ("/meetings/a/transcript", "/meetings/a/keywords"):
        call("GET", path)
    call("GET", "/search", q="zeppelin")
    call("GET", "/meetings/a/export", format="json")
    call("DELETE", "/meetings/a")

    entries = stack.get("/audit", space=space)["entries"]
    assert [(entry["who"].split()[0], entry["action"], entry["meeting"]) for entry in entries] == [
        ("token:editor", "delete", "a"),
        ("token:editor", "export", "a"),
        ("token:editor", "search", None),
        ("token:editor", "read", "a"),
        ("token:editor", "change", "a"),
        ("administrator", "manage", None),
    ]
    assert not any("zeppelin" in path.read_text() for path in stack.folder.glob(".minutewise/audit/*/*"))

    first = stack.get("/audit", space=space, meeting="a", limit=3)
    rest = stack.get("/audit", space=space, meeting="a", next=first["next"])
    assert (first["entries"] + rest["entries"], rest["next"]) == ([e for e in entries if e["meeting"]], None)
