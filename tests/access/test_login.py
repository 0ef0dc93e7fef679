"""`minutewise login`, in a browser, against a provider on loopback."""

import stat
import time
import webbrowser
from argparse import Namespace
from urllib.parse import parse_qs, urlsplit

import msgspec
import pytest
import requests

from minutewise.answers import Session
from minutewise.cli import login, main
from minutewise.errors import InputError
from minutewise.service.access import provider as provider_calls
from tests.access.provider import Provider
from tests.harness import Stack
from tests.web.conftest import browser  # noqa: F401


@pytest.fixture(scope="module")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="module")
def stack(provider, tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served"), provider.parameters) as running:
        running.call("PUT", "/spaces/hr", json={"members": {"user:ida@example.org": "reader"}})
        running.drop({"spaces/hr/review.txt": "The zeppelin needs a sensor."})
        yield running


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("MINUTEWISE_TOKEN", raising=False)
    return tmp_path


def log_in(stack):
    login.login(Namespace(url=stack.url, port=0, no_browser=False))


def test_a_person_signs_in_reads_their_space_and_signs_out(stack, browser, home, monkeypatch, capsys):  # noqa: F811
    def open_link(link):
        with browser.new_context() as context:
            (tab := context.new_page()).goto(link)
            tab.get_by_role("button", name="ida", exact=True).click()
            tab.get_by_text("go back to the terminal").wait_for()

    monkeypatch.setattr(webbrowser, "open", open_link)
    assert main(["login", "--url", stack.url, "--port", "0"]) == 0
    assert "Signed in as user:ida@example.org. Your spaces: hr." in capsys.readouterr().err
    assert [stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*.json")] == [0o600]
    assert login.stored_token("http://127.0.0.1:1") is None

    search = ["search", "zeppelin", "--url", stack.url, "--space", "hr"]
    assert main(search) == 0
    assert "review" in capsys.readouterr().out
    assert main(["logout", "--url", stack.url]) == 0
    assert main(search) == 1


def test_a_redirect_with_another_state_is_ignored_and_a_refusal_is_named(stack, monkeypatch):
    def deny(link):
        query = {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}
        back = query["redirect_uri"]
        assert requests.get(back, {"code": "planted", "state": "other"}, timeout=60).status_code == 404
        requests.get(back, {"error": "access_denied", "state": query["state"]}, timeout=60)

    monkeypatch.setattr(webbrowser, "open", deny)
    with pytest.raises(InputError, match="access_denied"):
        log_in(stack)
    assert login.stored_token(stack.url) is None


def test_a_code_is_worth_nothing_without_its_verifier(stack):
    grant = {"code": "any", "code_verifier": "wrong", "redirect_uri": stack.url}
    answer = requests.post(f"{stack.url}/sign-in", json=grant, timeout=60)
    assert (answer.status_code, "invalid_grant" in answer.text) == (400, True)


def test_a_session_that_is_ending_is_renewed(stack, provider, monkeypatch):
    fresh = msgspec.convert(provider.sign_in(stack.url, "ida"), Session)
    login._store(stack.url, Session("old", int(time.time()), fresh.refresh_token))
    # This provider renews only access tokens, which is allowed. The session then runs out.
    assert login.stored_token(stack.url) == "old"

    monkeypatch.setattr(provider_calls, "exchange", lambda _: provider_calls.Grant(fresh.token))
    assert login.stored_token(stack.url) == fresh.token
    assert msgspec.json.decode(login._path(stack.url).read_bytes(), type=Session) == fresh
