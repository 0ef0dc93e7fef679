"""Our own JSON, which reads back exactly as it was written."""

import json

from minutewise.transcripts.assembly import OWN_FORMAT
from minutewise.transcripts.formats.records import Record, cue_of, words_in
from minutewise.transcripts.model import Draft, Transcript


def to_json(transcript: Transcript) -> str:
    """Our own format, which `parse_transcript` reads back unchanged."""
    rows = [
        {"start": float(u.start), "end": float(u.end), "speaker": u.speaker, "text": u.text}
        | ({} if u.times_estimated == transcript.times_estimated else {"times_estimated": u.times_estimated})
        for u in transcript.utterances
    ]
    facts = {"times_estimated": transcript.times_estimated, "held_at": transcript.held_at}
    return json.dumps({"utterances": rows} | {key: fact for key, fact in facts.items() if fact}, ensure_ascii=False)


def read_own(document: Record) -> Draft | None:
    records = document.get("utterances")
    if not isinstance(records, list) or not all(isinstance(record, dict) and "text" in record for record in records):
        return None
    if "times_estimated" not in document and not _could_be_own(document, records):
        return None
    estimated = document.get("times_estimated") is True
    cues = [cue_of({name: record.get(name) for name in ("start", "end", "speaker", "text")}) for record in records]
    for cue, record in zip(cues, records, strict=True):
        cue.times_estimated = record.get("times_estimated", estimated) is True
    is_timed = all(cue.start is not None and cue.end is not None for cue in cues)
    return Draft(OWN_FORMAT, cues, times_estimated=estimated or (False if is_timed else None))


def _could_be_own(document: Record, records: list[Record]) -> bool:
    """Recognisers have `utterances` too, but with lists of words or channels, or in whole milliseconds."""
    if not records or "audio_duration" in document or any("channel" in each or words_in(each) for each in records):
        return False
    starts = {type(record.get("start")) for record in records}
    return starts <= {int, float} and (float in starts or len(records) <= 2) and records[0]["start"] < 1e9
