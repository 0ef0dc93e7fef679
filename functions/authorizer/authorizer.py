"""Lets a request through to the API only with the stack's bearer token."""

from typing import Any

from aws_lambda_powertools.utilities.data_classes.api_gateway_authorizer_event import (
    APIGatewayAuthorizerEventV2,
    APIGatewayAuthorizerResponseV2,
)

from minutewise.service.access.callers import identify
from minutewise.service.telemetry import discreet


@discreet
def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    header = APIGatewayAuthorizerEventV2(event).headers.get("authorization", "")
    caller = identify(header)
    return APIGatewayAuthorizerResponseV2(
        authorize=bool(caller), context=caller.to_context() if caller else None
    ).asdict()
