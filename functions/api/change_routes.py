"""Adding, changing and deleting files."""

from typing import Annotated, Literal

from aws_lambda_powertools.event_handler.openapi.params import Path, Query
from parameters import Date, Id, Index, Key, checked
from routing import route

from minutewise import answers
from minutewise.service.access.scope import Permission, Scope
from minutewise.service.changes import deletion, moving, staging, streaming, uploads, word_lists
from minutewise.service.changes.uploads import Upload
from minutewise.service.queries import files

ADD, EDIT = Permission.ADD, Permission.EDIT

ListName = Annotated[Literal["glossary", "ignore"], Path()]
Replace = Annotated[bool | None, Query(description="false replaces nothing; true also hides or continues live speech")]
SpokenAt = Annotated[float | None, Query(gt=0, lt=1e11, description="The Unix time of speech that has no times")]
FileName = Annotated[str | None, Query(max_length=1024, description="The file's own name, which may hold its date")]


@route("PUT /meetings/<id>/transcript", ADD, "Store a whole transcript")
def put_transcript(
    scope: Scope, data: bytes, id: Id, replace: Replace = None, held_at: Date = None, filename: FileName = None
) -> answers.Stored:
    return uploads.store(scope, Upload(meeting=id, replace=replace, held_at=held_at, filename=filename), data)


@route("PUT /meetings/<id>/intervals/<n>", ADD, "Store one live interval")
def put_interval(
    scope: Scope,
    data: bytes,
    id: Id,
    n: Index,
    replace: Replace = None,
    held_at: Date = None,
    filename: FileName = None,
) -> answers.Stored:
    return uploads.store(
        scope, Upload(meeting=id, interval=n, replace=replace, held_at=held_at, filename=filename), data
    )


@route("PUT /meetings/<id>/minutes/<name>", ADD, "Store written minutes: one section, or a document of them")
def put_minute(
    scope: Scope,
    data: bytes,
    id: Id,
    name: Id,
    replace: Replace = None,
    held_at: Date = None,
    filename: FileName = None,
) -> answers.Stored:
    upload = Upload(meeting=id, minute=checked(name), replace=replace, held_at=held_at, filename=filename)
    return uploads.store(scope, upload, data)


@route("POST /meetings/<id>/utterances", ADD, "Add live speech: our JSON, a recogniser's events or a plain line")
def add_speech(scope: Scope, data: bytes, id: Id, at: SpokenAt = None) -> answers.Streamed:
    return streaming.add_speech(scope, id, data, at)


@route("POST /uploads", ADD, "A URL to PUT a large file to")
def begin_upload(scope: Scope, request: staging.LargeUpload) -> answers.Upload:
    return staging.begin(scope, request)


@route("GET /uploads/<id>", ADD, "Whether a large file has been read and stored")
def get_upload(scope: Scope, id: Annotated[str, Path(pattern="^[0-9a-f-]{65}$")]) -> answers.UploadStatus:
    return staging.status(scope, id)


@route("GET /words/<name>", Permission.READ, "The glossary, or the words to ignore")
def get_words(scope: Scope, name: ListName) -> answers.WordList:
    return files.word_list(scope, f"{name}.txt")


@route("PUT /words/<name>", EDIT, "Replace a word list, if it still has that version, and index everything again")
def put_words(
    scope: Scope, data: bytes, name: ListName, version: Annotated[str | None, Query(max_length=100)] = None
) -> answers.Stored:
    return word_lists.replace_list(scope, f"{name}.txt", data, version)


@route("PATCH /words/<name>", EDIT, "Add and remove lines of a word list, keeping the rest")
def edit_words(scope: Scope, request: word_lists.Edit, name: ListName) -> answers.Stored:
    return word_lists.edit_list(scope, f"{name}.txt", request)


@route("PATCH /meetings/<id>", EDIT, "Date, rename or move a meeting")
def change_meeting(scope: Scope, request: moving.Change, id: Id) -> answers.Moved:
    return moving.change_meeting(scope, id, request)


@route("DELETE /meetings/<id>", EDIT, "Delete a meeting's own files and all that was made from them")
def delete_meeting(scope: Scope, id: Id) -> answers.Deleted:
    return deletion.delete_meeting(scope, id)


@route("DELETE /meetings/<id>/intervals/<n>", EDIT, "Delete one live interval")
def delete_interval(scope: Scope, id: Id, n: Index) -> answers.Deleted:
    return deletion.delete_interval(scope, id, n)


@route("DELETE /meetings/<id>/minutes/<name>", EDIT, "Delete one file of minutes")
def delete_minute(scope: Scope, id: Id, name: Id) -> answers.Deleted:
    return deletion.delete_minute(scope, id, checked(name))


@route("DELETE /files", EDIT, "Delete one file")
def delete_file(scope: Scope, key: Key) -> answers.Deleted:
    return deletion.delete_file(scope, key)


@route("DELETE /problems", EDIT, "Dismiss a problem, keeping its file")
def dismiss_problem(scope: Scope, key: Key) -> answers.Deleted:
    return deletion.dismiss_problem(scope, key)
