"""A folder that answers as a `Client` does, with no stack."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from minutewise import answers
from minutewise.assistant.files import File, LocalMeeting, meetings_of, settings_of
from minutewise.catchup import CatchUp, summarise
from minutewise.errors import ConflictError, InputError, NotFoundError
from minutewise.filters import Filters, instant
from minutewise.folders import keys_in
from minutewise.keywords import Settings
from minutewise.minutes import Relations, relate
from minutewise.model import Meeting, MinuteText, TextRef
from minutewise.search import Archive
from minutewise.service.storage import keys
from minutewise.service.storage.keys import MAIN, Kind, Slot
from minutewise.texts import related_text, texts_of


@dataclass(frozen=True)
class _Snapshot:
    files: list[File]
    settings: Settings
    meetings: dict[str, LocalMeeting]

    @cached_property
    def archive(self) -> Archive:
        return Archive(
            {name: one.transcript for name, one in self.meetings.items()},
            {name: one.minutes for name, one in self.meetings.items()},
            held_at={name: one.meeting.held_at for name, one in self.meetings.items()},
            glossary=self.settings.glossary,
            ignore=self.settings.ignore,
        )

    @cached_property
    def relations(self) -> tuple[Relations, dict[str, TextRef]]:
        each = (texts_of(name, one.minutes, one.intervals, one.meeting.held_at) for name, one in self.meetings.items())
        texts = {f"{number:06}": text for number, text in enumerate(text for found in each for text in found)}
        relations = relate(
            {number: text.text for number, text in texts.items()},
            meetings={number: text.ref.meeting for number, text in texts.items()},
            glossary=sorted(self.settings.glossary),
            ignore=sorted(self.settings.ignore),
        )
        return relations, {number: text.ref for number, text in texts.items()}


class Folder:
    """One space of the folder. Each answer is from the files as they are then."""

    def __init__(self, path: str, space: str | None = None) -> None:
        self._path, self._space = Path(path).resolve(), space or MAIN
        if not (keys.SPACE_NAME.fullmatch(self._space) and (self._path / keys.prefix_of(self._space)).is_dir()):
            raise InputError(f"There is no folder {Path(path, keys.prefix_of(self._space))}.")
        self._snapshot = _Snapshot([], Settings(), {})

    def meetings(self, *, limit: int | None = None, order: str = "date", **filters: str | None) -> answers.Meetings:
        wanted = Filters(**filters)
        found = [
            meeting
            for meeting in (one.meeting for one in self._now().meetings.values())
            if wanted.admits(meeting.name, meeting.held_at) and any(map(wanted.admits_speaker, [*meeting.speakers, ""]))
        ]
        return answers.Meetings(sorted(found, key=lambda meeting: -instant(meeting.held_at))[:limit])

    def search(self, query: str, *, limit: int | None = None, **filters: Any) -> answers.Hits:
        return answers.Hits(self._now().archive.search(query, **filters)[:limit])

    def meeting(self, meeting: str) -> Meeting:
        return _named(meeting, self._now()).meeting

    def transcript(self, meeting: str, start: int = 0, limit: int | None = None) -> answers.Speech:
        """This and what follows are asked after `search` or `meeting`, and keep to the files as those saw them."""
        later = [one for one in _named(meeting, self._snapshot).intervals if one.interval.index >= start]
        return answers.Speech([answers.SpokenInterval.of(one) for one in later[:limit]])

    def minutes(self, meeting: str) -> answers.MinuteTexts:
        sections = _named(meeting, self._snapshot).minutes
        return answers.MinuteTexts([MinuteText(name, [], text) for name, text in sections.items()])

    def link(self, meeting: str, at: float | None = None, minute: str | None = None) -> str:
        return _named(meeting, self._snapshot).path.as_uri()

    def catch_up(self, meeting: str, since: float = 0) -> CatchUp:
        found = _named(meeting, self._now())
        return summarise(found.intervals, since=since, live=found.meeting.live)

    def related(self, meeting: str) -> answers.Related:
        name = _named(meeting, snapshot := self._now()).meeting.name
        relations, refs = snapshot.relations
        texts = [related_text(relations, refs, number) for number, ref in refs.items() if ref.meeting == name]
        return answers.Related(texts, run=None, stale=False)

    def upload(self, meeting: str, content: str, *, minute: str) -> answers.Stored:
        slot = Slot(self._space, keys.checked_id(meeting), Kind.MINUTE, keys.checked_id(minute))
        path = self._path / (key := keys.key_of(slot, ".md"))
        if not content.strip() or "\\" in minute:
            raise InputError("Minutes need some text, and a name without slashes.")
        if any(file.slot == slot for file in self._now().files):
            raise ConflictError("The meeting already has minutes of that name; use another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content.encode(errors="replace"))
        return answers.Stored(key)

    def _now(self) -> _Snapshot:
        dates = keys.prefix_of(self._space) + keys.DATES
        files = []
        for key in [*keys_in(self._path), *(dates + key for key in keys_in(self._path / dates))]:
            if (slot := keys.slot_of(key)).space == self._space and slot.kind != Kind.STRAY:
                status = (self._path / key).stat()
                files.append(File(self._path / key, key, slot, status.st_mtime, status.st_size))
        if files != self._snapshot.files:
            settings = settings_of(files)
            self._snapshot = _Snapshot(files, settings, meetings_of(files, settings))
        return self._snapshot


def _named(meeting: str, snapshot: _Snapshot) -> LocalMeeting:
    if not (found := snapshot.meetings.get(keys.name_of(keys.id_of(meeting)))):
        raise NotFoundError("There is no such meeting; list_meetings gives the names.")
    return found
