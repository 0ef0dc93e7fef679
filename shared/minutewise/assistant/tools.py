"""The tools. Each docstring is what the assistant reads about one."""

from collections.abc import Iterator
from typing import Literal

from minutewise.assistant.folder import Folder
from minutewise.assistant.wording import around, facts, paged, quoted, speech
from minutewise.client import Client
from minutewise.export.text import INDEXING, clock, label, reason, seconds_in, span, staleness, timeline
from minutewise.model import Hit, TextRef
from minutewise.names import apply_corrections
from minutewise.transcripts import Utterance

_MOST_HITS = 50
_RELATIONS = 5
_REASONS = 5


class Tools:
    def __init__(self, source: Client | Folder) -> None:
        self.source = source

    def search(
        self,
        query: str,
        after: str | None = None,
        before: str | None = None,
        speaker: str | None = None,
        folder: str | None = None,
        meeting: str | None = None,
        order: Literal["relevance", "date"] = "relevance",
        limit: int = 10,
        page: int = 1,
    ) -> str:
        """Find where a word, name or short phrase was said or written, with the speech around it. Misheard and
        misspelt forms are found too, unless the query is in double quotes. It matches words, not meanings, so try
        synonyms one at a time. `after` and `before` are dates like 2024-03-05. `limit` is at most 50."""
        limit = min(max(limit, 1), _MOST_HITS)
        filters = {"after": after, "before": before, "speaker": speaker, "folder": folder, "meeting": meeting}
        found = self.source.search(query, limit=limit + 1, order=order, **filters)
        lines = [line for hit in found.hits[:limit] for line in self._hit(hit)] or ["Nothing was found."]
        more = ["There are more hits; raise the limit, or narrow the search."] * (len(found.hits) > limit)
        return paged([*[INDEXING] * found.indexing, *lines, *more], page)

    def list_meetings(
        self,
        after: str | None = None,
        before: str | None = None,
        speaker: str | None = None,
        folder: str | None = None,
        limit: int = 50,
        page: int = 1,
    ) -> str:
        """List meetings, newest first: name, date, length, speakers and main phrases. Dates are like 2024-03-05."""
        limit, filters = max(limit, 1), {"after": after, "before": before, "speaker": speaker, "folder": folder}
        found = self.source.meetings(limit=limit + 1, order="date", **filters)
        lines = [f"- {facts(one)} | {', '.join(one.keywords[:5])}" for one in found.meetings[:limit]]
        more = ["There are older meetings; raise the limit, or give `before`."] * (len(found.meetings) > limit)
        return paged([*[INDEXING] * found.indexing, *(lines or ["No meeting was found."]), *more], page)

    def read_transcript(self, meeting: str, since: str = "0:00", page: int = 1) -> str:
        """Read what was said in a meeting from a time such as 12:30, and then its written minutes, if it has any.
        A long meeting comes in pages. A name that was put right is followed by what was heard, in brackets."""
        about, start = self.source.meeting(meeting), seconds_in(since)
        said = (one for one in self._said(meeting) if one.end > start or one.start >= start)
        lines = [facts(about), self.source.link(meeting, start), *speech(said, about.times_estimated)]
        for section in self.source.minutes(meeting).minutes:
            lines += [f"Written minutes: {section.name}", *quoted(section.text)]
        return paged(lines, page)

    def catch_up(self, meeting: str, since: str = "0:00", page: int = 1) -> str:
        """Outline a meeting from a time such as 12:30: its subjects with their times, and a quote or two for each.
        The titles are automatic keyphrases, so read the transcript before you state what was decided."""
        summary = self.source.catch_up(meeting, seconds_in(since))
        lines = [facts(self.source.meeting(meeting)), f"Main phrases: {', '.join(summary.phrases)}"]
        for stretch in timeline(summary):
            times = span(stretch.start, stretch.end, summary.times_estimated)
            lines += [f"{times} {stretch.title} | {self.source.link(meeting, stretch.start)}"]
            lines += speech(stretch.utterances, summary.times_estimated)
        return paged(lines, page)

    def related(self, meeting: str, page: int = 1) -> str:
        """For each subject of a meeting, find where other meetings dealt with it, and the names that they share."""
        found = self.source.related(meeting)
        lines = [staleness(found)] if staleness(found) else []
        for text in found.minutes:
            others = [other for other in text.related if other.meeting != text.meeting][:_RELATIONS]
            lines.append(label(text))
            lines += (
                f"- {self._place(other)} | {other.score:.2f} | shares {', '.join(map(reason, other.shared[:_REASONS]))}"
                for other in others
            )
            lines += ["- No other meeting was found."] * (not others)
        return paged(lines, page)

    def save_minutes(self, meeting: str, text: str, name: str = "Drafted minutes") -> str:
        """Save minutes, as Markdown with a heading for each topic, beside a meeting. Do so only when the user asks.
        It never replaces minutes of the same name."""
        stored = self.source.upload(self.source.meeting(meeting).name, text, minute=name)
        return f"Saved as {stored.key}."

    def _hit(self, hit: Hit) -> Iterator[str]:
        place = f"minutes: {hit.minute}" if hit.start is None else clock(hit.start, hit.times_estimated)
        heard = "" if hit.exact else f'heard as "{hit.heard}"'
        link = self.source.link(hit.meeting, hit.start, hit.minute)
        yield " | ".join(filter(None, (hit.meeting, (hit.held_at or "")[:10], place, hit.speaker, heard, link)))
        said = [] if hit.interval is None else self._said(hit.meeting, max(hit.interval - 1, 0), 3)
        if places := [n for n, one in enumerate(said) if (one.start, one.speaker) == (hit.start, hit.speaker)]:
            yield from speech(around(said, places[0]), hit.times_estimated)
        else:
            yield from quoted(hit.snippet)

    def _said(self, meeting: str, start: int = 0, limit: int | None = None) -> list[Utterance]:
        intervals = self.source.transcript(meeting, start, limit).intervals
        return [one for i in intervals for one in apply_corrections(i.utterances, i.corrections, show_heard=True)]

    def _place(self, text: TextRef) -> str:
        link = self.source.link(text.meeting, text.start, text.name if text.start is None else None)
        return " | ".join(filter(None, (label(text), (text.held_at or "")[:10], link)))
