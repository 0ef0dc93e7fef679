"""Bring a meeting's record in line with its slots."""

from collections.abc import Iterable, Mapping

from minutewise.filters import instant
from minutewise.keywords import merge_counts
from minutewise.model import Meeting
from minutewise.service import events
from minutewise.service.ingest import dates, rivals
from minutewise.service.storage import parts, records, slots, unindexed
from minutewise.service.storage.keys import SPEECH, UPLOAD, Kind, Slot, name_of
from minutewise.service.storage.records import Record
from minutewise.service.storage.slots import Content

# These keep a record, and so a page of the list, small. The meeting's files and minutes routes have the rest.
_NAMES = 200
_WARNINGS = 20
_WAY_OUT = "Delete one of them from the meeting's files, or move it to another name."


def refresh(space: str, meeting: str, *, lost_a_file: bool) -> Record | None:
    claim = records.claim(space, meeting)
    rows = slots.of_meeting(space, meeting)
    contents = {row.slot: row.content for row in rows if row.content}
    files = [content for slot, content in contents.items() if slot.kind != Kind.DATE]
    # A deletion withdraws the record, and is announced even if another file has taken the name since.
    if claim.was_published and not (files and claim.previous):
        events.meeting_deleted(space, meeting)
    if not files:
        records.publish(claim, None)
        mark_as_gone(space, meeting)
        if lost_a_file:
            dates.forget_if_deleted(space, meeting, rows)
        return None
    first_upload, is_stored = _first_upload(contents, claim.previous)
    record = _record(space, meeting, contents, first_upload)
    if not is_stored and record.meeting.held_at_source == "upload":
        dates.save_first_upload(space, meeting, record.first_upload)
    records.publish(claim, record)
    unindexed.mark(space, meeting)
    return record


def mark_as_gone(space: str, meeting: str) -> None:
    """Take a meeting out of the search index, and leave its name nowhere in the table."""
    mark = unindexed.mark(space, meeting)
    if not records.get(space, meeting):
        unindexed.forget_name(space, mark)


def texts_by_interval(contents: Mapping[Slot, Content], kind: Kind) -> dict[int, str]:
    """A part that has just been replaced is left out. Its worker refreshes the record again."""
    found = parts.find(parts.addresses(contents, kind))
    return {address.number: parts.text_of(found[address]) for address in sorted(found, key=lambda one: one.number)}


def _first_upload(contents: Mapping[Slot, Content], previous: Record | None) -> tuple[int, bool]:
    """When the meeting's first file came, and whether the bucket alone tells that."""
    dated = (c.summary.held_at for slot, c in contents.items() if (slot.kind, slot.name) == (Kind.DATE, "upload"))
    saved = [int(instant(date)) for date in dated if date]
    written = {int(slot.name): content.modified for slot, content in contents.items() if slot.kind == Kind.INTERVAL}
    if earlier := rivals.of_earlier_meeting(written):
        restart = min(time for index, time in written.items() if index not in earlier)
        return restart, saved == [restart]
    stored = min(saved + [content.oldest for slot, content in contents.items() if slot.kind != Kind.DATE])
    first = min(stored, previous.first_upload) if previous else stored
    return first, first == stored


def _record(space: str, meeting: str, contents: Mapping[Slot, Content], first_upload: int) -> Record:
    choice, warnings = _choose(contents, contents.get(Slot(space, meeting, Kind.TRANSCRIPT)))
    shown = {
        slot: content
        for slot, content in contents.items()
        if not (slot.kind == Kind.TRANSCRIPT and choice.hides_transcript)
        and not (slot.kind == Kind.INTERVAL and int(slot.name) in choice.hidden)
    }
    speech = {slot: content for slot, content in shown.items() if slot.kind in SPEECH and content.parts}
    summaries = [content.summary for content in speech.values()]
    names = [name for slot, content in shown.items() if slot.kind == Kind.MINUTE for name in content.summary.words]
    warnings += [f"{key} is not shown, since {c.key} is. {_WAY_OUT}" for c in contents.values() for key in c.rivals]
    newest = max(speech, key=lambda slot: (speech[slot].modified, slot.kind == Kind.TRANSCRIPT), default=None)
    held_at, source = dates.date_of(meeting, shown, first_upload)
    summary = Meeting(
        id=meeting,
        name=name_of(meeting),
        held_at=held_at,
        held_at_source=source,
        updated=dates.as_date(max(content.modified for content in contents.values())),
        version=records.version_of(contents.values()),
        live=newest is not None and newest.kind == Kind.INTERVAL,
        intervals=sum(len(content.parts) for content in speech.values()),
        duration=max((one.end for one in summaries), default=0),
        times_estimated=any(one.times_estimated for one in summaries),
        warnings=_distinct([*warnings, *(warning for one in summaries for warning in one.warnings)])[:_WARNINGS],
        formats=_distinct(one.format for one in summaries),
        speakers=_distinct(speaker for one in summaries for speaker in one.speakers)[:_NAMES],
        keywords=[],
        minutes=names[:_NAMES],
    )
    speech_bytes = sum(one.speech_bytes for one in summaries)
    phrases = merge_counts(one.phrases for one in summaries)
    return Record(summary, phrases, first_upload, speech_bytes, len(names), choice.hides_transcript, choice.hidden)


def _choose(contents: Mapping[Slot, Content], transcript: Content | None) -> tuple[rivals.Choice, list[str]]:
    """Which speech is hidden, and a warning for any that is then shown nowhere."""
    live = {int(slot.name): content for slot, content in contents.items() if slot.kind == Kind.INTERVAL}
    earlier = rivals.of_earlier_meeting({index: content.modified for index, content in live.items()})
    choice, warnings = rivals.Choice(hides_transcript=False), list[str]()
    if earlier:
        warnings.append(
            f"{_listed(live, earlier)} came from an earlier meeting of this name, and so is not shown. "
            "Move what you want to keep to another name, and delete the rest from the meeting's files."
        )
    if live and transcript and transcript.parts:
        heard = {n: text for n, text in texts_by_interval(contents, Kind.INTERVAL).items() if n not in earlier}
        choice = rivals.choose_speech(
            texts_by_interval(contents, Kind.TRANSCRIPT),
            heard,
            timed=not transcript.summary.times_estimated,
            chosen=transcript.key.endswith(UPLOAD),
        )
        if choice.hides_transcript:
            warnings.append(f"{transcript.key} is not shown, since it does not hold the live speech. {_WAY_OUT}")
        elif choice.unheard:
            warnings.append(f"{_listed(live, choice.unheard)} is not shown, since {transcript.key} is. {_WAY_OUT}")
    return choice._replace(hidden=choice.hidden | earlier), warnings


def _listed(live: Mapping[int, Content], indices: frozenset[int]) -> str:
    more = f" and {len(indices) - 1} more" if len(indices) > 1 else ""
    return f"The speech of {live[min(indices)].key}{more}"


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(values))
