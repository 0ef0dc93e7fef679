"""Where each recogniser keeps the speech in its finished result."""

from collections.abc import Callable
from typing import NamedTuple

from minutewise.transcripts.formats import amazon
from minutewise.transcripts.formats.records import (
    Record,
    cue_of,
    fields_in,
    flattened,
    has,
    label_of,
    read_records,
    value_at,
    words_in,
)
from minutewise.transcripts.model import Cue, Draft, TranscriptError
from minutewise.transcripts.times import MILLISECOND


class Recogniser(NamedTuple):
    name: str
    # The paths to its lists of segments or words, the fullest copy first.
    lists: str
    # A field that tells it from others with the same lists. One of several is enough.
    telltale: str = ""
    # Of its times, in seconds. Left out, it is inferred.
    unit: float | None = None
    # Turns one of its lists into plain records.
    adapt: Callable[[list[Record]], list[Record]] = list
    are_words: bool = False


def _deepgram(channels: list[Record]) -> list[Record]:
    records = []
    for number, channel in enumerate(map(flattened, channels)):
        whole = {"words": channel["words"]} if channel.get("words") else {"text": channel.get("transcript")}
        paragraphs = None if "words" in whole else value_at(channel, "paragraphs.paragraphs")
        records += [record | {"channel": number} for record in paragraphs or [whole]]
    return records


def _google(results: list[Record]) -> list[Record]:
    """A result tells only where it ends. With speakers, the last one repeats every word."""
    records: list[Record] = []
    latest = 0.0
    for result in map(flattened, results):
        whole, words = cue_of(result), [word | {"speaker": _google_speaker(word)} for word in words_in(result)]
        # A time of zero is left out.
        start = (cue_of(words[0]).start or 0.0) if words else None if whole.end is None else latest
        records.append(result | {"start": start, "end": whole.end, "words": words})
        latest = whole.end or latest
    last = records[-1]
    repeats_all = last["words"] and last["words"][0]["speaker"] and last["start"] <= (records[0]["start"] or 0) + 1
    return [last] if repeats_all else records


def _google_speaker(word: Record) -> object:
    return next(filter(None, map(word.get, ("speakerLabel", "speaker_label", "speakerTag", "speaker_tag"))), None)


def _speechmatics(words: list[Record]) -> list[Record]:
    """UU stands for an unknown speaker."""
    plain = [{**word, **best} for word in words for best in word.get("alternatives", ())[:1]]
    return [word | {"speaker": None, "alternatives": None} if word.get("speaker") == "UU" else word for word in plain]


def _youtube(events: list[Record]) -> list[Record]:
    return [
        {
            "start": event["tStartMs"],
            "duration": event.get("dDurationMs"),
            "text": "".join(part.get("utf8", "") for part in event["segs"]).replace(">>", ""),
        }
        for event in events
        if event.get("segs") and not event.get("aAppend")
    ]


_ASSEMBLYAI = "audio_duration audio_url acoustic_model"
RECOGNISERS = (
    Recogniser("deepgram", "results.utterances", unit=1),
    Recogniser("deepgram", "results.channels", unit=1, adapt=_deepgram),
    Recogniser("assemblyai", "utterances sentences paragraphs words", _ASSEMBLYAI, MILLISECOND),
    Recogniser("azure", "recognizedPhrases"),
    Recogniser("azure", "phrases", "combinedPhrases"),
    Recogniser(
        "speechmatics", "results", "results.alternatives.content job.data_name", 1, _speechmatics, are_words=True
    ),
    Recogniser("google", "results", "results.alternatives", 1, _google),
    Recogniser("youtube", "events", "events.tStartMs", MILLISECOND, _youtube),
    Recogniser("json", "utterances"),
    Recogniser("rev", "monologues", unit=1),
    Recogniser("whisper", "segments speakers chunks"),
    Recogniser("whisper.cpp", "transcription"),
    Recogniser("amazon-call-analytics", "Transcript"),
    Recogniser("json", "entries sentences paragraphs phrases transcript results words"),
    Recogniser("whisper", "word_segments"),
)
_LISTS = {path for recogniser in RECOGNISERS for path in recogniser.lists.split()}
_BESIDE_BARE_TEXT = {"text", "language", "duration", "task", "usage", "logprobs", "id", "status", "x_groq", *_LISTS}
_UNFINISHED = ("queued", "processing", "error", "in_progress", "failed")


def read_result(document: Record) -> Draft | None:
    if str(document.get("status")).lower() in _UNFINISHED:
        raise TranscriptError("This transcription job failed or had not finished; upload its finished result.")
    if "TranscriptionJob" in document:
        raise TranscriptError("This JSON only describes a transcription job; upload the file at its TranscriptFileUri.")
    if isinstance(results := document.get("results"), dict) and amazon.is_job(results):
        return amazon.read_job(results)
    roles, is_assemblyai = fields_in(document).names.keys(), any(has(document, key) for key in _ASSEMBLYAI.split())
    if {"start", "text"} <= roles and _LISTS & document.keys() <= {"words", "transcript"} and not is_assemblyai:
        return read_records([document]) if roles & {"end", "speaker"} else None
    if "speaker" in roles and words_in(document) and not is_assemblyai:
        return read_records([document])
    silence = None
    for name, lists, telltale, unit, adapt, are_words in RECOGNISERS:
        for path in lists.split() if not telltale or any(has(document, key) for key in telltale.split()) else ():
            records = value_at(document, path)
            if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
                continue
            if records and (draft := read_records(adapt(records), name, unit, are_words=are_words or "word" in path)):
                return _with_names(draft, document.get("speakers"))
            if not records and (telltale or path not in ("results", "entries", "speakers")):
                silence = silence or Draft(name, [])
    text = document.get("text", document.get("transcript"))
    if isinstance(text, str) and (is_assemblyai or document.keys() <= _BESIDE_BARE_TEXT):
        return Draft("assemblyai" if is_assemblyai else "whisper", [Cue(None, None, None, text)])
    return silence


def _with_names(draft: Draft, speakers: object) -> Draft:
    """Segments may give only the id of a speaker whom a list beside them names."""
    listed = [speaker for speaker in speakers if isinstance(speaker, dict)] if isinstance(speakers, list) else []
    names = {label_of(speaker["id"]): label_of(speaker) for speaker in listed if "id" in speaker}
    for cue in draft.cues if names else ():
        cue.speaker = names.get(cue.speaker, cue.speaker)
    return draft
