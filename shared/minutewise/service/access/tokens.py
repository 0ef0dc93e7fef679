"""Tokens for programs. Each has one space and one role, and only its hash is stored."""

import secrets

from msgspec.structs import asdict, replace

from minutewise import limits
from minutewise.answers import NewToken, Token
from minutewise.errors import InputError, NotFoundError
from minutewise.service.access import audit, registry, spaces
from minutewise.service.access.registry import StoredSpace, StoredToken
from minutewise.service.access.scope import Caller, Permission, Role, Scope


def create(scope: Scope, name: str, role: Role, expires_days: float | None = None) -> NewToken:
    scope.require(Permission.OWN)
    if not (name.strip() and name.isprintable()):
        raise InputError("A token needs a name of one line, such as that of the program that will use it.")
    secret = registry.TOKEN_PREFIX + secrets.token_urlsafe(32)
    expires = None if expires_days is None else registry.timestamp(expires_days)
    token = StoredToken(
        secrets.token_hex(6), registry.digest(secret), name, role, registry.timestamp(), scope.caller.name, expires
    )

    def added(space: StoredSpace) -> StoredSpace:
        if len(space.tokens) >= limits.SPACE_TOKENS:
            raise InputError(f"A space can have at most {limits.SPACE_TOKENS} tokens; revoke one.")
        return replace(space, tokens=(*space.tokens, token))

    spaces.update(scope.space, added)
    audit.record(scope, audit.Action.MANAGE, detail=f"made the {role} token {name} ({token.id})")
    return NewToken(**asdict(_answer(scope.space, token)), token=secret)


def list_for(caller: Caller) -> list[Token]:
    """Those of every space that the caller owns, expired ones included."""
    owned = ((name, space) for name, space in registry.read().items() if caller.may(name, Permission.OWN))
    return [_answer(name, token) for name, space in owned for token in space.tokens]


def revoke(caller: Caller, token_id: str) -> Token:
    if not (token := next((token for token in list_for(caller) if token.id == token_id), None)):
        raise NotFoundError("There is no such token in a space that you own.")
    spaces.update(token.space, lambda space: replace(space, tokens=tuple(t for t in space.tokens if t.id != token_id)))
    audit.record(Scope(token.space, caller), audit.Action.MANAGE, detail=f"revoked the token {token.name} ({token.id})")
    return token


def _answer(space: str, token: StoredToken) -> Token:
    return Token(token.id, token.name, space, str(token.role), token.created, token.created_by, token.expires)
