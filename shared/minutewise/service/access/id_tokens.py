"""Verifies an OpenID Connect ID token, and reads from it who has signed in."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import jwt

from minutewise.errors import UnauthorizedError, UnavailableError
from minutewise.service.access import provider
from minutewise.service.access.scope import member_name

# No HMAC, whose secret would be the provider's public key.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
# Entra ID sends the second in place of the first.
_EMAIL_PROOFS = ("email_verified", "xms_edov")
_GROUP_CLAIMS = ("groups", "cognito:groups")


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    # Each way in which a space can list this person, such as user:ida@example.org or group:people.
    members: frozenset[str]


def verified_identity(token: str) -> Identity:
    """An outage of the provider is another error than a token that is not valid, so that it signs nobody out."""
    try:
        key_id = jwt.get_unverified_header(token).get("kid")
        discovery = provider.discover()
        keys = _key_client(discovery.jwks_uri)
        # A provider with one key need not name it.
        key = keys.get_signing_key(key_id) if key_id else keys.get_jwk_set().keys[0]
        # A provider whose clock runs a moment ahead issues tokens "in the future".
        options: Any = {"require": ["exp", "sub"], "verify_iat": False}
        claims = jwt.decode(token, key, _ALGORITHMS, options, issuer=discovery.issuer, audience=provider.client_id())
    except jwt.PyJWKClientConnectionError:
        raise UnavailableError("The sign-in provider's keys cannot be fetched; try again.") from None
    except jwt.PyJWTError as error:
        raise UnauthorizedError(f"The ID token is not valid ({str(error)[:100]}); sign in again.") from None
    # A token that was issued to another application may name ours as a second audience.
    if claims.get("azp") not in (None, provider.client_id()):
        raise UnauthorizedError("The ID token was issued to another application; sign in again.")
    return _identity(claims)


@cache
def _key_client(url: str) -> jwt.PyJWKClient:
    """Keeps the keys for five minutes, and fetches them sooner when a token names one that it does not know."""
    return jwt.PyJWKClient(url, timeout=provider.TIMEOUT_SECONDS, cooldown_duration=5)


def _identity(claims: dict[str, Any]) -> Identity:
    """An address that the provider does not vouch for counts for nothing, since anybody may have typed it."""
    names = [f"subject:{claims['sub']}"]
    # Cognito passes on another provider's claim as a string.
    if claims.get("email") and any(claims.get(proof) in (True, "true") for proof in _EMAIL_PROOFS):
        names.append(member_name(f"user:{claims['email']}"))
    listed = (claims.get(claim) or [] for claim in _GROUP_CLAIMS)
    groups = [group for value in listed for group in (value if isinstance(value, list) else [value])]
    return Identity(names[-1], frozenset(names + [f"group:{group}" for group in groups]))
