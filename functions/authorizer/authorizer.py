"""Tells the API whose bearer token a request carries."""

from typing import Any

from minutewise.errors import UnauthorizedError
from minutewise.service.access.callers import identify
from minutewise.service.telemetry import redact_errors


@redact_errors
def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    try:
        return {"isAuthorized": True, "context": identify(event["headers"].get("authorization", "")).to_context()}
    except UnauthorizedError as error:
        # An HTTP API answers every denial with a bare 403. Without a caller, the API answers 401 and says why.
        return {"isAuthorized": True, "context": {"refusal": str(error)}}
