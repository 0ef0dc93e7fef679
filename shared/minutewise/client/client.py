"""The API's routes as methods."""

import time
from collections.abc import Callable, Iterable
from copy import copy
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote, urlencode

import msgspec

from minutewise import answers, limits
from minutewise.client.connection import Answer, Connection, Token
from minutewise.errors import ConflictError, InputError, UnavailableError
from minutewise.model import Meeting
from minutewise.results import Results
from minutewise.service.storage.keys import checked_id, name_of
from minutewise.transcripts import Transcript, Utterance, to_json

if TYPE_CHECKING:
    from minutewise.catchup import CatchUp

Paged = TypeVar("Paged", bound=answers.Page)

_POLL_SECONDS = 0.3
_PAGE_INTERVALS = 100
# As long as a function may run.
_UPLOAD_WAIT_SECONDS = 900


class Client:
    """One space of a stack. A meeting is given by its name or its id, and a list comes with all its pages.

    `url` may be the link that `minutewise serve` prints, which needs no `token`. A function as `token` is asked before
    each request, so that it can renew it.
    """

    def __init__(self, url: str, token: Token = None, *, space: str | None = None) -> None:
        self.connection, self.space = Connection(url, token), space
        self.url = self.connection.url

    def call(self, kind: type[Answer], method: str, path: str, body: object = None, **query: object) -> Answer:
        """Any route of the space, with its answer as a `kind`."""
        return self.connection.call(kind, method, path, body, **{"space": self.space} | query)

    def pages(self, kind: type[Paged], path: str, most: int | None = None, **query: object) -> Paged:
        """The answer with its list gathered from every page, or up to `most` entries."""
        return _gathered(lambda cursor: self.call(kind, "GET", path, next=cursor, **query), most)

    def in_space(self, space: str | None) -> "Client":
        other = copy(self)
        other.space = space
        return other

    def status(self) -> answers.Status:
        return self.connection.call(answers.Status, "GET", "/status")

    def meetings(self, *, limit: int | None = None, **filters: str | None) -> answers.Meetings:
        """`filters` are `after`, `before`, `speaker`, `folder` and `order`."""
        return self.pages(answers.Meetings, "/meetings", limit, **filters)

    def search(self, query: str, *, limit: int | None = None, **filters: str | None) -> answers.Hits:
        """`filters` are those of `meetings`, and `meeting`."""
        return self.pages(answers.Hits, "/search", limit, q=query, **filters)

    def meeting(self, meeting: str) -> Meeting:
        return self.call(Meeting, "GET", path_of(meeting))

    def keywords(self, meeting: str) -> answers.Keywords:
        return self.pages(answers.Keywords, f"{path_of(meeting)}/keywords")

    def transcript(self, meeting: str, start: int = 0, limit: int | None = None) -> answers.Speech:
        """The speech of at most `limit` intervals, from the one of index `start` on."""
        path, size = f"{path_of(meeting)}/transcript", limit and min(limit, _PAGE_INTERVALS)
        return _gathered(lambda cursor: self.call(answers.Speech, "GET", path, next=cursor or start, limit=size), limit)

    def minutes(self, meeting: str) -> answers.MinuteTexts:
        return self.pages(answers.MinuteTexts, f"{path_of(meeting)}/minutes")

    def catch_up(self, meeting: str, since: float = 0, *, verbatim: bool = False) -> "CatchUp":
        from minutewise.catchup import CatchUp

        return self.call(CatchUp, "GET", f"{path_of(meeting)}/catch-up", since=since, verbatim=verbatim or None)

    def said_before(self, meeting: str, interval: int) -> answers.SaidBefore:
        return self.call(answers.SaidBefore, "GET", f"{path_of(meeting)}/intervals/{interval}/said-before")

    def related(self, meeting: str | None = None) -> answers.Related:
        return self.pages(answers.Related, f"{path_of(meeting) if meeting else ''}/related")

    def threads(self) -> answers.Threads:
        return self.pages(answers.Threads, "/threads")

    def entities(self, limit: int | None = None) -> answers.Entities:
        return self.pages(answers.Entities, "/entities", limit)

    def run(
        self,
        method: str | None = None,
        meetings: Iterable[str] = (),
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> answers.Run:
        """Relates the minutes now, and waits. With a `method` or `meetings`, only `result_of` gives the result."""
        run = self.call(
            answers.Run, "POST", "/runs", {"method": method, "meetings": [*map(id_given, meetings)] or None}
        )
        while run.status == "running":
            progress(run.progress.done, run.progress.total)
            time.sleep(_POLL_SECONDS)
            run = self.call(answers.Run, "GET", f"/runs/{run.id}")
        if run.status == "failed":
            raise InputError(run.cause)
        return run

    def result_of(self, run: answers.Run) -> answers.Related:
        def page(cursor: str | None) -> answers.Related:
            if not (result := self.call(answers.Run, "GET", f"/runs/{run.id}", next=cursor).result):
                raise InputError("The run has no result; start another.")
            return result

        return _gathered(page)

    def upload(
        self,
        meeting: str,
        content: bytes | str | Transcript,
        *,
        minute: str | None = None,
        interval: int | None = None,
        replace: bool = False,
        held_at: str | None = None,
        filename: str | None = None,
    ) -> answers.Stored:
        """Stores a file's content as the transcript, as minutes of the name `minute`, or as one live interval."""
        content = to_json(content) if isinstance(content, Transcript) else content
        data = content.encode() if isinstance(content, str) else content
        terms = {"replace": replace, "held_at": held_at, "filename": filename}
        if len(data) <= limits.API_BODY_BYTES:
            return self.call(answers.Stored, "PUT", path_of(meeting, minute, interval, "/transcript"), data, **terms)
        place = {
            "meeting": id_given(meeting),
            "size": len(data),
            "minute": minute and id_given(minute),
            "interval": interval,
        }
        upload = self.call(answers.Upload, "POST", "/uploads", place | terms)
        self.connection.put_presigned(upload.url, data)
        deadline = time.monotonic() + _UPLOAD_WAIT_SECONDS
        while (state := self.call(answers.UploadStatus, "GET", f"/uploads/{upload.id}")).status == "waiting":
            if time.monotonic() > deadline:
                raise UnavailableError("The file has arrived but has not been read yet; see `minutewise problems`.")
            time.sleep(_POLL_SECONDS)
        if state.status == "refused":
            raise (ConflictError if state.conflict else InputError)(state.cause)
        return answers.Stored(upload.key)

    def add_speech(
        self, meeting: str, speech: bytes | str | Iterable[Utterance], *, at: float | None = None
    ) -> answers.Streamed:
        """Adds utterances, a recogniser's events or a plain line to a live meeting. Repeats count once.

        Speech without times is placed at the Unix time `at`, or else now.
        """
        speech = speech if isinstance(speech, bytes | str) else to_json(Transcript(list(speech), ""))
        data, at = speech.encode() if isinstance(speech, str) else speech, at or time.time()
        return self.call(answers.Streamed, "POST", f"{path_of(meeting)}/utterances", data, at=at)

    def change(
        self, meeting: str, *, name: str | None = None, held_at: str | None = None, space: str | None = None
    ) -> answers.Moved:
        """Renames a meeting, dates it, or moves it to another space."""
        given = {"name": name, "held_at": held_at, "space": space}
        return self.call(answers.Moved, "PATCH", path_of(meeting), {k: v for k, v in given.items() if v is not None})

    def link(self, meeting: str, at: float | None = None, minute: str | None = None) -> str:
        """The web page's address for a time in the meeting, or for a section of its minutes. It holds no token."""
        query = {"space": self.space, "name": minute, "at": at and f"{at:.10g}"}
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.url}/#{quote(path_of(meeting))}{'/minutes' if minute else ''}{'?' if given else ''}{given}"

    def files(self, meeting: str) -> answers.MeetingFiles:
        return self.call(answers.MeetingFiles, "GET", f"{path_of(meeting)}/files")

    def delete(self, meeting: str, *, minute: str | None = None, interval: int | None = None) -> answers.Deleted:
        """Deletes the whole meeting, or one file of its minutes, or one live interval."""
        return self.call(answers.Deleted, "DELETE", path_of(meeting, minute, interval))


def path_of(meeting: str, minute: str | None = None, interval: int | None = None, otherwise: str = "") -> str:
    if minute is not None:
        return f"/meetings/{id_given(meeting)}/minutes/{id_given(minute)}"
    return f"/meetings/{id_given(meeting)}{otherwise if interval is None else f'/intervals/{interval}'}"


def id_given(name_or_id: str) -> str:
    return checked_id(name_of(name_or_id))


def _gathered(page_at: Callable[[str | None], Paged], most: int | None = None) -> Paged:
    page = page_at(None)
    # Every paged answer has its list as its first field.
    field = page.__struct_fields__[0]
    entries = Results[object](getattr(page, field))
    while page.next is not None and (most is None or len(entries) < most):
        page = page_at(page.next)
        entries += getattr(page, field)
    return msgspec.structs.replace(page, next=None, **{field: entries[:most]})
