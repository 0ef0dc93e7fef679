"""Checks AWS Signature Version 4, which moto does not: without it, any program on the machine could read the folder."""

import hmac
import re
import time
from datetime import datetime
from hashlib import sha256
from urllib.parse import quote

from werkzeug import Request

from minutewise.local.environment import ACCESS_KEY_ID, SECRET_ACCESS_KEY

CREDENTIAL = re.compile(r"Credential=(?P<key_id>\w+)/(?P<scope>\d{8}/[\w-]+/(?P<service>[\w-]+)/aws4_request)")

_AUTHORIZATION = re.compile(
    rf"{CREDENTIAL.pattern}, ?SignedHeaders=(?P<headers>[\w;.-]+), ?Signature=(?P<signature>[0-9a-f]{{64}})", re.ASCII
)
# How long AWS takes a signed request for.
_REQUEST_SECONDS = 900


class SignatureError(Exception):
    """Says why a request is refused."""


def verified_service(request: Request) -> str:
    """The service that a request or a presigned URL is signed for."""
    if is_presigned := "X-Amz-Signature" in request.args:
        parts = ("Credential", "SignedHeaders", "Signature")
        authorization = ",".join(f"{part}={request.args.get(f'X-Amz-{part}')}" for part in parts)
        date, lifetime = request.args.get("X-Amz-Date", ""), request.args.get("X-Amz-Expires", 0, type=int)
    else:
        authorization = request.headers.get("Authorization", "")
        date, lifetime = request.headers.get("X-Amz-Date", ""), _REQUEST_SECONDS
    signed = _AUTHORIZATION.search(authorization)
    if not signed or signed["key_id"] != ACCESS_KEY_ID:
        raise SignatureError("Sign with Signature Version 4 and the keys from /status, which change at each start.")

    headers = signed["headers"].split(";")
    canonical = _canonical_request(request, signed["service"], headers, is_presigned)
    to_sign = "\n".join(("AWS4-HMAC-SHA256", date, signed["scope"], sha256(canonical.encode()).hexdigest()))
    digest = f"AWS4{SECRET_ACCESS_KEY}".encode()
    for message in (*signed["scope"].split("/"), to_sign):
        digest = hmac.digest(digest, message.encode(), "sha256")
    if not hmac.compare_digest(digest.hex(), signed["signature"]):
        raise SignatureError("The signature does not match the request.")
    # One such header turns an upload into a copy of any other object.
    if any(name.startswith("x-amz-") and name not in headers for name in request.headers.keys(lower=True)):
        raise SignatureError("Every x-amz- header must be signed.")
    if time.time() > datetime.fromisoformat(date).timestamp() + lifetime:
        raise SignatureError("The request has expired.")
    return signed["service"]


def _canonical_request(request: Request, service: str, headers: list[str], is_presigned: bool) -> str:
    path = request.environ["RAW_URI"].partition("?")[0]
    if service == "s3":
        payload_hash = "UNSIGNED-PAYLOAD" if is_presigned else request.headers.get("X-Amz-Content-SHA256", "")
    else:
        # Every service but S3 escapes the path once more.
        path, payload_hash = quote(path), sha256(request.get_data()).hexdigest()
    query = sorted((quote(name, ""), quote(value, "")) for name, value in request.args.items(multi=True))
    query_line = "&".join(f"{name}={value}" for name, value in query if name != "X-Amz-Signature")
    header_lines = "".join(f"{name}:{' '.join(request.headers.get(name, '').split())}\n" for name in headers)
    return "\n".join((request.method, path, query_line, header_lines, ";".join(headers), payload_hash))
