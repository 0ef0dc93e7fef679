"""JSON from speech recognisers, and our own."""

import json
import re
from typing import Any

from minutewise import limits
from minutewise.transcripts import amazon
from minutewise.transcripts.assembly import OWN_FORMAT, join_words
from minutewise.transcripts.files import check_count
from minutewise.transcripts.model import Cue, Draft, Transcript, TranscriptError
from minutewise.transcripts.records import Record, cue_of, fields_in, label_of, segment_cues, time_of, words_in
from minutewise.transcripts.streams import read_stream
from minutewise.transcripts.text import SECONDS_PER_WORD, speaking_seconds
from minutewise.transcripts.times import MILLISECOND, calibrate, unit_of

# Plain text may begin with "[Music]", "[00:12]" or "{laugh}". A code fence or comment in front does not hide JSON.
_OPENING = r"""(?x) \s*+ (?: (?:```|//|/\*|\#\ ) .*+ \n \s*+ )?
    (?: \{ \s*+ (?: ["'}/] | \w+: | \Z )
      | \[ [\s\[]*+ (?: \{ \s*+ ["'}] | \{? \s*+ \Z | \] [\s,\[\]]*+ \Z
                     | (?: "[^"]*+" | [-\d.]++ ) \s*+ (?: , | \] \s*+ \Z ) ) )"""
# Where a document keeps its speech, the fullest copy first.
_SEGMENT_LISTS = {
    "utterances": "json",
    "monologues": "rev",
    "segments": "whisper",
    "speakers": "whisper",
    "chunks": "whisper",
    "transcription": "whisper.cpp",
    "Transcript": "amazon-call-analytics",
    "entries": "json",
    "sentences": "json",
    "paragraphs": "json",
    "phrases": "json",
    "transcript": "json",
    "results": "json",
    "words": "json",
    "word_segments": "whisper",
}
_WRAPPERS = ("result", "results", "output", "data", "transcription", "transcript")
_BESIDE_BARE_TEXT = {
    "text",
    "transcript",
    "language",
    "duration",
    "task",
    "usage",
    "logprobs",
    "id",
    "status",
    "x_groq",
    *_SEGMENT_LISTS,
}
_OWN_FIELDS = {"start", "end", "speaker", "text"}
_OTHER_KIND = "This JSON is not a transcript in a known format; upload the recogniser's own result, or captions."


def to_json(transcript: Transcript) -> str:
    """Our own format, which `parse_transcript` reads back unchanged."""
    rows = [
        {"start": float(u.start), "end": float(u.end), "speaker": u.speaker, "text": u.text}
        | ({} if u.times_estimated == transcript.times_estimated else {"times_estimated": u.times_estimated})
        for u in transcript.utterances
    ]
    facts = {"times_estimated": transcript.times_estimated, "held_at": transcript.held_at}
    return json.dumps({"utterances": rows} | {key: fact for key, fact in facts.items() if fact}, ensure_ascii=False)


def read_json(data: bytes | str) -> Draft | None:
    """Reads one JSON document or a sequence of them; None if the data is not JSON."""
    opening = data[:65536]
    if isinstance(opening, bytes):
        opening = opening.decode(json.detect_encoding(opening), "ignore")
    if not re.match(_OPENING, opening.lstrip("\ufeff")):
        return None
    documents = _documents(data if isinstance(data, str) else _decode(data))
    try:
        draft = _read(documents[0] if len(documents) == 1 else documents)
    except TranscriptError:
        raise
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise TranscriptError("This JSON has a missing field or a value of the wrong kind; export it again.") from error
    if draft is None:
        raise TranscriptError(_OTHER_KIND)
    return draft


def _decode(data: bytes) -> str:
    # whisper.cpp cuts characters in two between segments.
    errors = "ignore" if b'"transcription"' in data and b'"offsets"' in data else "strict"
    try:
        return data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TranscriptError(f"This JSON is cut off or is not UTF-8 at line {line}; save it as UTF-8.") from error


