"""The queue that paces an archive which is copied in, so that it starves neither live meetings nor the API."""

import json

from minutewise.service.aws import client, resource
from minutewise.service.storage import keys, reindexing
from minutewise.service.storage.keys import Kind


def must_queue(key: str) -> bool:
    """Live intervals never wait, and neither does what someone has just sent through the API."""
    is_document = keys.slot_of(key).kind in (Kind.TRANSCRIPT, Kind.MINUTE, Kind.STRAY)
    return is_document and keys.is_indexed(key) and not key.endswith(keys.UPLOAD)


def add(key: str, s3_record: object) -> None:
    reindexing.note_queued(key)
    client("sqs").send_message(QueueUrl=resource("BACKLOG"), MessageBody=json.dumps(s3_record))


def length(queue: str = "BACKLOG") -> int:
    """Roughly how many messages wait in the queue or are being handled."""
    names = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"]
    found = client("sqs").get_queue_attributes(QueueUrl=resource(queue), AttributeNames=names)["Attributes"]
    return sum(int(found[name]) for name in names)
