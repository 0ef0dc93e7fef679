"""The commands and their arguments."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from minutewise.cli import options

Declare = Callable[[ArgumentParser], object]

_PATHS = "files or folders; - is standard input"
_FILE = "a transcript; - is standard input"
_TIME = "minutes into the meeting, or a time such as 12:30"
_DATE = "such as 2024-03-05 or 2024-03-05T10:00+01:00"
_ROLES = ("uploader", "reader", "editor", "owner")


class Command(NamedTuple):
    """`run` is a module of this package and a function in it."""

    run: str
    summary: str
    arguments: Sequence[Declare]


def _argument(names: str, metavar: str | None, help: str, **details: Any) -> Declare:
    return lambda parser: parser.add_argument(*names.split(), metavar=metavar, help=help, **details)


def _flag(names: str, help: str, **details: Any) -> Declare:
    return lambda parser: parser.add_argument(*names.split(), action="store_true", help=help, **details)


def _repeated(name: str, metavar: str, help: str) -> Declare:
    return _argument(name, metavar, help, action="append", default=[])


def _upload_kinds(parser: ArgumentParser) -> None:
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--minutes", action="store_true", help="the files are written minutes of the meeting")
    kind.add_argument("--interval", type=int, metavar="N", help="the file is interval N (from 0) of a live meeting")
    parser.add_argument("--glossary", metavar="FILE", help="make this the space's glossary")
    parser.add_argument("--ignore", metavar="FILE", help="make these the space's words to ignore")


def _deletion_kinds(parser: ArgumentParser) -> None:
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--file", action="append", default=[], metavar="KEY", help="one file, in place of a meeting")
    kind.add_argument("--minutes", metavar="NAME", help="only the meeting's written minutes of this name")
    kind.add_argument("--interval", type=int, metavar="N", help="only this interval of a live meeting")


_meeting = _argument("meeting", "MEETING", "its name")
_any_meeting = _argument("meeting", "MEETING", "(default: all)", nargs="?")
_paths = _argument("paths", "PATH", _PATHS, nargs="+")
_path = _argument("path", "FILE", _FILE)
_named = _argument("--meeting", "NAME", "the meeting's name (default: the file's)")
_role = _argument("--role", "ROLE", ", ".join(_ROLES), choices=_ROLES)
_yes = _flag("-y --yes", "do not ask")

ON_FILES = {
    "keywords": Command(
        "files.keywords",
        "keywords and phrases, interval by interval",
        [_paths, options.formats, options.words, options.wording, options.keyword_settings],
    ),
    "relate": Command(
        "relating.relate",
        "which minutes are about the same things, and why",
        [_paths, options.formats, options.relations, options.wording],
    ),
    "transcript": Command(
        "files.transcript",
        "how a file was read; with a glossary, captions with the names put right",
        [
            _path,
            _repeated("--glossary", "FILE", "names in their right spelling, one a line"),
            lambda parser: options.formats(parser, "VTT", "SRT"),
            options.output,
        ],
    ),
}
ON_EITHER = {
    "search": Command(
        "asking.search",
        "where a word or phrase was said, however it was heard",
        [
            _argument("query", "QUERY", 'a word or phrase; with "quotes" in it, exactly that'),
            _argument("paths", "PATH", f"{_PATHS} (default: ask the stack)", nargs="*"),
            _argument("--limit", "N", "hits (default: 20 in a table, else all)", type=options.count),
            _argument("--meeting", "NAME", "only in this meeting"),
            *(options.filters, options.formats, options.wording, options.stack),
        ],
    ),
    "catch-up": Command(
        "asking.catch_up",
        "a meeting's subjects, each with the words that say it best",
        [
            _argument("source", "FILE|MEETING", f"{_FILE}; or a meeting in the stack"),
            _argument("--since", "TIME", _TIME, type=options.moment, default=0),
            _flag("--verbatim", "quote with fillers and stutters"),
            *(options.formats, options.wording, options.stack),
        ],
    ),
    "mcp": Command(
        "assisting.mcp",
        "let an AI assistant search and read the meetings",
        [
            _argument("folder", "FOLDER", "(default: ask the stack)", nargs="?"),
            _flag("--allow-saving", "let it save new minutes, too"),
            options.stack,
        ],
    ),
}
LOCAL_STACK = {
    "demo": Command(
        "demo.demo",
        "run sample meetings through the stack",
        [
            _flag("--keep", "keep it running, for the web page"),
            _argument("--port", None, "(default: any that is free)", type=int, default=0),
        ],
    ),
    "serve": Command(
        "local_stack.serve",
        "keep the stack running, with a folder as its bucket",
        [
            _argument("folder", "FOLDER", "it is made if it is missing"),
            _argument("--port", None, "0 takes any that is free (default: 8000)", type=int, default=8000),
            _argument("--run-after", "SECONDS", "relate after this quiet; 0 only when asked (default: 5)", type=int),
            *(options.language, options.keyword_settings, options.sign_in),
        ],
    ),
}
ON_A_STACK = {
    "upload": Command(
        "uploading.upload",
        "add transcripts, minutes or word lists",
        [
            _argument("paths", "PATH", _PATHS, nargs="*"),
            _flag("--replace", "take the place of what the stack holds under that name"),
            _argument("--held-at", "DATE", f"{_DATE} (default: from the file or its name)"),
            *(_named, _upload_kinds),
        ],
    ),
    "stream": Command(
        "streaming.stream",
        "send a recogniser's events, or plain lines, from standard input as they come",
        [
            _meeting,
            _argument("--every", "SECONDS", "send events in batches, to cost less", type=options.count, default=0),
        ],
    ),
    "replay": Command(
        "live.replay",
        "feed a transcript in, interval by interval",
        [
            _path,
            _named,
            _argument("--speed", None, "times real speed, or max (default: 1)", type=options.speed, default=1),
        ],
    ),
    "list": Command("remote.list_meetings", "the meetings", [options.filters, options.formats]),
    "follow": Command(
        "live.follow",
        "a meeting's keywords as they arrive",
        [_meeting, _flag("--said-before", "with the earlier minutes that relate"), options.formats, options.words],
    ),
    "said-before": Command(
        "live.said_before",
        "earlier minutes that relate to a moment of a meeting",
        [_meeting, _argument("--at", "TIME", f"{_TIME} (default: the end)", type=options.moment), options.formats],
    ),
    "related": Command(
        "relating.related",
        "related minutes, threads and entities",
        [
            _any_meeting,
            _flag("--run", "run the workflow first, and wait for it", dest="start"),
            _argument("--among", "MEETING", "a run of its own, over only these", nargs="+"),
            *(options.formats, options.relations),
        ],
    ),
    "names": Command(
        "naming.names",
        "names that were misheard, to accept into the glossary or reject",
        [
            _repeated("--accept", "NAME", "add it to the glossary, with its mishearings"),
            _argument("--as", "SPELLING", "accept it in this spelling", dest="spelling"),
            *(_repeated("--reject", "NAME", "never propose it again"), options.formats),
        ],
    ),
    "export": Command(
        "remote.export",
        "a whole meeting as a file, with its keywords and catch-up",
        [
            _meeting,
            _flag("--related", "add related minutes, which name other meetings"),
            lambda parser: options.formats(parser, "Markdown"),
            options.output,
        ],
    ),
    "rename": Command("changing.change", "rename a meeting", [_meeting, _argument("name", "NAME", "its new name")]),
    "date": Command("changing.change", "say when a meeting was held", [_meeting, _argument("held_at", "DATE", _DATE)]),
    "move": Command(
        "changing.change", "move a meeting to a space", [_meeting, _argument("to", "SPACE", "its new one")]
    ),
    "delete": Command(
        "changing.delete",
        "remove meetings and all that was made from them",
        [_argument("meetings", "MEETING", "their names", nargs="*"), _deletion_kinds, _yes],
    ),
    "files": Command("remote.files", "a meeting's files, and why any is not shown", [_meeting, options.formats]),
    "problems": Command(
        "remote.problems",
        "the files that could not be read or were passed over, and why",
        [_repeated("--dismiss", "KEY", "stop listing it; the file stays"), options.formats],
    ),
    "reindex": Command("remote.reindex", "rebuild the table from the bucket", []),
    "retry": Command("remote.retry", "replay the events that ran out of retries", []),
}
SIGNING_IN = {
    "login": Command(
        "login.login",
        "sign in with the browser",
        [
            options.url,
            _argument("--port", None, "where the browser comes back to (default: 8417)", type=int, default=8417),
            _flag("--no-browser", "only print the link"),
        ],
    ),
    "logout": Command("login.logout", "forget the sign-in on this machine", [options.url]),
}
ON_A_SPACE = {
    "spaces": Command(
        "spaces.spaces",
        "your spaces",
        [
            _argument("--create", "NAME", "make a space (administrators)"),
            _argument("--delete", "NAME", "delete an empty space (administrators)"),
            *(_yes, options.formats),
        ],
    ),
    "members": Command(
        "spaces.members",
        "who has which role in a space",
        [
            _repeated("--add", "MEMBER", "an address, or group:NAME; also changes a role"),
            *(_role, _repeated("--remove", "MEMBER", "take its role away"), options.formats),
        ],
    ),
    "tokens": Command(
        "spaces.tokens",
        "a space's tokens for programs",
        [
            *(_argument("--create", "NAME", "make one, and print it once"), _role),
            _argument("--expires-days", "N", "(default: never)", type=options.count),
            *(_argument("--revoke", "ID", "stop one"), options.formats),
        ],
    ),
    "retention": Command(
        "spaces.retention",
        "how long a space keeps its meetings",
        [_argument("days", "DAYS|off", "counted from a meeting's date", nargs="?", type=options.days), _yes],
    ),
    "audit": Command(
        "spaces.audit",
        "who read, exported, changed or deleted what",
        [_any_meeting, _argument("--limit", "N", "(default: 50 in a table)", type=options.count), options.formats],
    ),
}
GROUPS = {
    "on files": ON_FILES,
    "on files or a stack": ON_EITHER,
    "a stack on this machine": LOCAL_STACK,
    "on a stack, local or deployed": ON_A_STACK,
    "people and spaces": SIGNING_IN | ON_A_SPACE,
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}
