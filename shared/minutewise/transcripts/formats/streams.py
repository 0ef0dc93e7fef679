"""Logs of live recognition, where a result is sent again and again until it is final."""

from collections.abc import Iterator
from typing import NamedTuple

from minutewise.transcripts.formats.records import Record, cue_of, in_seconds, label_of, segment_cues
from minutewise.transcripts.model import Draft
from minutewise.transcripts.times import MILLISECOND


class _Result(NamedTuple):
    format: str
    identity: object
    is_final: bool
    record: Record
    channel: object = None
    unit: float = 1


def read_stream(events: list[Record]) -> Draft | None:
    """Each result counts once: in its final form, or else its latest."""
    latest: dict[object, _Result] = {}
    name, finals = None, 0
    for event in events:
        name = name or ("amazon-transcribe-stream" if _amazon_results(event) is not None else None)
        for result in _results(event, finals):
            name, finals = result.format, finals + result.is_final
            key = result.channel, result.identity
            if result.is_final or key not in latest or not latest[key].is_final:
                latest[key] = result
    if name is None:
        return None
    has_channels = len({result.channel for result in latest.values()}) > 1
    cues = []
    for result in latest.values():
        [whole] = in_seconds([cue_of(result.record)], result.unit)
        for cue in segment_cues(result.record, whole, result.unit):
            cue.speaker = cue.speaker or (label_of(result.channel) if has_channels else None)
            cues.append(cue)
    return Draft(name, cues)


def _amazon_results(event: Record) -> list[Record] | None:
    event = event.get("TranscriptEvent", event)
    event = event["Transcript"] if isinstance(event.get("Transcript"), dict) else event
    if "Alternatives" in event:
        return [event]
    results = event.get("Results")
    return results if isinstance(results, list) and all("Alternatives" in result for result in results) else None


def _results(event: Record, finals: int) -> Iterator[_Result]:
    for result in _amazon_results(event) or ():
        for best in result["Alternatives"][:1]:
            record = {"start": result.get("StartTime"), "end": result.get("EndTime"), **best}
            identity = result.get("ResultId", record["start"])
            yield _Result(
                "amazon-transcribe-stream", identity, not result.get("IsPartial"), record, result.get("ChannelId")
            )
    if "UtteranceId" in (turn := event.get("UtteranceEvent", event)):
        yield _Result(
            "amazon-transcribe-stream", turn["UtteranceId"], not turn.get("IsPartial"), turn, unit=MILLISECOND
        )
    elif isinstance(event.get("channel"), dict):
        record = {"start": event["start"], "duration": event["duration"], **event["channel"]["alternatives"][0]}
        channel = f"channel {event.get('channel_index', [0])[0]}"
        yield _Result("deepgram-stream", event["start"], event.get("is_final", True), record, channel)
    elif "turn_order" in event:
        yield _Result("assemblyai-stream", event["turn_order"], event.get("end_of_turn", True), event, unit=MILLISECOND)
    elif "audio_start" in event and "message_type" in event:
        is_final = event["message_type"] == "FinalTranscript"
        yield _Result("assemblyai-stream", finals, is_final, event, unit=MILLISECOND)
    elif event.get("type") in ("partial", "final") and "elements" in event:
        yield _Result("rev-stream", finals, event["type"] == "final", event)
