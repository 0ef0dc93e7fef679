"""Fires for each object that lands in or leaves the bucket, and again for one that has waited in the backlog."""

import json
import time
from datetime import datetime
from typing import Any
from urllib.parse import unquote_plus

from minutewise.service.ingest import backlog, reindex
from minutewise.service.ingest.worker import ingest
from minutewise.service.storage import keys, reindexing
from minutewise.service.telemetry import logger, measure, redact_errors


@redact_errors
def handler(event: dict[str, Any], context: object) -> dict[str, bool]:
    # Powertools' event classes would add more to a cold start than these few fields are worth.
    published = [_handle(record) for record in event["Records"]]
    return {"published": all(published)}


def _handle(record: dict[str, Any]) -> bool:
    if has_queued := record["eventSource"] == "aws:sqs":
        record = json.loads(record["body"])
    key, from_s3 = unquote_plus(record["s3"]["object"]["key"]), record["eventSource"] == "aws:s3"
    if from_s3 and not has_queued and backlog.must_queue(key):
        backlog.add(key, record)
        return False
    if keys.is_staged(key):
        from minutewise.service.changes import staging

        staging.finish(key)
    if not keys.is_indexed(key):
        return True
    version, slot = ingest(key), keys.slot_of(key)
    if has_queued:
        reindexing.note_handled(key)
    logger.info("ingested", key=key, parts=len(version.parts), problems=len(version.problems))
    if "eventTime" in record:
        lag = time.time() - datetime.fromisoformat(record["eventTime"]).timestamp()
        measure(IngestLagSeconds=lag, UnreadableFiles=int(key in version.problems))
    if slot.kind == keys.Kind.VOCABULARY and from_s3:
        reindex.start(slot.space)
    return version.published
