"""Who may call the API."""

import hmac
from functools import cache

from aws_lambda_powertools.utilities.parameters import SecretsProvider

from minutewise.service.access.scope import Caller
from minutewise.service.aws import client, resource

# With API Gateway's own cache, this bounds how long a rotated token keeps working.
_CACHE_SECONDS = 30


@cache
def _secrets() -> SecretsProvider:
    return SecretsProvider(boto3_client=client("secretsmanager"))


def identify(header: str) -> Caller | None:
    scheme, _, offered = header.partition(" ")
    token = str(_secrets().get(resource("TOKEN_SECRET"), max_age=_CACHE_SECONDS)).strip()
    if scheme.lower() == "bearer" and token and hmac.compare_digest(offered.strip().encode(), token.encode()):
        return Caller("administrator", is_admin=True)
    return None
