"""`serve`: the whole stack on this machine."""

import os
import signal
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from minutewise.answers import Problems
from minutewise.cli import inputs
from minutewise.cli.output import note, progress
from minutewise.client import Client
from minutewise.errors import InputError
from minutewise.export.text import counted

if TYPE_CHECKING:
    from minutewise.local import LocalStack

_POLL_SECONDS = 0.1
_PARAMETERS = {
    "method": "KeywordMethod",
    "interval_seconds": "IntervalSeconds",
    "window": "Window",
    "budget": "Budget",
    "density_weight": "DensityWeight",
    "language": "Language",
    "run_after": "QuietSeconds",
    "oidc_issuer": "OidcIssuer",
    "oidc_client_id": "OidcClientId",
    "admin_group": "AdminGroup",
}


def serve(options: Namespace) -> None:
    with suppress(KeyboardInterrupt), running(options.folder, options) as stack:
        print(f"Open {stack.link}", flush=True)
        note(f"Files dropped into {options.folder} are indexed. Ctrl-C stops the stack.")
        wait_for_index(stack)
        _report(Client(stack.link))
        stay(stack)


def _report(client: Client) -> None:
    if meetings := client.meetings().meetings:
        note(f"Indexed {counted(len(meetings), 'meeting')}.")
    problems = client.pages(Problems, "/problems").problems
    for outcome, passed_over in (("could not be read", False), ("passed over", True)):
        if count := sum(problem.passed_over == passed_over for problem in problems):
            note(f"{counted(count, 'file')} {outcome}; the page says why, under Problems.")


@contextmanager
def running(folder: str, options: Namespace) -> Iterator["LocalStack"]:
    # SIGINT too, which a shell turns off for what it starts in the background.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    settings = inputs.settings(options)
    with progress("Starting"):
        try:
            from minutewise.local import LocalStack, template
        except ModuleNotFoundError as error:
            raise InputError(f'The local stack needs {error.name}; run: pip install "minutewise[local]"') from None
        given = {name: value for name in _PARAMETERS if (value := getattr(options, name, None)) is not None}
        values = {_PARAMETERS[name]: getattr(settings, name, value) for name, value in given.items()}
        if ("oidc_issuer" in given) != ("oidc_client_id" in given):
            raise InputError("Give --oidc-issuer and --oidc-client-id together.")
        if "oidc_issuer" in given:
            values["OidcClientSecret"] = os.environ.get("MINUTEWISE_OIDC_CLIENT_SECRET", "")
        parameters = _parameters(values, template.source()["Parameters"])
        stack = LocalStack(folder, options.port, parameters=parameters).__enter__()
    try:
        yield stack
    finally:
        stack.__exit__()


def _parameters(values: dict[str, Any], declared: dict[str, Any]) -> dict[str, str]:
    """The template's parameters, within the bounds that a deployment would hold them to."""
    parameters = {}
    for name, value in values.items():
        if "MaxValue" in (rules := declared[name]):
            least, most = rules["MinValue"], rules["MaxValue"]
            if value not in range(least, most + 1):
                raise InputError(f"In a stack, {name} must be a whole number from {least} to {most}.")
            value = int(value)
        parameters[name] = str(value)
    return parameters


def wait_for_index(stack: "LocalStack") -> None:
    most = 0
    with progress("Indexing") as advance:
        while pending := stack.runtime.pending:
            most = max(most, pending)
            advance(most - pending, most)
            time.sleep(_POLL_SECONDS)


def stay(stack: "LocalStack") -> None:
    while True:
        if stack.runtime.pending:
            wait_for_index(stack)
        time.sleep(_POLL_SECONDS)
