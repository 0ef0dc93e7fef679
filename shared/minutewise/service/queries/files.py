"""What is stored, beside what is shown: a meeting's files, the files with problems, and the word lists."""

from minutewise.answers import MeetingFile, MeetingFiles, Problem, Problems, WordList
from minutewise.service.access.scope import Scope
from minutewise.service.queries.paging import page
from minutewise.service.storage import bucket, keys, records, reindexing, slots
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.slots import Row
from minutewise.transcripts import parse_word_list


def files_of(scope: Scope, meeting: str) -> MeetingFiles:
    rows = slots.of_meeting(scope.space, meeting)
    if not (files := described(scope, meeting, rows)):
        raise reindexing.no_such_meeting(scope.space, meeting)
    unreadable = {key for row in rows for key in row.problems}
    return MeetingFiles(files, [file.key for file in files if not file.own and file.key not in unreadable])


def described(scope: Scope, meeting: str, rows: list[Row]) -> list[MeetingFile]:
    """The bucket's files of that name, with those that the table still believes in."""
    found = records.get_all(scope.space, [meeting])
    shown = {content.key for content in records.shown_among(rows, found).values()}
    version = records.version_of(row.content for row in rows if row.content)
    # Until the record has weighed it against the live speech, a loose file that has just landed may be an agenda.
    if found and found[meeting].meeting.version != version and any(row.slot.kind == Kind.INTERVAL for row in rows):
        shown = {key for key in shown if not keys.is_loose(key)}
    rows = [row for row in rows if row.slot.kind != Kind.DATE]
    problems = {key: problem.cause for row in rows for key, problem in row.problems.items()}
    read = {key for row in rows for key in row.seen} - problems.keys()

    def describe(key: str) -> MeetingFile:
        # A loose namesake may be anything, and a recording or slides in the meeting's folders may be the only copy.
        is_placed = not keys.is_loose(key) or bool(keys.recording_in(key))
        own = key in shown or (is_placed and (key in read or keys.has_transcript_extension(key)))
        cause = problems.get(key, "Another file is shown in its place." if key in read else "It is not indexed yet.")
        return MeetingFile(key, own, key in shown, None if key in shown else cause)

    stored = {file.key for file in bucket.files_of(scope.space, meeting)}
    return [describe(key) for key in sorted(stored | shown)]


def problems(scope: Scope, start: str, limit: int) -> Problems:
    """Pages end between slots, each of which has a problem or two."""

    def of_slot(row: Row) -> list[Problem]:
        return [Problem(key, one.cause, one.passed_over) for key, one in row.problems.items() if not one.dismissed]

    rows = (pair for pair in slots.with_problems(scope.space, start) if all(may_see(scope, k) for k in pair[1].keys))
    found, cursor = page(((cursor, of_slot(row)) for cursor, row in rows), limit)
    return Problems([problem for some in found for problem in some], next=cursor)


def may_see(scope: Scope, key: str) -> bool:
    """A key under a misnamed space's folder falls to the main space, whose members it was not meant for."""
    return keys.split_space(key)[0] == scope.space and (scope.caller.is_admin or not keys.is_misplaced(key))


def word_list(scope: Scope, name: str) -> WordList:
    """From the bucket, so that whoever saves it starts from what the last one saved."""
    found = bucket.read(keys.key_of(Slot(scope.space, "", Kind.VOCABULARY, name)))
    return WordList(parse_word_list(found[1]), version_of(found[0])) if found else WordList([], version_of(None))


def version_of(file: bucket.File | None) -> str:
    return file.etag.strip('"') if file else "none"
