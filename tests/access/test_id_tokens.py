"""Which ID tokens the stack takes, and whom it takes them for."""

import json
import time
from threading import Thread

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from werkzeug import Request, Response
from werkzeug.serving import make_server

from minutewise.service.access import id_tokens
from tests.access.provider import Quiet
from tests.harness import Stack

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
MEMBERS = {"user:Kim@example.org": "reader", "group:bots": "uploader", "subject:42": "editor"}


class Issuer:
    """Publishes keys, and signs whatever it is asked to, as no real provider would."""

    def __init__(self):
        self.keys, self.fetches = {"first": KEY}, 0
        self.server = make_server("127.0.0.1", 0, Request.application(self.answer), request_handler=Quiet)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, request):
        if request.path != "/keys":
            names = ("authorization_endpoint", "token_endpoint", "jwks_uri")
            return Response(json.dumps({"issuer": self.url} | dict.fromkeys(names, f"{self.url}/keys")))
        self.fetches += 1
        if not self.keys:
            return Response(status=503)
        public = jwt.algorithms.RSAAlgorithm.to_jwk
        keys = [public(key.public_key(), True) | {"kid": kid, "alg": "RS256"} for kid, key in self.keys.items()]
        return Response(json.dumps({"keys": keys}))

    def sign(self, key=KEY, kid="first", algorithm="RS256", **claims):
        usual = {"iss": self.url, "aud": "ours", "sub": "1", "exp": time.time() + 60}
        claims = usual | {"email": "kim@example.org", "email_verified": True} | claims
        given = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(given, key and jwt.Key.load(key, algorithm), algorithm, {"kid": kid})


@pytest.fixture(scope="module")
def issuer():
    yield (running := Issuer())
    running.server.shutdown()


@pytest.fixture(scope="module")
def stack(issuer, tmp_path_factory):
    parameters = {"OidcIssuer": issuer.url + "/", "OidcClientId": "ours", "AdminGroup": "admins"}
    with Stack(tmp_path_factory.mktemp("served"), parameters) as running:
        assert running.call("PUT", "/spaces/eng", json={"members": MEMBERS}).ok
        yield running


@pytest.mark.parametrize(
    "fault",
    [
        {"iss": "https://other.example.org"},
        {"aud": "theirs"},
        {"aud": None},
        {"aud": ["theirs", "ours"], "azp": "theirs"},
        {"exp": 1},
        {"exp": None},
        {"nbf": 2**40},
        {"key": OTHER_KEY},
        {"key": OTHER_KEY, "kid": "unknown"},
        {"key": None, "algorithm": "none"},
        {"key": "a-shared-secret-of-thirty-two-bytes", "algorithm": "HS256"},
        {"key": ec.generate_private_key(ec.SECP256R1()), "algorithm": "ES256"},
        {"algorithm": "PS256"},
    ],
)
def test_a_token_with_a_fault_gets_401(stack, issuer, fault):
    assert stack.call("GET", "/meetings", issuer.sign(), params={"space": "eng"}).status_code == 200
    assert stack.call("GET", "/meetings", issuer.sign(**fault), params={"space": "eng"}).status_code == 401


@pytest.mark.parametrize(
    ("claims", "name", "may"),
    [
        ({"email": "KIM@Example.org"}, "user:kim@example.org", ["read"]),
        ({"email": "\N{KELVIN SIGN}im@example.org"}, "user:\N{KELVIN SIGN}im@example.org", None),
        ({"email_verified": False}, "subject:1", None),
        ({"email_verified": "false"}, "subject:1", None),
        ({"email_verified": None}, "subject:1", None),
        ({"email_verified": None, "xms_edov": True}, "user:kim@example.org", ["read"]),
        ({"email": None, "sub": "42"}, "subject:42", ["add", "read", "edit"]),
        ({"groups": ["bots"]}, "user:kim@example.org", ["add", "read"]),
        ({"email": None, "cognito:groups": ["bots"]}, "subject:1", ["add"]),
        ({"email": None, "groups": "bots"}, "subject:1", ["add"]),
        ({"email": None, "groups": "not admins or bots"}, "subject:1", None),
    ],
)
def test_a_person_has_the_roles_that_their_proven_claims_give(stack, issuer, claims, name, may):
    me = stack.call("GET", "/me", issuer.sign(**claims)).json()
    assert (me["name"], me["is_admin"]) == (name, False)
    assert {space["name"]: space["may"] for space in me["spaces"]} == ({"eng": may} if may else {})


def test_only_the_admin_group_makes_an_administrator(stack, issuer, monkeypatch):
    assert stack.call("GET", "/me", issuer.sign(groups=["admins"])).json()["is_admin"]
    monkeypatch.setenv("MINUTEWISE_ADMIN_GROUP", "")
    assert not stack.call("GET", "/me", issuer.sign(groups=["", "admins"])).json()["is_admin"]


def test_keys_are_cached_and_rotated_and_an_outage_signs_nobody_out(stack, issuer, monkeypatch):
    def status(**options):
        return stack.call("GET", "/me", issuer.sign(**options)).status_code

    status()
    fetches = issuer.fetches
    assert (status(), issuer.fetches) == (200, fetches)

    monkeypatch.setattr(id_tokens._key_client(f"{issuer.url}/keys"), "cooldown_duration", 0)
    issuer.keys = {"second": OTHER_KEY}
    assert (status(key=OTHER_KEY, kid="second"), status()) == (200, 401)

    issuer.keys = {}
    assert (status(key=OTHER_KEY, kid="second"), status()) == (200, 500)
    issuer.keys = {"first": KEY}
    assert status() == 200
