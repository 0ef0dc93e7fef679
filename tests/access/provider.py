"""An OpenID Connect provider on loopback: oidc-provider-mock, made to insist on PKCE and on the client's secret.

    with Provider() as provider, Stack(folder, provider.parameters) as stack: ...

Its sign-in page has a button for each of PEOPLE, by name, and one named Deny.
"""

import base64
import re
import secrets
from datetime import timedelta
from hashlib import sha256
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import flask
import oidc_provider_mock
import requests
from werkzeug.serving import WSGIRequestHandler, make_server

CLIENT_ID, CLIENT_SECRET = "minutewise", "a-secret-for-tests"
PEOPLE = {
    "ida": {"email": "Ida@example.org", "email_verified": True},
    "bo": {"email": "bo@example.org", "email_verified": True, "groups": ["people"]},
    "root": {"email": "root@example.org", "email_verified": True, "groups": ["admins"]},
    "unverified": {"email": "ida@example.org"},
}


def challenge_of(verifier):
    return base64.urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")


class Quiet(WSGIRequestHandler):
    def log(self, *args):
        pass


class Provider:
    def __init__(self, token_seconds=3600):
        users = [oidc_provider_mock.User(sub=name, claims=claims) for name, claims in PEOPLE.items()]
        app = oidc_provider_mock.app(user_claims=users, access_token_max_age=timedelta(seconds=token_seconds))
        app.before_request(self._check_token_request)
        app.after_request(self._note_challenge)
        self._challenges = {}
        self._server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.parameters = {
            "OidcIssuer": self.url,
            "OidcClientId": CLIENT_ID,
            "OidcClientSecret": CLIENT_SECRET,
            "AdminGroup": "admins",
        }

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def sign_in(self, stack_url, person):
        """What the page does, without a browser. Gives the stack's answer to POST /sign-in."""
        about, verifier = requests.get(f"{stack_url}/sign-in", timeout=60).json(), secrets.token_urlsafe(48)
        query = {"response_type": "code", "client_id": about["client_id"], "scope": about["scope"]}
        query |= {
            "redirect_uri": f"{stack_url}/",
            "code_challenge": challenge_of(verifier),
            "code_challenge_method": "S256",
        }
        answer = requests.post(
            about["authorization_endpoint"], {"sub": person}, params=query, allow_redirects=False, timeout=60
        )
        grant = {"code": code_in(answer), "code_verifier": verifier, "redirect_uri": f"{stack_url}/"}
        return requests.post(f"{stack_url}/sign-in", json=grant, timeout=60).json()

    def _check_token_request(self):
        request = flask.request
        if request.path != "/oauth2/token":
            return None
        if not request.authorization or request.authorization.password != CLIENT_SECRET:
            return {"error": "invalid_client"}, 401
        code, verifier = request.form.get("code"), request.form.get("code_verifier", "")
        if code and self._challenges.get(code) != ("S256", challenge_of(verifier)):
            return {"error": "invalid_grant"}, 400
        return None

    def _note_challenge(self, response):
        if code := code_in(response):
            self._challenges[code] = tuple(map(flask.request.args.get, ("code_challenge_method", "code_challenge")))
        if response.mimetype == "text/html":
            # Its pages would fetch a style sheet from the internet.
            response.set_data(re.sub(rb"<link[^>]*>", b"", response.get_data()))
        return response


def code_in(redirect):
    return parse_qs(urlsplit(redirect.headers.get("Location", "")).query).get("code", [None])[0]
