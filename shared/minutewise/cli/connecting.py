"""The stack that the options or the environment name."""

import os
from argparse import Namespace

from minutewise.client import Client
from minutewise.errors import InputError


def connect(options: Namespace) -> Client:
    def from_login() -> str | None:
        from minutewise.cli.login import stored_token

        return stored_token(url)

    url: str = options.url or os.environ.get("MINUTEWISE_URL", "")
    if not url:
        raise InputError("There is no stack to ask; give its URL with --url, or set MINUTEWISE_URL.")
    # A link's own token goes with that link, whatever token the environment holds for another stack.
    token = options.token or (None if "#token=" in url else os.environ.get("MINUTEWISE_TOKEN") or from_login)
    return Client(url, token, space=space_of(options))


def space_of(options: Namespace) -> str | None:
    return options.space or os.environ.get("MINUTEWISE_SPACE") or None
