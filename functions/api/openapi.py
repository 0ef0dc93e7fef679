"""The OpenAPI file. Powertools describes the parameters, and msgspec the bodies and answers."""

import json
import re

import msgspec
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.models import HTTPBearer
from routing import ROUTES, app

from minutewise.answers import Error

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


@app.get("/openapi.json", include_in_schema=False)
def describe() -> Response[str]:
    """docs/openapi.json is this answer."""
    document = json.loads(
        app.get_openapi_json_schema(
            title="minutewise",
            version="1",
            description="Live keywords and related minutes from meeting transcripts.",
            security_schemes={"token": HTTPBearer()},
            security=[{"token": []}],
        )
    )
    requests = [route.signature.parameters.get("request") for route in ROUTES]
    answers = [route.signature.return_annotation for route in ROUTES if not route.media_types]
    types = [Error, *answers, *(request.annotation for request in requests if request)]
    references, schemas = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    as_json = {shape: {"application/json": {"schema": to}} for shape, to in zip(types, references, strict=True)}
    document["components"]["schemas"] = schemas
    for route, request in zip(ROUTES, requests, strict=True):
        operation = document["paths"][re.sub(r"<(\w+)>", r"{\1}", route.rule)][route.method.lower()]
        files: dict[str, object] = {media_type: {"schema": {}} for media_type in route.media_types}
        operation["responses"] = {
            route.status: {
                "description": route.status.phrase,
                "content": files or as_json[route.signature.return_annotation],
            },
            "default": {"description": "An error that names its cause", "content": as_json[Error]},
        }
        if request or "data" in route.signature.parameters:
            operation["requestBody"] = {"content": as_json[request.annotation] if request else _FILE}
        if route.is_open:
            operation["security"] = []
        elif route.permission:
            operation["description"] = f"For those who may {route.permission}."
    return Response(200, "application/json", json.dumps(document, indent=1) + "\n")
