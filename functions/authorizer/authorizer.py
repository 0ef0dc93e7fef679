"""Tells the API whose bearer token a request carries."""

from typing import Any

from minutewise.errors import UnauthorizedError
from minutewise.service.access.callers import identify
from minutewise.service.telemetry import redact_errors


@redact_errors
def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    # API Gateway writes headers' names in lower case, and `sam local` as they came.
    header = next((value for name, value in event["headers"].items() if name.lower() == "authorization"), "")
    try:
        return {"isAuthorized": True, "context": identify(header).to_context()}
    except UnauthorizedError as error:
        # An HTTP API answers every denial with a bare 403. Without a caller, the API answers 401 and says why.
        return {"isAuthorized": True, "context": {"refusal": str(error)}}
