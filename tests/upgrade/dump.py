"""Writes what a release stores for a few invented meetings, and what it answers about them.

usage, in a checkout of that release: python PATH/TO/dump.py | gzip > PATH/TO/format-N.json.gz
"""

import base64
import json
import sys
import tempfile

from minutewise.service.aws import client
from tests.harness import Stack, own_json

BOARD = own_json(
    (2, "Chair", "The forklift battery fails whenever the warehouse charger overheats."),
    (70, "Buyer", "The supplier sent a duplicate invoice, so the supplier owes a refund."),
)
FILES = {
    "Q1 café+review.vtt": "WEBVTT\n\n00:00:01.000 --> 00:00:06.000\n<v Ana>The greenhouse needs a moisture sensor.\n",
    "transcripts/team/retro.txt": "The violin strings snapped and the violin bridge cracked.",
    "intervals/live/0.txt": "The tractor engine leaks oil, so the tractor needs a gasket.",
    "intervals/live/2.txt": "The harbor crane lifts the anchor onto the harbor wall.",
    "minutes/定例会/予算.md": "# 倉庫\n\n倉庫の充電器が故障しました。\n\n# 宴会\n\n夏の宴会には歌手が必要です。\n",
    "transcripts/broken.json": '{"utterances": [{"start": 0, "te',
    "glossary.txt": "moisture sensor\n",
    "ignore.txt": "oil\n",
}


def objects(bucket):
    keys = [entry["Key"] for entry in client("s3").list_objects_v2(Bucket=bucket)["Contents"]]
    return {key: client("s3").get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        stack.drop(FILES)
        stack.call("PUT", "/meetings/board/transcript", data=BOARD)
        stack.call("PUT", "/meetings/board/minutes/money", data="The duplicate invoice for the battery was refunded.")
        stack.wait_until_indexed()
        stack.run()
        ids = [meeting["id"] for meeting in stack.get("/meetings")["meetings"]]
        paths = [f"/meetings/{id}/{what}" for id in ids for what in ("transcript", "minutes")]
        stored = {"bucket": objects(stack.bucket), "work": objects(stack.work_bucket), "table": stack.items()}
        answers = {path: stack.get(path) for path in [*paths, "/problems", "/words/glossary", "/words/ignore"]}
        json.dump(stored | {"answers": answers}, sys.stdout, default=lambda data: base64.b64encode(data).decode())
