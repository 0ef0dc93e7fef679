"""Serves the HTTP API and the web page. The authorizer has already said who the caller is."""

import json
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

# Importing these fills the route table.
import access_routes  # noqa: F401
import change_routes  # noqa: F401
import meeting_routes  # noqa: F401
import openapi  # noqa: F401
import page_routes  # noqa: F401
import run_routes  # noqa: F401
import stack_routes  # noqa: F401
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError as NoRouteError
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError
from routing import app, caller_of

from minutewise import errors
from minutewise.service.telemetry import redact_errors, report

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}

_STATUSES = {
    errors.UnauthorizedError: HTTPStatus.UNAUTHORIZED,
    errors.ForbiddenError: HTTPStatus.FORBIDDEN,
    errors.NotFoundError: HTTPStatus.NOT_FOUND,
    errors.ConflictError: HTTPStatus.CONFLICT,
    errors.UnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
}


@redact_errors
def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    # API Gateway decodes the path, but Powertools' routes match few characters outside ASCII.
    event["rawPath"] = quote(event["rawPath"], errors="replace")
    response = app.resolve(event, context)
    return response | {"headers": HEADERS | response["headers"]}


def explain(error: Exception) -> Response[str]:
    try:
        # A caller whose token is bad learns nothing else, not even that the route or a parameter is wrong.
        if app.current_event.raw_event["requestContext"].get("authorizer"):
            caller_of(app.current_event.raw_event)
    except errors.InputError as refusal:
        error = refusal
    match error:
        case NoRouteError():
            status, message = HTTPStatus.NOT_FOUND, "There is no such route; /openapi.json lists them."
        case errors.InputError():
            status, message = _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST), str(error)
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
            status, message = HTTPStatus.BAD_REQUEST, f"The request is not valid ({'; '.join(faults)})."
        case _:
            status, message = HTTPStatus.INTERNAL_SERVER_ERROR, f"The service failed ({report(error)}); try again."
    return Response(status, "application/json", json.dumps({"message": message}))


app.exception_handler([NoRouteError, RequestValidationError, Exception])(explain)
