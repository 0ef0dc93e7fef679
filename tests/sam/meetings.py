"""Sample events, and invented meetings to go with them."""

import json
from urllib.parse import quote_plus

import boto3

from minutewise import extract_keywords, read_transcript
from tests.sam.artifacts import ROOT

# The one in events/authorizer.json.
TOKEN = "an-example-token"
SAMPLES = ROOT / "shared/minutewise/samples/bucket"

ENGLISH = (SAMPLES / "transcripts/design-review.vtt").read_bytes()
JAPANESE = """WEBVTT

00:00:01.000 --> 00:00:09.000
<v 技術者>土壌センサーの電池は七か月しか持ちません。無線が電池をほとんど使っています。

00:01:02.000 --> 00:01:09.000
<v 設計者>筐体の試験では、パッキンから水が漏れました。筐体の金型を直します。
""".encode()


def sample_event(name):
    return json.loads((ROOT / f"events/{name}.json").read_text())


def drop(deployment, files):
    """Puts files into the bucket, and returns an S3 event with a record for each."""
    records = []
    for key, data in files.items():
        boto3.client("s3").put_object(Bucket=deployment.environment["MINUTEWISE_BUCKET"], Key=key, Body=data)
        [record] = sample_event("ingest")["Records"]
        record["s3"]["object"]["key"] = quote_plus(key, safe="/")
        records.append(record)
    return {"Records": records}


def ingested(deployment, invoke, event):
    """Invokes ingest with the event, and then with what that has put in the backlog, as Lambda would."""
    answer = invoke(event)
    sqs, queue = boto3.client("sqs"), deployment.environment["MINUTEWISE_BACKLOG"]
    while messages := sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10).get("Messages"):
        answer = invoke({"Records": [{"eventSource": "aws:sqs", "body": message["Body"]} for message in messages]})
    return answer == {"published": True}


def library_keywords(data, folder):
    (folder / "meeting").write_bytes(data)
    intervals = extract_keywords(read_transcript(folder / "meeting"))
    return [[keyword.word for keyword in interval.keywords] for interval in intervals]


def words(answer):
    return [[keyword["word"] for keyword in interval["keywords"]] for interval in answer["intervals"]]
