"""How each live recogniser writes its events."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from minutewise.transcripts.formats.records import (
    Record,
    flattened,
    has,
    label_of,
)
from minutewise.transcripts.times import MILLISECOND, TICK


class Stream(NamedTuple):
    name: str
    # The fields that each of its events has.
    telltale: str
    unit: float = 1
    # Turns an event into a plain record for each result in it.
    adapt: Callable[[Record], list[Record]] = lambda event: [event]


def _deepgram(event: Record) -> list[Record]:
    number, count = [*event.get("channel_index", ()), 1, 1][:2]
    return [event | event["channel"] | {"channel": f"channel {number}" if count > 1 else None}]


def _speechmatics(event: Record) -> list[Record]:
    return [event["metadata"] | {key: event.get(key) for key in ("channel", "results")} | {"type": event["message"]}]


def _recall(event: Record) -> list[Record]:
    speech = event["data"]["data"]
    return [speech | {"type": event["event"], "channel": label_of(speech.get("participant"))}]


def _google(event: Record) -> list[Record]:
    return [result | {"final": result.get("isFinal", result.get("is_final"))} for result in event["results"]]


def _ibm(event: Record) -> list[Record]:
    """Words are lists of text, start and end. Their speakers stand apart, under the same starts."""
    speakers = {label["from"]: label["speaker"] for label in event.get("speaker_labels") or ()}
    return [
        {
            "ResultId": event.get("result_index", 0) + n,
            "final": result.get("final", True),
            "text": result.get("transcript", "").replace("%HESITATION", ""),
            "words": [
                {"word": word, "start": start, "end": end, "speaker": speakers.get(start)}
                for word, start, end in result.get("timestamps") or ()
                if word != "%HESITATION"
            ],
        }
        for n, result in enumerate(map(flattened, event["results"]))
    ]


VOSK = Stream("vosk", "result text")
STREAMS = (
    Stream("amazon-transcribe-stream", "Transcript.Results", adapt=lambda event: event["Transcript"]["Results"]),
    Stream("amazon-transcribe-stream", "Alternatives"),
    Stream("amazon-transcribe-stream", "UtteranceId", MILLISECOND),
    Stream("deepgram-stream", "channel.alternatives start", adapt=_deepgram),
    Stream("assemblyai-stream", "turn_order", MILLISECOND),
    Stream("assemblyai-stream", "audio_start message_type", MILLISECOND),
    Stream("rev-stream", "elements type"),
    Stream("azure", "RecognitionStatus Offset", TICK),
    Stream("azure", "Id Text Offset Duration", TICK, lambda event: [event | {"final": False}]),
    Stream("speechmatics-stream", "results message metadata", adapt=_speechmatics),
    Stream("recall-stream", "data.data.words event", adapt=_recall),
    Stream("ibm", "result_index results", adapt=_ibm),
    Stream("ibm", "results.alternatives.timestamps", adapt=_ibm),
    *(Stream("google-stream", f"results.{key}", adapt=_google) for key in ("isFinal", "is_final", "stability")),
    Stream("vosk", "partial", adapt=lambda event: [{"text": event["partial"], "final": False}]),
    VOSK,
)
_TELLTALES = [(stream, re.split("[. ]", stream.telltale)[0], stream.telltale.split()) for stream in STREAMS]
_WRAPPERS = (
    "TranscriptResultStream",
    "CallAnalyticsTranscriptResultStream",
    "TranscriptEvent",
    "UtteranceEvent",
    "Results",
)
_STATUSES = (
    "Metadata SpeechStarted UtteranceEnd Begin Termination SessionBegins SessionInformation SessionTerminated "
    "connected RecognitionStarted AudioAdded EndOfUtterance EndOfTranscript Info Warning"
)


def stream_of(event: Record) -> Stream | None:
    for stream, key, paths in _TELLTALES:
        if key in event and all(has(event, path) for path in paths):
            return stream
    return None


def is_status_event(event: Record) -> bool:
    """Whether the event only says that a session began, paused or ended."""
    kind = next((event[key] for key in ("type", "message", "message_type") if key in event), "")
    return str(kind) in _STATUSES.split()


def unwrapped(event: Any, depth: int = 0) -> Iterator[Record]:
    key = next(filter(event.__contains__, _WRAPPERS), None) if isinstance(event, dict) else None
    if depth < 5 and (key or isinstance(event, list)):
        for inner in [event[key]] if key else event:
            yield from unwrapped(inner, depth + 1)
    elif isinstance(event, dict):
        yield event
