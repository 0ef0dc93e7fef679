"""The OpenID Connect provider: where its endpoints are, and the exchange of a code for an ID token."""

import os
import re
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
import urllib3
from msgspec import Struct

from minutewise.errors import InputError, UnavailableError

Answer = TypeVar("Answer")

TIMEOUT_SECONDS = 4

# Okta sends groups, and Entra ID refresh tokens, only when asked. Others refuse a scope that they do not know.
_OPTIONAL_SCOPES = ("groups", "offline_access")
_SECURE_URL = re.compile(r"https://|http://(127\.0\.0\.1|localhost)(:\d+)?(/|$)")


class Discovery(Struct, frozen=True):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    scopes_supported: tuple[str, ...] = ()

    @property
    def scope(self) -> str:
        return " ".join(["openid", "email", *(name for name in _OPTIONAL_SCOPES if name in self.scopes_supported)])


class Grant(Struct, frozen=True):
    """The token endpoint's answer."""

    id_token: str | None = None
    refresh_token: str | None = None
    error: str = "it gave no ID token"


def issuer() -> str:
    """Empty in a stack without sign-in."""
    return os.environ.get("MINUTEWISE_OIDC_ISSUER", "")


def client_id() -> str:
    return os.environ["MINUTEWISE_OIDC_CLIENT_ID"]


def discover() -> Discovery:
    if not issuer():
        raise InputError("This stack has no sign-in; use a token, or deploy it with OidcIssuer and OidcClientId.")
    return _discover(issuer().rstrip("/"))


def exchange(form: dict[str, str]) -> Grant:
    """The stack does this for the page and the command line, since some providers want a secret or refuse CORS."""
    headers = {}
    if secret := os.environ.get("MINUTEWISE_OIDC_CLIENT_SECRET"):
        headers = urllib3.make_headers(basic_auth=f"{quote(client_id(), '')}:{quote(secret, '')}")
    else:
        form = form | {"client_id": client_id()}
    return _call("POST", discover().token_endpoint, Grant, fields=form, headers=headers, encode_multipart=False)


@cache
def _discover(url: str) -> Discovery:
    found = _call("GET", f"{url}/.well-known/openid-configuration", Discovery)
    if found.issuer.rstrip("/") != url:
        raise UnavailableError(f"The sign-in provider calls itself {found.issuer}; set OidcIssuer to that.")
    for endpoint in (found.authorization_endpoint, found.jwks_uri):
        _check_secure(endpoint)
    return found


def _check_secure(url: str) -> None:
    if not _SECURE_URL.match(url):
        raise UnavailableError("The sign-in provider's addresses must begin with https://; check OidcIssuer.")


def _call(method: str, url: str, answer: type[Answer], **options: Any) -> Answer:
    _check_secure(url)
    try:
        with urllib3.PoolManager(timeout=TIMEOUT_SECONDS, retries=False) as pool:
            response = pool.request(method, url, **options)
        return msgspec.json.decode(response.data, type=answer)
    except (urllib3.exceptions.HTTPError, msgspec.DecodeError):
        raise UnavailableError(f"The sign-in provider at {issuer()} gives no usable answer; try again.") from None
