"""`login` and `logout`: the authorization-code flow with PKCE, which comes back to this machine (RFC 8252)."""

import base64
import os
import secrets
import tempfile
import time
import webbrowser
from argparse import Namespace
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from minutewise.answers import Me, Session, SignIn
from minutewise.cli.output import note
from minutewise.client.connection import Connection
from minutewise.errors import InputError, StackError, UnavailableError

_WAIT_SECONDS = 300
_RENEW_EARLY_SECONDS = 60
# Google has no offline_access scope, and gives a refresh token only with these.
_EXTRA_PARAMETERS = {"https://accounts.google.com": {"access_type": "offline", "prompt": "consent"}}


def login(options: Namespace) -> None:
    stack = _stack(options.url)
    provider = stack.call(SignIn, "GET", "/sign-in")
    if not (endpoint := provider.authorization_endpoint):
        raise InputError(f"{stack.url} has no sign-in; set MINUTEWISE_TOKEN to one of its tokens.")
    if urlsplit(endpoint).scheme not in ("http", "https"):
        raise StackError(f"{stack.url} names a sign-in page that is no web address; check the URL.")
    state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
    with _Redirect(options.port, state) as redirect:
        query = {
            "response_type": "code",
            "client_id": provider.client_id,
            "scope": provider.scope,
            "redirect_uri": redirect.uri,
            "state": state,
            "code_challenge": base64.urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("="),
            "code_challenge_method": "S256",
        } | _EXTRA_PARAMETERS.get(provider.issuer or "", {})
        link = f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode(query)}"
        note(f"Sign in at {link}")
        code = redirect.wait_for_code(None if options.no_browser else link)
    grant = {"code": code, "code_verifier": verifier, "redirect_uri": redirect.uri}
    session = stack.call(Session, "POST", "/sign-in", grant)
    me = Connection(stack.url, session.token).call(Me, "GET", "/me")
    _store(stack.url, session)
    spaces = ", ".join(space.name for space in me.spaces) or "none yet; ask an owner to add that name to one"
    note(f"Signed in as {me.name}. Your spaces: {spaces}.")


def logout(options: Namespace) -> None:
    url = _stack(options.url).url
    _path(url).unlink(missing_ok=True)
    note(f"Signed out of {url} on this machine.")


def stored_token(url: str) -> str | None:
    """The token from `login` for this very stack, renewed if it is about to expire."""
    stack = _stack(url)
    try:
        session = msgspec.json.decode(_path(stack.url).read_bytes(), type=Session)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    if session.refresh_token and session.expires_at < time.time() + _RENEW_EARLY_SECONDS:
        try:
            session = stack.call(Session, "POST", "/sign-in", {"refresh_token": session.refresh_token})
        except (StackError, UnavailableError):
            raise
        except InputError:
            # The stack will refuse the old token once it has expired, and say to log in again.
            return session.token
        _store(stack.url, session)
    return session.token


def _stack(url: str | None) -> Connection:
    if not (url := url or os.environ.get("MINUTEWISE_URL")):
        raise InputError("There is no URL; give --url, or set MINUTEWISE_URL.")
    # The routes for signing in ignore the token.
    return Connection(url, "none")


def _path(url: str) -> Path:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "minutewise")
    return folder / f"session-{sha256(url.encode()).hexdigest()[:32]}.json"


def _store(url: str, session: Session) -> None:
    path = _path(url)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    # A temporary file is readable by its owner alone from the start.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(msgspec.json.encode(session))
    Path(file.name).replace(path)


class _Redirect(ThreadingHTTPServer):
    """Where the provider sends the browser back to."""

    def __init__(self, port: int, state: str) -> None:
        try:
            super().__init__(("127.0.0.1", port), _RedirectHandler)
        except (OSError, OverflowError) as error:
            raise InputError(f"Port {port} cannot be used ({error}); free it, or choose one with --port.") from None
        # Cognito allows plain HTTP only to this name.
        self.uri = f"http://localhost:{self.server_port}/"
        self.state, self.answers = state, Queue[dict[str, str]]()

    def wait_for_code(self, link_to_open: str | None) -> str:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        try:
            if link_to_open:
                webbrowser.open(link_to_open)
            answer = self.answers.get(timeout=_WAIT_SECONDS)
        except Empty:
            raise InputError(f"No sign-in came back; check that the provider allows the redirect {self.uri}") from None
        finally:
            self.shutdown()
        if "code" not in answer:
            raise InputError(
                f"The sign-in provider refused ({answer.get('error_description') or answer.get('error')})."
            )
        return answer["code"]


class _RedirectHandler(BaseHTTPRequestHandler):
    server: _Redirect

    def do_GET(self) -> None:
        answer = dict(parse_qsl(urlsplit(self.path).query))
        # Any web page can send the browser here, and must not sign the user in as somebody else.
        if answer.get("state") != self.server.state:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(b"You can close this tab and go back to the terminal.")
        return self.server.answers.put(answer)

    def log_message(self, *args: object) -> None:
        """The request line holds the code."""
