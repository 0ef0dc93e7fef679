"""Who a bearer token stands for: the administrator, a program with a space's token, or a person who has signed in."""

import hmac
import os
from functools import cache

from aws_lambda_powertools.utilities.parameters import SecretsProvider

from minutewise.errors import UnauthorizedError
from minutewise.service.access import provider, registry
from minutewise.service.access.scope import Caller
from minutewise.service.aws import client, resource

# With API Gateway's own cache, this bounds how long a rotated secret keeps working.
_CACHE_SECONDS = 30


def identify(header: str) -> Caller:
    """The caller behind an Authorization header. Roles are read afresh, so only API Gateway's cache delays a change."""
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not (token := token.strip()):
        raise UnauthorizedError("Send the token as `Authorization: Bearer <token>`.")
    secret = str(_secrets().get(resource("TOKEN_SECRET"), max_age=_CACHE_SECONDS)).strip()
    if hmac.compare_digest(token.encode(), secret.encode()):
        return Caller("administrator", is_admin=True)
    if token.startswith(registry.TOKEN_PREFIX):
        return _program(token)
    if provider.issuer() and token.count(".") == 2:
        return _person(token)
    raise UnauthorizedError("The token is not one of this stack's; check it, or sign in again.")


@cache
def _secrets() -> SecretsProvider:
    return SecretsProvider(boto3_client=client("secretsmanager"))


def _program(token: str) -> Caller:
    digest, now = registry.digest(token), registry.timestamp()
    for name, space in registry.read().items():
        for stored in space.tokens:
            if hmac.compare_digest(stored.sha256, digest) and (stored.expires is None or now < stored.expires):
                return Caller(f"token:{stored.name} ({stored.id})", roles={name: frozenset({stored.role})})
    raise UnauthorizedError("The token has expired or been revoked; ask an owner of its space for another.")


def _person(token: str) -> Caller:
    # PyJWT and cryptography are slow to import, and a stack without sign-in never needs them.
    from minutewise.service.access.id_tokens import verified_identity

    identity = verified_identity(token)
    roles = {
        name: frozenset(space.members[member] for member in identity.members & space.members.keys())
        for name, space in registry.read().items()
    }
    admin_group = os.environ.get("MINUTEWISE_ADMIN_GROUP")
    is_admin = bool(admin_group) and f"group:{admin_group}" in identity.members
    return Caller(identity.name, is_admin, {name: held for name, held in roles.items() if held})
