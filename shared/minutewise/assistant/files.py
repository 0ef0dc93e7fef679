"""The meetings of a folder that is laid out like the bucket, read by the library."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from minutewise import limits
from minutewise.errors import InputError
from minutewise.export.text import plain
from minutewise.keywords import ScoredInterval, Settings, count_phrases, main_phrases, score_intervals
from minutewise.model import DateSource, Meeting
from minutewise.service.storage import keys
from minutewise.service.storage.keys import Kind, Slot
from minutewise.texts import named_sections
from minutewise.transcripts import (
    Section,
    Transcript,
    date_in_name,
    date_of_minutes,
    parse_document,
    parse_interval,
    parse_minutes,
    parse_transcript,
    parse_word_list,
)


class File(NamedTuple):
    """Equal as long as the file has not changed."""

    path: Path
    key: str
    slot: Slot
    modified: float
    size: int


@dataclass(frozen=True, slots=True)
class LocalMeeting:
    meeting: Meeting
    transcript: Transcript
    intervals: list[ScoredInterval]
    minutes: dict[str, str]
    path: Path


def settings_of(files: list[File]) -> Settings:
    lists = {file.slot.name: parse_word_list(_bytes(file)) for file in files if file.slot.kind == Kind.VOCABULARY}
    return Settings(glossary=lists.get(keys.GLOSSARY, ()), ignore=lists.get(keys.IGNORE, ()))


def meetings_of(files: list[File], settings: Settings) -> dict[str, LocalMeeting]:
    grouped = defaultdict[str, list[File]](list)
    for file in files:
        grouped[file.slot.meeting].append(file)
    found = (_meeting(tuple(group), settings) for meeting, group in grouped.items() if meeting)
    return {one.meeting.name: one for one in found if one}


@lru_cache(maxsize=10_000)
def _meeting(files: tuple[File, ...], settings: Settings) -> LocalMeeting | None:
    """Of rival transcripts the longest counts, and live intervals fill in where it has no speech."""
    read = {file: content for file in files if file.slot.kind != Kind.DATE and (content := _read(file, settings))}
    if not read:
        return None
    speech = {file: content for file, content in read.items() if isinstance(content, Transcript)}
    rivals = [file for file in speech if file.slot.kind == Kind.TRANSCRIPT]
    longest = sorted(rivals, key=lambda file: -sum(len(u.text) for u in speech[file].utterances))[:1]
    covered = {int(u.start // settings.interval_seconds) for file in longest for u in speech[file].utterances}
    live = {int(f.slot.name): f for f in speech if f.slot.kind == Kind.INTERVAL and int(f.slot.name) not in covered}
    shown = [speech[file] for file in (*longest, *live.values())]
    utterances = sorted((u for one in shown for u in one.utterances), key=lambda u: u.start)
    transcript = Transcript(utterances, "", any(one.times_estimated for one in shown))
    intervals, minutes = score_intervals(transcript, settings), dict[str, str]()
    for file, content in read.items():
        if not isinstance(content, Transcript):
            minutes |= named_sections(content, keys.name_of(file.slot.name) or file.path.name)
    held_at, source = _date(files, shown, [file for file in read if file not in speech])
    meeting = Meeting(
        id=files[0].slot.meeting,
        name=keys.name_of(files[0].slot.meeting),
        held_at=held_at,
        held_at_source=source,
        updated="",
        version="",
        live=bool(live),
        intervals=len(intervals),
        duration=max((u.end for u in utterances), default=0),
        times_estimated=transcript.times_estimated,
        warnings=[f"{file.key} is not shown, since a longer file is." for file in rivals if file not in longest],
        formats=[],
        speakers=list(dict.fromkeys(u.speaker for u in utterances if u.speaker)),
        keywords=main_phrases([count_phrases(intervals)]),
        minutes=list(minutes),
    )
    return LocalMeeting(meeting, transcript, intervals, minutes, [*longest, *read][0].path)


def _read(file: File, settings: Settings) -> Transcript | list[Section] | None:
    try:
        if file.slot.kind == Kind.INTERVAL:
            return parse_interval(_bytes(file), int(file.slot.name), settings.interval_seconds)
        if file.slot.kind == Kind.MINUTE:
            return parse_minutes(_bytes(file))
        return (parse_document if keys.is_loose(file.key) else parse_transcript)(_bytes(file))
    except (InputError, OSError) as error:
        logging.getLogger(__name__).warning("%s", plain(f"{file.path}: {error}"))
        return None


def _date(files: tuple[File, ...], speech: list[Transcript], written: list[File]) -> tuple[str, DateSource]:
    """A folder that has been served keeps the dates that people gave."""
    saved = {f.slot.name: _bytes(f).decode(errors="replace").strip() for f in files if f.slot.kind == Kind.DATE}
    dates: list[tuple[str | None, DateSource]] = [
        (saved.get("given"), "given"),
        *((one.held_at, "content") for one in speech),
        *((date_of_minutes(_bytes(file)), "content") for file in written),
        *((date_in_name(file.key), "name") for file in files),
        (saved.get("name"), "name"),
        (saved.get("upload"), "upload"),
    ]
    first = datetime.fromtimestamp(int(min(file.modified for file in files)), UTC).isoformat()
    return next(((date, source) for date, source in dates if date), (first, "upload"))


def _bytes(file: File) -> bytes:
    with file.path.open("rb") as opened:
        # One byte past the limit is enough for the readers to refuse it.
        return opened.read(limits.FILE_BYTES + 1)
