"""The route table. A route states the permission that it needs, and its function gets the caller's scope.

Besides Powertools' path and query parameters, a route's function may take these, by name:

    scope    the space of ?space=, once the caller is known to have the permission there
    scopes   the same as a list, which for ?space=* holds every space in which they have it
    caller   the caller alone, for a route that is about no space
    data     the body's bytes
    request  the body, read as JSON into the parameter's type
"""

import base64
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.openapi.params import Query
from parameters import checked

from minutewise import limits
from minutewise.errors import InputError
from minutewise.service.access import audit, spaces
from minutewise.service.access.scope import Caller, Permission, Scope
from minutewise.service.storage import reindexing
from minutewise.service.storage.keys import MAIN, id_of, name_of, slot_of

Function = TypeVar("Function", bound=Callable[..., object])

_SUPPLIED = {"scope", "scopes", "caller", "data", "request"}
_SPACE = inspect.Parameter(
    "space", inspect.Parameter.KEYWORD_ONLY, default=MAIN, annotation=Annotated[str, Query(max_length=63)]
)


@dataclass(frozen=True)
class Route:
    """With no `permission` any valid token will do, and a route that `is_open` needs none."""

    method: str
    rule: str
    permission: Permission | None
    is_open: bool
    status: HTTPStatus
    # For an answer that is a file.
    media_types: tuple[str, ...]
    signature: inspect.Signature

    @property
    def query_names(self) -> set[str]:
        return {
            next((extra.alias for extra in get_args(parameter.annotation)[1:] if extra.alias), None) or name
            for name, parameter in self.signature.parameters.items()
            if name not in _SUPPLIED and f"<{name}>" not in self.rule
        } | {"space"}


app = APIGatewayHttpResolver(enable_validation=True)
ROUTES: list[Route] = []


def route(
    line: str,
    permission: Permission | None,
    summary: str,
    *,
    is_open: bool = False,
    status: HTTPStatus = HTTPStatus.OK,
    media_types: tuple[str, ...] = (),
) -> Callable[[Function], Function]:
    """`line` is a method and a rule, such as "GET /meetings/<id>"."""

    def register(function: Function) -> Function:
        method, rule = line.split()
        signature = inspect.signature(function)
        ROUTES.append(this := Route(method, rule, permission, is_open, status, media_types, signature))

        def serve(space: str = MAIN, **arguments: Any) -> Response[str]:
            return _serve(this, function, space, arguments)

        own = [parameter for name, parameter in signature.parameters.items() if name not in _SUPPLIED]
        has_space = {"scope", "scopes"} & signature.parameters.keys()
        serve.__signature__ = inspect.Signature([*own, _SPACE] if has_space else own)  # type: ignore[attr-defined]
        serve.__name__ = function.__name__
        app.route(rule, method, summary=summary)(serve)
        return function

    return register


def _serve(this: Route, function: Callable[..., object], space: str, arguments: dict[str, Any]) -> Response[str]:
    wanted, scopes = this.signature.parameters, list[Scope]()
    if unknown := sorted(app.current_event.query_string_parameters.keys() - this.query_names):
        raise InputError(
            f"There is no parameter {unknown[0][:100]!r} here, only {', '.join(sorted(this.query_names))}."
        )
    supplied: dict[str, object] = {}
    if not this.is_open:
        supplied["caller"] = caller = caller_of(app.current_event.raw_event)
        if this.permission:
            names = spaces.visible_to(caller, this.permission) if space == "*" and "scopes" in wanted else [space]
            scopes = [caller.scope(name, this.permission) for name in names]
            supplied |= {"scopes": scopes, "scope": next(iter(scopes), None)}
    if this.permission in (Permission.READ, Permission.EDIT):
        reindexing.check_upgraded()
    if this.rule.startswith("/meetings/<id>"):
        arguments["id"] = checked(arguments["id"])
    if "data" in wanted:
        supplied["data"] = _body()
    if "request" in wanted:
        supplied["request"] = _json_body(wanted["request"].annotation)
    answer = function(**arguments, **{name: value for name, value in supplied.items() if name in wanted})
    for scope in scopes:
        audit.record_request(scope, this.method, this.rule, _meeting(this, arguments, supplied.get("request")))
    if isinstance(answer, Response):
        return answer
    return Response(this.status, "application/json", msgspec.json.encode(answer).decode())


def _meeting(this: Route, arguments: dict[str, Any], request: object) -> str:
    """The id of the meeting that a request names: in its path, by a file's key or in its body."""
    if this.rule.startswith("/meetings/<id>"):
        return str(arguments["id"])
    return slot_of(arguments["key"]).meeting if "key" in arguments else id_of(name_of(getattr(request, "meeting", "")))


def caller_of(event: dict[str, Any]) -> Caller:
    return Caller.from_context(event["requestContext"]["authorizer"]["lambda"])


def _body() -> bytes:
    event = app.current_event
    data = base64.b64decode(event.body or "") if event.is_base64_encoded else (event.body or "").encode()
    if not event.is_base64_encoded and "\ufffd" in (event.body or ""):
        raise InputError(
            "API Gateway has read this file as UTF-8, which it is not; send it as application/octet-stream."
        )
    if len(data) > limits.API_BODY_BYTES:
        raise InputError(
            f"The body is larger than {limits.API_BODY_BYTES // limits.MEGABYTE} MB; "
            "put the file in the bucket, or get a URL for it from POST /uploads."
        )
    return data


def _json_body(shape: type) -> object:
    """Read from the bytes, since curl labels JSON as a form unless it is told otherwise."""
    data = _body().strip() or b"{}"
    try:
        return msgspec.json.decode(data, type=shape)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not valid ({str(error)[:1000]}).") from None
