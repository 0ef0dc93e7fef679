"""API Gateway, which moto lacks: the template's routes and authorizer, in front of the real handlers."""

import base64
import json
from collections.abc import Iterable
from threading import Lock
from typing import Any

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from minutewise.local.deployment import Deployment
from minutewise.local.environment import ACCESS_KEY_ID, LOOPBACK, SECRET_ACCESS_KEY
from minutewise.local.runtime import Runtime
from minutewise.service.access.scope import Caller
from minutewise.service.telemetry import QuietError

_ANY = "x-amazon-apigateway-any-method"
_POLICY = "Content-Security-Policy"
_REQUEST_BYTES = 10 * 1024 * 1024


class Gateway:
    def __init__(self, deployment: Deployment, runtime: Runtime) -> None:
        self._deployment, self._runtime = deployment, runtime
        # Like one instance of a Lambda function, Powertools' resolver takes one request at a time.
        self._busy = Lock()
        rules = [
            Rule(
                path.replace("{proxy+}", "<path:proxy>").replace("{", "<").replace("}", ">"),
                methods=None if method == _ANY else [method],
                endpoint="open" if operation["security"] == [{"NONE": []}] else "closed",
            )
            for path, operations in deployment.resources["Api"]["Properties"]["Body"]["paths"].items()
            for method, operation in operations.items()
        ]
        self._routes = Map(rules, merge_slashes=False).bind("")

    def __call__(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        request = Request(environ)
        request.max_content_length = _REQUEST_BYTES
        try:
            response = self._answer(request)
        except HTTPException as error:
            response = _message(error.code or 500, error.name)
        except QuietError:
            # A function has failed, and has logged why.
            response = _message(500, "Internal Server Error")
        return response(environ, start_response)

    def _answer(self, request: Request) -> Response:
        functions, event = self._deployment.functions, _event(request)
        if self._routes.match(request.path, request.method)[0] == "closed":
            if "authorization" not in event["headers"]:
                return _message(401, "Unauthorized")
            verdict = self._runtime.invoke(functions["AuthorizerFunction"], event)
            if not verdict["isAuthorized"]:
                return _message(403, "Forbidden")
            event["requestContext"]["authorizer"] = {"lambda": verdict["context"]}
        event |= {"body": base64.b64encode(request.get_data()).decode(), "isBase64Encoded": True}
        with self._busy:
            answer = self._runtime.invoke(functions["ApiFunction"], event)
        body = base64.b64decode(answer["body"]) if answer["isBase64Encoded"] else answer["body"]
        response = Response(body, answer["statusCode"], answer["headers"])
        if request.path == "/status" and response.status_code == 200:
            response.set_data(json.dumps(self._local_status(json.loads(body), event)))
        if policy := response.headers.get(_POLICY):
            # The AWS port is another one after a restart, and a page that stayed open must still upload to it.
            response.headers[_POLICY] = policy.replace(self._deployment.endpoint, f"http://{LOOPBACK}:*")
        return response

    def _local_status(self, status: dict[str, Any], event: dict[str, Any]) -> dict[str, Any]:
        if Caller.from_context(event["requestContext"]["authorizer"]["lambda"]).is_admin:
            status["indexing"] += self._runtime.pending
            status["aws_endpoint"] = self._deployment.endpoint
            status |= {"aws_access_key_id": ACCESS_KEY_ID, "aws_secret_access_key": SECRET_ACCESS_KEY}
        return status


def _event(request: Request) -> dict[str, Any]:
    return {
        "version": "2.0",
        "rawPath": request.path,
        "rawQueryString": request.query_string.decode("latin-1"),
        "queryStringParameters": {name: ",".join(values) for name, values in request.args.lists()},
        "headers": {name.lower(): value for name, value in request.headers},
        "requestContext": {"stage": "$default", "http": {"method": request.method, "path": request.path}},
    }


def _message(status: int, message: str) -> Response:
    return Response(json.dumps({"message": message}), status, mimetype="application/json")
