"""From a file's bytes to the parts that are stored for it."""

from collections.abc import Mapping
from typing import NamedTuple

from minutewise import limits
from minutewise.errors import InputError
from minutewise.filters import instant
from minutewise.keywords import ScoredInterval, Settings, count_phrases, score_interval, score_intervals
from minutewise.model import MinuteText
from minutewise.service.storage.keys import Kind, Slot, name_of
from minutewise.service.storage.parts import Part, part_fields, text_of
from minutewise.service.storage.slots import Summary
from minutewise.texts import named_sections
from minutewise.transcripts import (
    Transcript,
    Utterance,
    date_of_minutes,
    parse_interval,
    parse_minutes,
    parse_transcript,
    parse_word_list,
)

_SPEAKERS = 200
_SPEAKER_CHARACTERS = 100


class Reading(NamedTuple):
    summary: Summary
    parts: Mapping[int, Part] = {}

    @property
    def texts(self) -> list[str]:
        return [text for part in self.parts.values() if (text := text_of(part))]


def read(slot: Slot, data: bytes, settings: Settings) -> Reading:
    match slot.kind:
        case Kind.VOCABULARY:
            words = parse_word_list(data)
            _check_fits(words, "The word list is too long to store; shorten it")
            return Reading(Summary(words=words))
        case Kind.DATE:
            instant(date := data[:100].decode(errors="replace").strip())
            return Reading(Summary(held_at=date))
        case Kind.MINUTE:
            return _minutes(name_of(slot.name), data, settings)
        case Kind.INTERVAL:
            return _interval(int(slot.name), data, settings)
        case _:
            transcript = parse_transcript(data)
            return _speech(transcript, score_intervals(transcript, settings))


def _interval(index: int, data: bytes, settings: Settings) -> Reading:
    if index * settings.interval_seconds >= limits.MEETING_SECONDS:
        raise InputError(
            f"Interval {index} starts past the limit of {limits.MEETING_SECONDS // 3600} hours; "
            "number a meeting's intervals 0, 1, 2 and so on."
        )
    transcript = parse_interval(data, index, settings.interval_seconds)
    # A silent interval is stored too, so that it is not taken for a missing one.
    intervals = score_intervals(transcript, settings) or [ScoredInterval(score_interval(index, [], settings), [])]
    return _speech(transcript, intervals)


def _speech(transcript: Transcript, intervals: list[ScoredInterval]) -> Reading:
    parts = {scored.interval.index: scored for scored in intervals}
    for index, part in parts.items():
        _check_fits(part_fields(part), f"Interval {index} holds more text than can be spoken; check the file's times")
    speakers = dict.fromkeys(u.speaker[:_SPEAKER_CHARACTERS] for u in transcript.utterances if u.speaker)
    summary = Summary(
        format=transcript.format,
        held_at=transcript.held_at,
        times_estimated=transcript.times_estimated,
        end=max((utterance.end for utterance in transcript.utterances), default=0),
        speech_bytes=sum(len(utterance.text.encode()) for utterance in transcript.utterances),
        speakers=list(speakers)[:_SPEAKERS],
        warnings=sorted({scored.interval.warning for scored in intervals if scored.interval.warning}),
        phrases=count_phrases(intervals),
    )
    return Reading(summary, parts)


def _minutes(file_name: str, data: bytes, settings: Settings) -> Reading:
    sections = parse_minutes(data)
    if len(sections) > limits.MINUTES_PER_FILE:
        raise InputError(f"The document has more than {limits.MINUTES_PER_FILE} sections; split it.")
    named, parts = named_sections(sections, file_name), dict[int, Part]()
    for number, (name, text) in enumerate(named.items()):
        _check_fits(text, "A section of minutes is too long to store; divide it with headings")
        keywords = score_interval(0, [Utterance(0, 0, None, text)], settings).keywords
        parts[number] = MinuteText(name, [keyword.word for keyword in keywords], text)
    _check_fits(list(named), "The document's headings are too long to store; split it")
    return Reading(Summary(held_at=date_of_minutes(data), words=list(named)), parts)


def _check_fits(value: object, complaint: str) -> None:
    if len(str(value).encode()) > limits.PART_BYTES:
        raise InputError(f"{complaint} (the limit is {limits.PART_BYTES // 1000} kB).")
