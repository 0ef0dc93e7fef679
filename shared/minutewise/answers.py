"""The HTTP API's answers. The service makes them, the client reads them, and the OpenAPI file describes them."""

from typing import Literal

from msgspec import Struct

from minutewise.keywords import Interval, ScoredInterval
from minutewise.model import Entity, Hit, Meeting, MinuteText, Proposal, RelatedText, Relation, Thread
from minutewise.names import Correction
from minutewise.transcripts import Utterance


class Page(Struct, frozen=True, kw_only=True):
    next: str | None = None


class Error(Struct, frozen=True):
    message: str


# Meetings


class Meetings(Page, frozen=True):
    """While `indexing`, meetings may be missing."""

    meetings: list[Meeting]
    indexing: bool = False


class Revision(Struct, frozen=True):
    """`revision` differs after each change to the space, so a client need ask for nothing else until it does."""

    revision: str
    indexing: bool


class Keywords(Page, frozen=True):
    intervals: list[Interval]


class SpokenInterval(Struct, frozen=True):
    """`utterances` are as they were heard, and `corrections` say which of their words were misheard names."""

    index: int
    start: float
    end: float
    times_estimated: bool
    utterances: list[Utterance]
    corrections: list[Correction] = []

    @classmethod
    def of(cls, scored: ScoredInterval) -> "SpokenInterval":
        one = scored.interval
        return cls(one.index, one.start, one.end, one.times_estimated, scored.utterances, scored.corrections)


class Speech(Page, frozen=True):
    intervals: list[SpokenInterval]


class MinuteTexts(Page, frozen=True):
    minutes: list[MinuteText]


class Node(Struct, frozen=True):
    word: str
    keyword: bool
    core: int
    corerank: int


class Edge(Struct, frozen=True):
    source: str
    target: str
    weight: int


class Graph(Struct, frozen=True):
    nodes: list[Node]
    edges: list[Edge]


class Hits(Page, frozen=True):
    """While `indexing`, hits may be missing."""

    hits: list[Hit]
    indexing: bool = False


class SaidBefore(Struct, frozen=True):
    related: list[Relation]


# Files


class MeetingFile(Struct, frozen=True):
    """`cause` says why a file is not shown. An `own` file goes when the meeting is deleted or moved."""

    key: str
    own: bool
    shown: bool
    cause: str | None = None


class MeetingFiles(Struct, frozen=True):
    """`successors` are the files that could be shown under the meeting's name once its own are gone."""

    files: list[MeetingFile]
    successors: list[str]


class Problem(Struct, frozen=True):
    """A file that could not be read or, if `passed_over`, was not tried."""

    key: str
    cause: str
    passed_over: bool = False


class Problems(Page, frozen=True):
    problems: list[Problem]


class WordList(Struct, frozen=True):
    words: list[str]
    version: str


class Stored(Struct, frozen=True):
    key: str


class Streamed(Struct, frozen=True):
    """The intervals that live speech changed: none, if all of it was known."""

    intervals: list[int]


class Upload(Struct, frozen=True):
    """A file that is PUT to `url` lands aside, and is stored under `key` only once it has been read."""

    id: str
    key: str
    url: str
    expires_in: int


class UploadStatus(Struct, frozen=True):
    status: Literal["waiting", "stored", "refused"]
    cause: str | None = None
    # Whether it was refused only because it would replace something.
    conflict: bool = False


class Deleted(Struct, frozen=True):
    deleted: int
    kept: list[str]


class Moved(Struct, frozen=True):
    """Where the meeting now lies."""

    space: str
    id: str
    name: str


# Runs


class FromRun(Page, frozen=True, kw_only=True):
    """`stale` says that the space has changed since `run`, or that there has been no run.

    `failure` is the cause if a later run has failed.
    """

    run: str | None
    stale: bool
    failure: str | None = None


class Related(FromRun, frozen=True):
    minutes: list[RelatedText]


class Threads(FromRun, frozen=True):
    threads: list[Thread]


class Entities(FromRun, frozen=True):
    entities: list[Entity]


class Proposals(FromRun, frozen=True):
    proposals: list[Proposal]


class Progress(Struct, frozen=True):
    stage: str
    done: int
    total: int


class Run(Struct, frozen=True):
    id: str
    status: Literal["running", "succeeded", "failed"]
    method: str
    default: bool
    started: str
    finished: str | None
    texts: int
    cause: str | None
    progress: Progress
    result: Related | None = None


class Runs(Page, frozen=True):
    runs: list[Run]
    stale: bool
    automatic: bool


# The stack


class Status(Struct, frozen=True):
    """`indexing` is 0 unless the table is being rebuilt. The local stack adds the events that are waiting."""

    bucket: str
    table: str
    region: str
    interval_seconds: int
    indexing: int = 0


class Failures(Struct, frozen=True):
    failures: int


class Replayed(Struct, frozen=True):
    replayed: int
    more: bool


class Started(Struct, frozen=True):
    started: bool


# Access


class Space(Struct, frozen=True):
    """`may` holds the caller's permissions, of add, read, edit and own. Only an owner is told the members.

    `expiring` answers a change: the meetings that retention will now delete.
    """

    name: str
    may: list[str]
    members: dict[str, str] | None
    retention_days: int | None
    version: int
    expiring: int | None = None


class Spaces(Struct, frozen=True):
    spaces: list[Space]


class Me(Struct, frozen=True):
    name: str
    is_admin: bool
    spaces: list[Space]


class Token(Struct, frozen=True):
    id: str
    name: str
    space: str
    role: str
    created: str
    created_by: str
    expires: str | None


class NewToken(Token, frozen=True):
    """`token` is shown this once."""

    token: str


class Tokens(Struct, frozen=True):
    tokens: list[Token]


class AuditEntry(Struct, frozen=True):
    time: str
    who: str
    action: str
    meeting: str | None
    detail: str


class AuditLog(Page, frozen=True):
    entries: list[AuditEntry]


class SignIn(Struct, frozen=True):
    """All null in a stack without sign-in."""

    issuer: str | None
    client_id: str | None
    authorization_endpoint: str | None
    scope: str | None


class Session(Struct, frozen=True):
    """`token` is the provider's ID token, and `expires_at` is in Unix seconds."""

    token: str
    expires_at: int
    refresh_token: str | None