def _documents(text: str) -> list[Any]:
    # Counted first, because an empty object takes thirty times its size in memory.
    values = text.count(",") + 3 * (text.count("{") + text.count("["))
    check_count(max(values, 2 * text.count('":')), limits.JSON_VALUES, "JSON values")
    decoder, between = json.JSONDecoder(strict=False), re.compile(r"(?:[\s,\ufeff\0]++|```\w*+)*+")
    documents, position = [], 0
    try:
        while (gap := between.match(text, position)) and gap.end() < len(text):
            document, position = decoder.raw_decode(text, gap.end())
            documents.append(document)
            check_count(len(documents), limits.TEXT_FILE_LINES, "lines")
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or bool(re.compile(r"[\w.-]*+\s*+\Z").match(text, error.pos))
        fault = "cut off" if is_cut else "not valid"
        raise TranscriptError(f"This JSON is {fault} at line {error.lineno}; export or upload it again.") from None
    except RecursionError:
        raise TranscriptError(
            "This JSON is nested too deeply to be a transcript; upload the recogniser's result."
        ) from None
    except TranscriptError:
        raise
    except ValueError as error:
        raise TranscriptError(_OTHER_KIND) from error
    return documents


def _read(document: Any, depth: int = 0) -> Draft | None:
    if isinstance(document, list):
        check_count(len(document), limits.TEXT_FILE_LINES, "records")
        if not all(isinstance(record, dict) for record in document):
            return None
        if len(document) == 1 and (draft := _read(document[0], depth + 1)):
            return draft
        return read_stream(document) or _read_records(document, "json", None)
    if not isinstance(document, dict) or depth > 3:
        return None
    if _is_own(document):
        return _read_own(document)
    if document.get("status") in ("queued", "processing", "error", "in_progress", "failed", "FAILED", "IN_PROGRESS"):
        raise TranscriptError("This transcription job failed or had not finished; upload its finished result.")
    if "TranscriptionJob" in document:
        raise TranscriptError("This JSON only describes a transcription job; upload the file at its TranscriptFileUri.")
    if isinstance(results := document.get("results"), dict):
        if amazon.is_job(results):
            return amazon.read_job(results)
        if "channels" in results or "utterances" in results:
            return _read_deepgram(results)
    draft = read_stream([document]) or _read_lists(document)
    for key in _WRAPPERS:
        draft = draft or (_read(document[key], depth + 1) if isinstance(document.get(key), dict) else None)
    return draft


def _is_own(document: Record) -> bool:
    """Recognisers have `utterances` too, but with lists of words, or in whole milliseconds."""
    records = document.get("utterances")
    if not isinstance(records, list) or not all(isinstance(r, dict) and "text" in r for r in records):
        return False
    if "times_estimated" in document:
        return True
    if not records or "audio_duration" in document or any(map(words_in, records)):
        return False
    starts = {type(record.get("start")) for record in records}
    return starts <= {int, float} and (float in starts or len(records) <= 2) and records[0]["start"] < 1e9


def _read_own(document: Record) -> Draft:
    estimated = document.get("times_estimated") is True
    cues = [
        Cue(
            time_of(record.get("start")),
            time_of(record.get("end")),
            label_of(record.get("speaker")),
            label_of(record["text"]) or "",
            record.get("times_estimated", estimated) is True,
        )
        for record in document["utterances"]
    ]
    is_timed = all(cue.start is not None and cue.end is not None for cue in cues)
    return Draft(OWN_FORMAT, cues, times_estimated=estimated or (False if is_timed else None))


def _read_lists(document: Record) -> Draft | None:
    is_assemblyai = not document.keys().isdisjoint(("audio_duration", "audio_url", "acoustic_model"))
    lists = {key: name for key, name in _SEGMENT_LISTS.items() if isinstance(document.get(key), list)}
    if {"start", "text"} <= fields_in(document).names.keys() and lists.keys() <= {"words"} and not is_assemblyai:
        return (
            _read_records([document], "json", None)
            if "end" in fields_in(document).names or "speaker" in document
            else None
        )
    for key, name in lists.items():
        records, unit = document[key], MILLISECOND if is_assemblyai else 1 if name == "rev" else None
        if not all(isinstance(record, dict) for record in records):
            continue
        if key == "utterances" and not is_assemblyai and all(record.keys() <= _OWN_FIELDS for record in records):
            # Ours are seconds; but many whole numbers may be another tool's milliseconds.
            name, unit = (
                OWN_FORMAT,
                None if len(records) > 2 and all(type(r.get("start")) is int for r in records) else 1,
            )
        draft = _read_records(records, "assemblyai" if is_assemblyai else name, unit, are_words="word" in key)
        if draft and draft.cues:
            return draft
    text = document.get("text", document.get("transcript"))
    if isinstance(text, str) and (is_assemblyai or document.keys() <= _BESIDE_BARE_TEXT):
        return Draft("assemblyai" if is_assemblyai else "whisper", [Cue(None, None, None, text)])
    empty = [name for key, name in lists.items() if not document[key] and key not in ("results", "entries", "speakers")]
    return Draft(empty[0], []) if empty else None


