"""Logs and metrics, which never hold what was said."""

import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit
from botocore.exceptions import ClientError

Handler = Callable[[Any, Any], Any]

logger = Logger(service="minutewise")


class QuietError(Exception):
    """An error whose message holds nothing of the users'."""


class UnexpectedError(QuietError):
    """Stands in for an exception whose message might quote a transcript."""


def measure(**values: float) -> None:
    """Publish metrics through the log. A name that ends in Seconds is a time, and any other a count."""
    metrics = EphemeralMetrics(namespace="minutewise")
    for name, value in values.items():
        metrics.add_metric(name, MetricUnit.Seconds if name.endswith("Seconds") else MetricUnit.Count, value)
    metrics.flush_metrics()


def report(error: Exception) -> str:
    """Log where an error happened, and return what may be said of it: its kind, not its message."""
    kind = type(error).__name__
    if isinstance(error, ClientError):
        kind = f"{error.response.get('Error', {}).get('Code')} from {error.operation_name}"
    logger.error("unexpected error", error=kind, stack=traceback.format_tb(error.__traceback__))
    return kind


def redact_errors(handler: Handler) -> Handler:
    """Lambda copies an uncaught exception's message to logs, failure queues and execution histories."""

    @wraps(handler)
    def guarded(event: Any, context: Any) -> Any:
        try:
            return handler(event, context)
        except QuietError:
            raise
        except Exception as error:
            kind = report(error)
        raise UnexpectedError(kind)

    return guarded
