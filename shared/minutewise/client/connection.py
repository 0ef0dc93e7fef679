"""Requests to a stack, local or deployed. The token goes nowhere else."""

import ipaddress
import json
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3

from minutewise import errors
from minutewise.answers import Error
from minutewise.errors import InputError, StackError
from minutewise.service.storage.keys import name_of

Answer = TypeVar("Answer")
Token = str | Callable[[], str | None] | None

_TIMEOUT_SECONDS = 60
_REFUSALS = {
    403: errors.ForbiddenError,
    404: errors.NotFoundError,
    409: errors.ConflictError,
    **dict.fromkeys((429, 500, 502, 503, 504), errors.UnavailableError),
}


class _Retry(urllib3.Retry):
    def is_retry(self, method: str, status_code: int, has_retry_after: bool = False) -> bool:
        # A POST that failed may still have started its run; one that was throttled has not.
        return status_code == HTTPStatus.TOO_MANY_REQUESTS or super().is_retry(method, status_code, has_retry_after)


_RETRY = _Retry(
    3,
    other=0,
    status_forcelist=(500, 502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
    respect_retry_after_header=False,
)


class Connection:
    def __init__(self, url: str, token: Token) -> None:
        address = _private(url.strip())
        self.url = f"{address.scheme}://{address.netloc}{address.path.rstrip('/')}"
        self._token = token or parse_qs(address.fragment).get("token", [""])[0]
        self._pool = _pool_for(address)
        self._authorization()

    def call(self, kind: type[Answer], method: str, path: str, body: object = None, **query: object) -> Answer:
        """`body` is bytes, or a value to send as JSON. The answer speaks of meetings by name, not by id."""
        answer = self.fetch(method, path, body, **query)
        try:
            return msgspec.convert(json.loads(answer, object_hook=_with_name), kind)
        except ValueError:
            raise StackError(f"{self.url} does not answer like a minutewise stack of this version; check it.") from None

    def fetch(self, method: str, path: str, body: object = None, **query: object) -> bytes:
        given = {name: str(v).lower() if isinstance(v, bool) else v for name, v in query.items() if v is not None}
        url = self.url + quote(path, errors="replace") + (f"?{urlencode(given, errors='replace')}" if given else "")
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = body if body is None or isinstance(body, bytes) else json.dumps(msgspec.to_builtins(body)).encode()
        response = _send(self._pool, method, url, data, {"Authorization": self._authorization(), "Content-Type": kind})
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise self._refusal(response)
        return response.data

    def put_presigned(self, url: str, data: bytes) -> None:
        """The URL is its own permission, so the token stays here."""
        if _is_loopback(address := _private(url)) and not _is_loopback(urlsplit(self.url)):
            raise StackError("The stack asked for an upload to this machine, which a deployed stack never does.")
        with _pool_for(address) as pool:
            status = _send(pool, "PUT", url, data, {"Content-Type": "application/octet-stream"}).status
        if status != HTTPStatus.OK:
            raise InputError(f"The bucket refused the upload with status {status}; try again.")

    def _authorization(self) -> str:
        if not (token := ((self._token() if callable(self._token) else self._token) or "").strip()):
            raise StackError("There is no token; set MINUTEWISE_TOKEN, log in, or use the link that `serve` prints.")
        if not (token.isascii() and token.isprintable()):
            raise StackError("The token holds characters that no token has; copy it again.")
        return f"Bearer {token}"

    def _refusal(self, response: urllib3.BaseHTTPResponse) -> InputError:
        if response.status < HTTPStatus.BAD_REQUEST:
            return StackError(f"{self.url} redirects elsewhere, where the token is not sent; give the stack's own URL.")
        if response.status == HTTPStatus.UNAUTHORIZED:
            return StackError(f"{self.url} refused the token; check it, or run `minutewise login` again.")
        try:
            return _REFUSALS.get(response.status, InputError)(msgspec.json.decode(response.data, type=Error).message)
        except ValueError:
            return StackError(f"{self.url} answered with status {response.status} and no cause; check the URL.")


def _with_name(entry: dict[str, object]) -> dict[str, object]:
    return entry | {"meeting": name_of(meeting)} if isinstance(meeting := entry.get("meeting"), str) else entry


def _private(url: str) -> SplitResult:
    """The parts of a URL at which nobody on the way can read what is sent."""
    try:
        address = urlsplit(url)
        usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        usable = False
    # Parsers disagree on which host is meant when a URL holds "@" or a backslash.
    if not usable or not re.fullmatch(r"[!-~]+", url) or {"@", "\\"} & set(address.netloc):
        raise InputError(
            "The URL must look like http://127.0.0.1:8000 or https://abc123.execute-api.eu-west-1.amazonaws.com."
        )
    if address.scheme == "http" and not _is_loopback(address):
        raise InputError(f"Plain HTTP to {address.hostname} could be read on the way; use https.")
    return address


def _is_loopback(address: SplitResult) -> bool:
    try:
        return address.hostname == "localhost" or ipaddress.ip_address(address.hostname or "").is_loopback
    except ValueError:
        return False


def _pool_for(address: SplitResult) -> urllib3.PoolManager:
    """A proxy from the environment sees only the tunnel of HTTPS."""
    proxy = getproxies().get("https")
    if not proxy or _is_loopback(address) or proxy_bypass(address.netloc):
        return urllib3.PoolManager()
    parts = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=parts.auth and unquote(parts.auth))
    return urllib3.ProxyManager(parts.url, proxy_headers=headers)


def _send(
    pool: urllib3.PoolManager, method: str, url: str, data: bytes | None, headers: dict[str, str]
) -> urllib3.BaseHTTPResponse:
    # Live speech counts once however often it is sent, so that POST can be repeated.
    retries = _RETRY.new(allowed_methods=None) if urlsplit(url).path.endswith("/utterances") else _RETRY
    try:
        return pool.request(
            method, url, body=data, headers=headers, retries=retries, redirect=False, timeout=_TIMEOUT_SECONDS
        )
    except urllib3.exceptions.HTTPError as error:
        # urllib3's own message would quote the URL, which may be presigned.
        reason, address = getattr(error, "reason", error), urlsplit(url)
        cause = getattr(reason.__cause__, "strerror", None) or type(reason).__name__
        advice = "start `minutewise serve`" if _is_loopback(address) else "check the URL and the network"
        raise errors.UnreachableError(f"{address.netloc} cannot be reached ({cause}); {advice}.") from None
