"""What the page and the command line need for the authorization-code flow with PKCE."""

import base64
import json

from minutewise.answers import Session, SignIn
from minutewise.errors import InputError
from minutewise.service.access import provider


def describe() -> SignIn:
    if not provider.issuer():
        return SignIn(None, None, None, None)
    found = provider.discover()
    return SignIn(found.issuer, provider.client_id(), found.authorization_endpoint, found.scope)


def redeem(code: str, code_verifier: str, redirect_uri: str) -> Session:
    form = {"code": code, "code_verifier": code_verifier, "redirect_uri": redirect_uri}
    return _session(provider.exchange({"grant_type": "authorization_code"} | form))


def renew(refresh_token: str) -> Session:
    # A provider that does not rotate refresh tokens sends no new one.
    return _session(provider.exchange({"grant_type": "refresh_token", "refresh_token": refresh_token}), refresh_token)


def _session(grant: provider.Grant, refresh_token: str | None = None) -> Session:
    if not grant.id_token:
        raise InputError(f"The sign-in provider refused ({grant.error}); sign in again.")
    # Unverified, which does for telling a client when to renew. The authorizer verifies the token at each use.
    claims = json.loads(base64.urlsafe_b64decode(grant.id_token.split(".")[1] + "=="))
    return Session(grant.id_token, int(claims["exp"]), grant.refresh_token or refresh_token)
