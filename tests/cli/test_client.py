"""Where the token goes, and what odd answers give, against servers that the tests start."""

import json
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from minutewise import Client, limits
from minutewise.client import connection
from minutewise.errors import UnavailableError
from tests.cli.meetings import FARM, save

NO_MEETINGS = (200, {"meetings": [], "next": None})


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(connection._RETRY, "backoff_factor", 0)


@pytest.fixture
def serve():
    """Starts a server that gives these (status, body, headers...) in turn, and keeps the requests."""
    servers = []

    def start(*answers):
        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, body, *headers = answers[len(server.requests)]
                server.requests.append((self.path, self.headers.get("Authorization")))
                self.send_response(status)
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

            do_GET = do_PUT = do_POST = answer  # noqa: N815

            def log_message(self, *arguments):
                pass

        server = HTTPServer(("127.0.0.1", 0), Handler)
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown(), server.server_close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://stack.invalid", "Plain HTTP"),
        ("http://127.0.0.1.stack.invalid", "Plain HTTP"),
        ("http://localhost@stack.invalid", "The URL must look like"),
        ("http://localhost\\.stack.invalid", "The URL must look like"),
        ("stack.invalid", "The URL must look like"),
        ("file:///stack", "The URL must look like"),
        ("https://stack.invalid:port", "The URL must look like"),
    ],
)
def test_an_unsafe_url_is_refused_before_any_connection(cli, monkeypatch, url, cause):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it connected"))
    result = cli("list", "--url", url, "--token", "secret")
    assert result.code == 1 and cause in result.err and "secret" not in result.err


def test_the_token_comes_from_the_option_the_link_or_the_environment(cli, serve, monkeypatch):
    server = serve(*[NO_MEETINGS] * 3)
    assert "MINUTEWISE_URL" in cli("list").err
    assert "MINUTEWISE_TOKEN" in cli("list", "--url", server.url).err
    monkeypatch.setenv("MINUTEWISE_TOKEN", "third\n")
    monkeypatch.setenv("MINUTEWISE_URL", f"{server.url}/#token=sec%2Bond")
    cli("list", "--token", "first"), cli("list"), cli("list", "--url", server.url)
    assert server.requests == [("/meetings", f"Bearer {token}") for token in ("first", "sec+ond", "third")]


def test_no_redirect_is_followed(cli, serve):
    elsewhere = serve(NO_MEETINGS)
    server = serve((302, b"", ("Location", elsewhere.url)))
    assert "redirects" in cli("list", "--url", server.url, "--token", "secret").err
    assert elsewhere.requests == []


def test_no_proxy_sees_plain_http(cli, serve, monkeypatch):
    proxy, server = serve(NO_MEETINGS), serve(NO_MEETINGS)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert cli("list", "--url", server.url, "--token", "secret").code == 0
    assert proxy.requests == []


def test_the_presigned_url_gets_no_token(cli, serve, monkeypatch):
    monkeypatch.setattr(limits, "API_BODY_BYTES", 10)
    bucket = serve((200, b""))
    permit = {"id": "1", "key": "transcripts/farm.upload", "url": f"{bucket.url}/farm?signature=1", "expires_in": 9}
    server = serve((200, permit), (200, {"status": "stored"}))
    assert cli("upload", save("farm.json", FARM), "--replace", "--url", server.url, "--token", "secret").code == 0
    assert bucket.requests == [("/farm?signature=1", None)]


def test_pages_are_followed_through_an_empty_one_and_through_throttling(cli, serve):
    def page(cursor, *keys):
        return 200, {"problems": [{"key": key, "cause": "It is cut off."} for key in keys], "next": cursor}

    server = serve(page("a&b", "one"), (429, b""), page("c"), page(None, "two"), (200, {"failures": 0}))
    answer = cli("problems", "--json", "--url", server.url, "--token", "secret").json
    assert [problem["key"] for problem in answer["problems"]] == ["one", "two"]
    assert server.requests[2][0] == "/problems?next=a%26b"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, b"<html>"), "does not answer like a minutewise stack"),
        ((200, {"hello": "world"}), "does not answer like a minutewise stack"),
        ((502, b"<html>"), "status 502"),
        ((400, {"message": "No \x1b[2Jgood."}), "No  [2Jgood."),
    ],
)
def test_an_odd_answer_gives_one_line(cli, serve, answer, cause):
    result = cli("list", "--url", serve(*[answer] * 4).url, "--token", "secret")
    assert result.code == 1 and cause in result.err and len(result.err.splitlines()) == 1


def test_a_stack_that_is_down_is_said_once_for_many_files(cli):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    result = cli("upload", save("a.json", FARM), save("b.json", FARM), "--url", url, "--token", "secret")
    assert result.code == 1 and result.err.count("cannot be reached") == 1


def test_a_post_is_repeated_only_if_it_cannot_do_its_work_twice(serve):
    failure = (500, {"message": "It broke."})
    server = serve((429, b""), failure, failure, (200, {"intervals": [0]}))
    client = Client(server.url, "secret")
    with pytest.raises(UnavailableError, match="It broke"):
        client.run()
    assert client.add_speech("farm", "Hello.").intervals == [0]
    runs, runs_again, speech, speech_again = (path for path, _ in server.requests)
    assert runs == runs_again == "/runs" and speech == speech_again


@pytest.mark.parametrize(("command", "name"), [(["list"], "meetings"), (["search", "kiln"], "hits")])
def test_nothing_found_says_when_the_stack_is_indexing(cli, serve, command, name):
    server = serve((200, {name: [], "indexing": True}), (200, {name: []}))
    assert "still indexing" in cli(*command, "--url", server.url, "--token", "secret").err
    assert cli(*command, "--url", server.url, "--token", "secret").err == ""


def test_related_fails_with_the_cause_when_the_last_run_did(cli, serve):
    server = serve((200, {"minutes": [], "run": None, "stale": True, "failure": "It ran out of memory."}))
    result = cli("related", "monday", "--url", server.url, "--token", "secret")
    assert (result.code, result.err) == (1, "minutewise: The last run failed: It ran out of memory.\n")