def _read_records(records: list[Record], name: str, unit: float | None, *, are_words: bool = False) -> Draft | None:
    check_count(len(records), limits.TEXT_FILE_LINES * (2 if are_words else 1), "records")
    if not _hold_speech(records[:50], name):
        return None
    check_count(sum(len(words_in(record)) for record in records), limits.JSON_VALUES // 8, "words")
    cues = [cue_of(record) for record in records]
    timed = next((record for record, cue in zip(records, cues, strict=True) if cue.start is not None), None)
    written = timed and timed[fields_in(timed).names["start"]]
    if isinstance(written, dict):
        written = written["from"]
        unit = MILLISECOND
    elif isinstance(written, list):
        written = written[0]
    unit = unit or (timed and fields_in(timed).unit) or unit_of(cues, written)
    origin = calibrate(cues, written, unit)
    _name_channels(records, cues)
    if name != OWN_FORMAT and (are_words or _are_words(records[:50], cues[:50])):
        return Draft(name, join_words(cues), origin=origin)
    pairs = zip(records, cues, strict=True)
    return Draft(
        name,
        [part for record, cue in pairs for part in segment_cues(record, cue, unit)] if not origin else cues,
        origin=origin,
    )


def _hold_speech(sample: list[Record], name: str) -> bool:
    """Logs and chats have a time and a text too, so a list that no recogniser's key vouches for needs more."""
    if not sample or name == "rev" or any(map(words_in, sample)):
        return True
    names = {role: key.lower() for record in sample for role, key in fields_in(record).names.items()}
    if name != "json":
        return "text" in names
    has_speaker = names.get("speaker", "name") != "name"
    return names.get("text", "value") not in ("value", "message") and ("start" in names or has_speaker)


def _are_words(records: list[Record], cues: list[Cue]) -> bool:
    brief = (cue.end - cue.start < 2 for cue in cues if cue.start is not None and cue.end is not None)
    single = len(cues) > 3 and all(speaking_seconds(cue.text) < 2 * SECONDS_PER_WORD for cue in cues) and any(brief)
    return single or all("word" in record for record in records)


def _name_channels(records: list[Record], cues: list[Cue]) -> None:
    """With several channels, each has its own speaker 0."""
    channels = [record.get("channel") for record in records]
    if len(set(channels)) > 1:
        for cue, channel in zip(cues, channels, strict=True):
            if isinstance(channel, int) or cue.speaker is None:
                cue.speaker = f"channel {channel}" + (f", speaker {cue.speaker}" if cue.speaker else "")


def _read_deepgram(results: Record) -> Draft | None:
    if results.get("utterances"):
        return _read_records(results["utterances"], "deepgram", 1)
    cues, channels = [], results.get("channels", [])
    for number, channel in enumerate(channels):
        best = (channel["alternatives"] or [{}])[0]
        paragraphs = (best.get("paragraphs") or {}).get("paragraphs") or []
        found = join_words([cue_of(word) for word in best.get("words") or ()])
        found = found or [cue for paragraph in paragraphs for cue in segment_cues(paragraph, cue_of(paragraph), 1)]
        cues += [
            ({"channel": number}, cue)
            for cue in found or [Cue(None, None, None, str(best.get("transcript") or ""))]
            if cue.text
        ]
    _name_channels([record for record, _ in cues], [cue for _, cue in cues])
    return Draft("deepgram", [cue for _, cue in cues])
