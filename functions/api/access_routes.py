"""Spaces, tokens, the audit log and signing in."""

from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Path, Query
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace
from parameters import Cursor, Name
from routing import route

from minutewise import answers
from minutewise.errors import InputError
from minutewise.service.access import audit, sign_in, spaces, tokens
from minutewise.service.access.scope import Caller, Permission, Role, Scope
from minutewise.service.aws import resource
from minutewise.service.changes import retention
from minutewise.service.ingest.invoking import invoke_later
from minutewise.service.storage import reindexing
from minutewise.service.storage.keys import MAIN, checked_id, name_of

_CENTURY_DAYS = 36_525

SpaceName = Annotated[str, Path(max_length=200)]
Secret = Annotated[str, Meta(max_length=8000)]


class SpaceChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays. With `version`, the change is refused if the space is no longer at it."""

    members: dict[str, Role] | UnsetType = UNSET
    retention_days: Annotated[int, Meta(ge=1, le=_CENTURY_DAYS)] | UnsetType | None = UNSET
    version: int | None = None


class TokenRequest(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=100)]
    role: Role
    space: str = MAIN
    expires_days: Annotated[float, Meta(gt=0, le=_CENTURY_DAYS)] | None = None


class Grant(Struct, frozen=True, forbid_unknown_fields=True):
    """The first three to sign in, or the last to renew a session."""

    code: Secret | None = None
    code_verifier: Secret | None = None
    redirect_uri: Secret | None = None
    refresh_token: Secret | None = None


@route("GET /me", None, "Who the caller is, and what they may do in each of their spaces")
def get_me(caller: Caller) -> answers.Me:
    return answers.Me(caller.name, caller.is_admin, spaces.list_for(caller))


@route("GET /spaces", None, "The caller's spaces")
def list_spaces(caller: Caller) -> answers.Spaces:
    return answers.Spaces(spaces.list_for(caller))


@route("PUT /spaces/<name>", None, "Set a space's members or retention, as its owner; an administrator can create it")
def put_space(
    caller: Caller, request: SpaceChange, name: SpaceName, dry_run: Annotated[bool, Query()] = False
) -> answers.Space:
    scope = caller.scope(name, Permission.OWN)
    if request.retention_days:
        reindexing.check_rebuilt()
    # Counted first, since the meetings may begin to go as soon as the change is saved.
    planned = spaces.change(scope, request.members, request.retention_days, request.version, dry_run=True)
    expiring = retention.count_expiring(scope, planned.retention_days) if planned.retention_days else 0
    space = planned if dry_run else spaces.change(scope, request.members, request.retention_days, request.version)
    if expiring and not dry_run:
        invoke_later(resource("MAINTENANCE"), {})
    return replace(space, expiring=expiring)


@route("DELETE /spaces/<name>", None, "Remove an empty space with its members and tokens, as an administrator")
def delete_space(caller: Caller, name: SpaceName) -> answers.Spaces:
    spaces.delete(caller.scope(name, Permission.ADMINISTER))
    return answers.Spaces(spaces.list_for(caller))


@route("POST /tokens", None, "Make a token for a space that the caller owns")
def create_token(caller: Caller, request: TokenRequest) -> answers.NewToken:
    return tokens.create(caller.scope(request.space, Permission.OWN), request.name, request.role, request.expires_days)


@route("GET /tokens", None, "The tokens of one space, or of all that the caller owns")
def list_tokens(caller: Caller, only: Annotated[str, Query(alias="space", max_length=63)] = "*") -> answers.Tokens:
    if only != "*":
        caller.scope(only, Permission.OWN)
    return answers.Tokens([token for token in tokens.list_for(caller) if only in ("*", token.space)])


@route("DELETE /tokens/<id>", None, "Revoke a token of a space that the caller owns")
def revoke_token(caller: Caller, id: Annotated[str, Path(max_length=200)]) -> answers.Token:
    return tokens.revoke(caller, id)


@route("GET /audit", Permission.OWN, "Who read, exported, changed or deleted which meeting, newest first")
def get_audit(
    scope: Scope, meeting: Name = None, start: Cursor = "", limit: Annotated[int, Query(ge=1, le=200)] = 100
) -> answers.AuditLog:
    return audit.entries(scope, checked_id(name_of(meeting)) if meeting else "", start, limit)


@route("GET /sign-in", None, "Where and how people sign in", is_open=True)
def get_sign_in() -> answers.SignIn:
    return sign_in.describe()


@route("POST /sign-in", None, "Exchange an authorization code or a refresh token for an ID token", is_open=True)
def post_sign_in(request: Grant) -> answers.Session:
    if request.refresh_token:
        return sign_in.renew(request.refresh_token)
    if not (request.code and request.code_verifier and request.redirect_uri):
        raise InputError("Send code, code_verifier and redirect_uri, or a refresh_token.")
    return sign_in.redeem(request.code, request.code_verifier, request.redirect_uri)
