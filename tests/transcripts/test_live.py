import json
import random

import msgspec
import pytest

from minutewise.transcripts import LiveResult, TranscriptError, fold, parse_transcript, results_in, utterances_of
from tests.transcripts.writers import read


def amazon_event(text, final, identity):
    result = {"ResultId": identity, "StartTime": identity, "EndTime": identity + 1, "IsPartial": not final}
    return {"TranscriptEvent": {"Transcript": {"Results": [{**result, "Alternatives": [{"Transcript": text}]}]}}}


def analytics_event(text, final, identity):
    return {
        "UtteranceEvent": {
            "UtteranceId": identity,
            "IsPartial": not final,
            "Transcript": text,
            "BeginOffsetMillis": identity * 1000,
        }
    }


def deepgram_event(text, final, identity):
    return {"start": identity, "duration": 1, "is_final": final, "channel": {"alternatives": [{"transcript": text}]}}


def assemblyai_event(text, final, identity):
    words = [{"text": text, "start": identity * 1000, "end": identity * 1000 + 500}]
    return {"turn_order": identity, "end_of_turn": final, "transcript": text, "words": words}


def wrapped_amazon_event(*arguments):
    return {"TranscriptResultStream": amazon_event(*arguments)}


def azure_event(text, final, start):
    said = {"RecognitionStatus": "Success", "DisplayText": text} if final else {"Text": text}
    return {"Id": text, "Offset": start * 10**7 + (not final), "Duration": 10**7, **said}


def rev_event(text, final, start):
    return {"type": "final" if final else "partial", "ts": start, "end_ts": start + 1, "elements": [{"value": text}]}


def speechmatics_event(text, final, start):
    times = {"start_time": start, "end_time": start + 1}
    return {
        "message": "AddTranscript" if final else "AddPartialTranscript",
        "metadata": {"transcript": text, **times},
        "results": [{"alternatives": [{"content": text}], **times}],
    }


def ibm_event(text, final, start):
    best = {"transcript": text, "timestamps": [[text, start, start + 1]]}
    return {"result_index": start, "results": [{"final": final, "alternatives": [best]}]}


def recall_event(text, final, start):
    words = [{"text": text, "start_timestamp": {"relative": start}}]
    return {"event": "transcript.data" if final else "transcript.partial_data", "data": {"data": {"words": words}}}


EVENTS = [write for name, write in list(globals().items()) if name.endswith("_event")]


def posted(bodies):
    """As the service does it: what is stored passes through JSON between one body and the next."""
    stored = []
    for body in bodies:
        folded = fold(stored, results_in(json.dumps(body)))
        stored = msgspec.json.decode(msgspec.json.encode(folded), type=list[LiveResult])
    return utterances_of(stored)


@pytest.mark.parametrize("event", EVENTS)
def test_a_revised_result_counts_once_in_any_order(event):
    said = [("wry", False, 2), ("Rye", True, 2), ("Rye", True, 2), ("why", False, 2), ("Oat", False, 7)]
    events = [{"type": "Metadata"}, *(event(*each) for each in said)]
    assert read("\n".join(map(json.dumps, events))) == read(events) == [(2, None, "Rye"), (7, None, "Oat")]
    whole = parse_transcript(json.dumps(events)).utterances
    for seed in range(10):
        assert posted(random.Random(seed).sample(events * 2, 2 * len(events))) == whole


def test_our_own_json_may_be_repeated_and_revised():
    said = [
        (3, 4, "Ida", "The oven"),
        (3.1, 6, "Ida", "The oven is cold."),
        (3, 4, "Noé", "Yes."),
        (3, 4, "Noé", "Go on."),
    ]
    bodies = [{"utterances": [dict(zip(("start", "end", "speaker", "text"), each, strict=True))]} for each in said]
    assert posted(bodies * 2) == posted(bodies[::-1])
    assert sorted(u.text for u in posted(bodies)) == ["Go on.", "The oven is cold.", "Yes."]


@pytest.mark.parametrize("body", ["The oven is cold.", '{"text": "The oven is cold."}'])
def test_speech_without_times_starts_when_it_arrives(body):
    results = fold(results_in('{"partial": "the of"}', 70), results_in(body, 75))
    assert [(u.start, u.text) for u in utterances_of(results)] == [(75, "The oven is cold.")]


@pytest.mark.parametrize("body", [{"name": "x"}, amazon_event("Rye", True, 10**7), {"Alternatives": [3]}])
def test_a_bad_body_is_refused_before_it_is_stored(body):
    with pytest.raises(TranscriptError):
        results_in(json.dumps(body))


def test_a_streamed_result_is_cut_between_speakers():
    event = amazon_event("Rye. Oat.", True, 1)
    spoken = [{"Content": word, "StartTime": n + 1, "Speaker": n} for n, word in enumerate(["Rye.", "Oat."])]
    event["TranscriptEvent"]["Transcript"]["Results"][0]["Alternatives"][0]["Items"] = spoken
    assert read(event) == [(1, "0", "Rye."), (2, "1", "Oat.")]
