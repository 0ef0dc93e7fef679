"""Amazon Transcribe: batch jobs. Call Analytics' turns are plain records."""

from bisect import bisect_right
from itertools import groupby

from minutewise.transcripts.assembly import join_words
from minutewise.transcripts.formats.records import Record, cue_of, label_of, time_of
from minutewise.transcripts.model import Cue, Draft


def is_job(results: Record) -> bool:
    return not results.keys().isdisjoint(("transcripts", "audio_segments", "channel_labels", "speaker_labels")) or (
        isinstance(items := results.get("items"), list) and any("alternatives" in item for item in items[:1])
    )


def read_job(results: Record) -> Draft:
    """A job holds its text up to four times; the items are the copy that has a time for every word."""
    channels: dict[str | None, list[Record]] = {}
    for channel in (results.get("channel_labels") or {}).get("channels", ()):
        channels[channel["channel_label"]] = channel["items"]
    if not channels:
        label = None
        for item in results.get("items") or ():
            channels.setdefault(label := item.get("channel_label", label), []).append(item)
    speakers = results.get("speaker_labels") or {}
    segments = [
        s for part in (speakers if isinstance(speakers, list) else [speakers]) for s in part.get("segments") or ()
    ]
    segments = segments or results.get("audio_segments") or []
    cues = [cue for label, items in channels.items() for cue in _channel(label, items, segments, len(channels))]
    cues = cues or [_segment(segment) for segment in results.get("audio_segments") or ()]
    return Draft("amazon-transcribe", cues or [cue_of(whole) for whole in results.get("transcripts") or ()])


def _segment(segment: Record) -> Cue:
    cue = cue_of(segment)
    cue.speaker = cue.speaker or label_of(segment.get("channel_label"))
    return cue


def _channel(label: str | None, items: list[Record], segments: list[Record], channel_count: int) -> list[Cue]:
    if channel_count > 1:
        segments = [segment for segment in segments if segment.get("channel_label") == label]
    turns = sorted(
        ((float(s["start_time"]), label_of(s.get("speaker_label"))) for s in segments), key=lambda turn: turn[0]
    )
    starts = [start for start, _ in turns]
    words, turn = [], 0
    for item in items:
        start = time_of(item.get("start_time"))
        if start is not None:
            turn = max(0, bisect_right(starts, start) - 1)
        speaker = item.get("speaker_label") or (turns[turn][1] if turns else None) or label
        text = label_of(item["alternatives"][0]["content"]) or ""
        words.append((turn, Cue(start, time_of(item.get("end_time")), label_of(speaker), text)))
    return [
        cue
        for _, segment in groupby(words, key=lambda word: word[0])
        for cue in join_words([word for _, word in segment], one_segment=bool(turns))
    ]
