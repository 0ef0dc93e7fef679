"""Reading meetings."""

from typing import Annotated, Literal

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Query
from parameters import Cursor, Date, Id, Index, Limit, Name, Position
from routing import route

from minutewise import answers, limits
from minutewise.catchup import CatchUp
from minutewise.filters import Filters
from minutewise.model import Meeting
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.queries import files, listing, meetings
from minutewise.service.queries.export import export_meeting
from minutewise.service.queries.meetings import INTERVALS_PER_PAGE
from minutewise.service.queries.said_before import said_before
from minutewise.service.queries.search import search
from minutewise.service.runs.answers import whole_related
from minutewise.service.runs.names import spellings_of

READ = Permission.READ


@route("GET /meetings", READ, "The meetings, in order of id or newest first")
def list_meetings(
    scope: Scope,
    after: Date = None,
    before: Date = None,
    speaker: Name = None,
    folder: Name = None,
    order: Annotated[Literal["id", "date"], Query()] = "id",
    start: Cursor = "",
    limit: Limit = 100,
) -> answers.Meetings:
    return listing.list_meetings(scope, Filters(after, before, speaker, folder), order, start, limit)


@route("GET /revision", READ, "A mark that differs after each change to the space; cheap to poll")
def get_revision(scope: Scope) -> answers.Revision:
    return listing.revision_of(scope)


@route("GET /meetings/<id>", READ, "One meeting's summary")
def get_meeting(scope: Scope, id: Id) -> Meeting:
    return meetings.summary(scope, id)


@route("GET /meetings/<id>/files", READ, "The files of a meeting's name: which are shown, and which a deletion takes")
def get_files(scope: Scope, id: Id) -> answers.MeetingFiles:
    return files.files_of(scope, id)


@route("GET /meetings/<id>/keywords", READ, "Keywords and phrases by interval; `next` is an interval's index")
def get_keywords(scope: Scope, id: Id, start: Position = 0, limit: Limit = INTERVALS_PER_PAGE) -> answers.Keywords:
    return meetings.keywords(scope, id, start, limit)


@route("POST /keywords", READ, "Keywords of the transcript in the body, storing nothing")
def extract_keywords(scope: Scope, data: bytes, start: Position = 0) -> answers.Keywords:
    return meetings.keywords_of(scope, data, start)


@route("GET /meetings/<id>/transcript", READ, "Utterances by interval; `next` is an interval's index")
def get_transcript(scope: Scope, id: Id, start: Position = 0, limit: Limit = INTERVALS_PER_PAGE) -> answers.Speech:
    return meetings.transcript(scope, id, start, limit)


@route("GET /meetings/<id>/minutes", READ, "The sections of a meeting's written minutes")
def get_minutes(scope: Scope, id: Id, start: Position = 0) -> answers.MinuteTexts:
    return meetings.minutes(scope, id, start)


@route("GET /meetings/<id>/intervals/<n>/graph", READ, "An interval's graph of words, with its cores")
def get_graph(scope: Scope, id: Id, n: Index) -> answers.Graph:
    return meetings.graph(scope, id, n)


@route("GET /meetings/<id>/catch-up", READ, "Main phrases, subjects and key utterances since a time in seconds")
def catch_up(
    scope: Scope,
    id: Id,
    since: Annotated[float, Query(ge=0, le=limits.MEETING_SECONDS)] = 0,
    verbatim: Annotated[bool, Query(description="Keep fillers and stutters in quotes")] = False,
) -> CatchUp:
    return meetings.catch_up(scope, id, since, verbatim)


@route("GET /meetings/<id>/intervals/<n>/said-before", READ, "What earlier meetings said on an interval's subject")
def get_said_before(scope: Scope, id: Id, n: Index) -> answers.SaidBefore:
    return said_before(scope, id, n)


@route("GET /search", READ, "Where a word or phrase was said, however it was spelt or heard")
def find(
    scopes: list[Scope],
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)],
    after: Date = None,
    before: Date = None,
    speaker: Name = None,
    folder: Name = None,
    meeting: Name = None,
    order: Annotated[Literal["relevance", "date"], Query()] = "relevance",
    start: Cursor = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> answers.Hits:
    return search(scopes, q, Filters(after, before, speaker, folder, meeting), order, start, limit, spellings_of)


@route(
    "GET /meetings/<id>/export",
    READ,
    "A whole meeting as a file. Only with `related` does it name other meetings",
    media_types=("application/json", "text/csv", "text/markdown"),
)
def export(
    scope: Scope,
    id: Id,
    format: Annotated[Literal["json", "csv", "markdown"], Query()] = "json",
    related: Annotated[bool, Query()] = False,
) -> Response[str]:
    file = export_meeting(scope, id, format, whole_related(scope, id) if related else None)
    return Response(200, file.content_type, file.text, {"Content-Disposition": file.disposition})
