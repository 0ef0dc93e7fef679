"""Handing keys to the ingest function, and replaying the events that failed."""

import json
from collections.abc import Callable
from urllib.parse import quote_plus

from minutewise.answers import Replayed
from minutewise.service.aws import client, resource
from minutewise.service.storage import table

# The `eventSource` of a key that did not come from S3.
SOURCE = "minutewise:reindex"


def ingest_now(key: str) -> bool:
    """Wait for the ingest function; False if it failed, was throttled or lost the slot to another worker."""
    functions = client("lambda")
    try:
        response = functions.invoke(FunctionName=resource("INGEST"), Payload=json.dumps(_event(key)))
    except functions.exceptions.TooManyRequestsException:
        return False
    return "FunctionError" not in response and bool(json.load(response["Payload"])["published"])


def ingest_later(key: str) -> None:
    """Lambda retries this one, and puts it in the failure queue if it still fails."""
    invoke_later(resource("INGEST"), _event(key))


def ingest_surely(key: str) -> None:
    if not ingest_now(key):
        ingest_later(key)


def invoke_later(function: str, event: object) -> None:
    client("lambda").invoke(FunctionName=function, InvocationType="Event", Payload=table.as_json(event))


def replay_failures(has_time: Callable[[], bool]) -> Replayed:
    """Send each failed event to its function again. One that fails again returns to the queue."""
    sqs, queue, replayed = client("sqs"), resource("FAILURES"), 0
    while has_time():
        # A short poll asks only some of SQS's servers, and can miss messages.
        messages = sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10, WaitTimeSeconds=1).get("Messages")
        if not messages:
            return Replayed(replayed, more=False)
        for message in messages:
            record = json.loads(message["Body"])
            # Lambda wraps a failed event, whereas the backlog hands on its message as it was.
            if context := record.get("requestContext"):
                invoke_later(context["functionArn"].removesuffix(":$LATEST"), record["requestPayload"])
            else:
                invoke_later(resource("INGEST"), {"Records": [{"eventSource": "aws:sqs", "body": message["Body"]}]})
            sqs.delete_message(QueueUrl=queue, ReceiptHandle=message["ReceiptHandle"])
            replayed += 1
    return Replayed(replayed, more=True)


def _event(key: str) -> dict[str, object]:
    return {"Records": [{"eventSource": SOURCE, "s3": {"object": {"key": quote_plus(key)}}}]}
