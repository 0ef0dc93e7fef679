"""The two ways to moto: the AWS port for other programs, and a direct call for this process's own clients."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache
from io import BytesIO, IOBase
from typing import Any
from urllib.parse import unquote, urlsplit

import boto3
from botocore.awsrequest import AWSPreparedRequest, AWSResponse
from botocore.handlers import BUILTIN_HANDLERS
from moto.moto_server.werkzeug_app import create_backend_app
from werkzeug import Request, Response
from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import ClosingIterator

from minutewise.local import signatures
from minutewise.local.emulator import s3
from minutewise.local.environment import ACCESS_KEY_ID, LOOPBACK

# moto's name for each service, by the name that a request is signed for. Its other routes cannot be reached.
_BACKENDS = {"lambda": "awslambda", "states": "stepfunctions"} | {
    name: name for name in ("cloudformation", "dynamodb", "events", "s3", "secretsmanager", "sqs", "sts", "transcribe")
}
# moto's state machines call their tasks with this key.
_STATE_MACHINE_KEY_ID = "ak"


def application(environ: Any, start_response: Any) -> Iterable[bytes]:
    request = Request(environ, populate_request=False)
    if request.method == "OPTIONS":
        # A browser's preflight cannot be signed. It is answered for the bucket, which tells nothing of the key.
        environ["PATH_INFO"] = environ["RAW_URI"] = "/" + request.path.split("/")[1]
        return _call("s3", environ | {"QUERY_STRING": ""}, b"", start_response)
    try:
        service = signatures.verified_service(request)
    except signatures.SignatureError as error:
        return _refusal(request, str(error))(environ, start_response)
    if service not in _BACKENDS:
        return _refusal(request, "The local stack has no such service.")(environ, start_response)
    if service == "s3" and request.method == "PUT" and request.mimetype == "application/x-www-form-urlencoded":
        # curl labels a file as a form, and moto would then store nothing of it.
        del environ["CONTENT_TYPE"]
    return _call(service, environ, request.get_data(), start_response)


def call_in_process(port: int) -> None:
    """Spare every boto3 client made from now on the HTTP round trip, which costs more than most calls."""
    hosts = {f"{LOOPBACK}:{port}", f"localhost:{port}"}

    def send(request: AWSPreparedRequest, **_: Any) -> AWSResponse | None:
        url = urlsplit(request.url)
        headers = {name: v.decode("latin-1") if isinstance(v, bytes) else v for name, v in request.headers.items()}
        credential = signatures.CREDENTIAL.search(headers.get("Authorization", ""))
        if not (url.netloc in hosts and credential and credential["key_id"] in (ACCESS_KEY_ID, _STATE_MACHINE_KEY_ID)):
            return None
        environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()} | {
            "REQUEST_METHOD": request.method,
            "HTTP_HOST": url.netloc,
            "RAW_URI": url.path or "/",
            "PATH_INFO": unquote(url.path or "/", "latin-1"),
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": headers.get("Content-Type", ""),
            "wsgi.url_scheme": "http",
        }
        body: Any = request.body or b""
        data = body.encode() if isinstance(body, str) else body.read() if hasattr(body, "read") else bytes(body)
        service = credential["service"]
        chunks, status, answer_headers = run_wsgi_app(lambda env, start: _call(service, env, data, start), environ)
        return AWSResponse(request.url, int(status[:3]), answer_headers, _Body(chunks))  # type: ignore[arg-type]

    BUILTIN_HANDLERS.append(("before-send", send))
    # A session copies those handlers when it is made.
    boto3.DEFAULT_SESSION = None


def _call(service: str, environ: Any, body: bytes, start_response: Any) -> Iterable[bytes]:
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    with s3.lock if service == "s3" else nullcontext():
        return _backend_application(service)(environ, start_response)  # type: ignore[no-any-return]


@cache
def _backend_application(service: str) -> Any:
    return create_backend_app(_BACKENDS[service])  # type: ignore[arg-type]


def _refusal(request: Request, message: str) -> Response:
    if "X-Amz-Target" in request.headers:
        return Response(f'{{"__type": "AccessDeniedException", "message": "{message}"}}', 403)
    body = f"<Error><Code>AccessDenied</Code><Message>{message}</Message></Error>"
    # Only our own page gets this far with an Origin. Without the header it could not tell a refusal from an outage.
    return Response(body, 403, {"Access-Control-Allow-Origin": request.origin or "null"}, mimetype="application/xml")


class _Body(IOBase):
    """What botocore needs of urllib3's response. It takes chunks only as they are read."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._unread = ClosingIterator(chunks), bytearray()

    def readable(self) -> bool:
        return True

    def read(self, amt: int | None = None) -> bytes:
        while (amt is None or len(self._unread) < amt) and (chunk := next(self._chunks, None)) is not None:
            self._unread += chunk
        data = bytes(self._unread[:amt])
        del self._unread[:amt]
        return data

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def stream(self) -> Iterable[bytes]:
        return [self.read()]

    def close(self) -> None:
        self._chunks.close()
