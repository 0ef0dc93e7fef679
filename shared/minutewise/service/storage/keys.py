"""What a bucket key means."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from posixpath import splitext

from minutewise import limits
from minutewise.errors import InputError
from minutewise.service.storage.space_names import MAIN as MAIN
from minutewise.service.storage.space_names import SPACE_NAME as SPACE_NAME
from minutewise.transcripts import EXTENSIONS, Recording, recording_of

SPACES = "spaces/"
GLOSSARY = "glossary.txt"
IGNORE = "ignore.txt"
# One extension for all formats, so that an upload replaces the one before.
UPLOAD = ".upload"
# The stack's own files, at the top of a space. No name that a user can upload under is hidden.
DATES = ".minutewise/dates/"
DISMISSED = ".minutewise/dismissed/"
# At the top of the bucket for all spaces, where one lifecycle rule clears it.
STAGED = ".minutewise/uploads/"
AUDIT = ".minutewise/audit/"

_FOLDERS = ("transcripts/", "intervals/", "minutes/")
_UNSAFE_IN_PATH = re.compile(r"[/?#%~]")
_ESCAPE = re.compile(r"~(2F|3F|23|25|7E)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_IN_SPACE = re.compile(rf"{SPACES}({SPACE_NAME.pattern})/(.*)", re.DOTALL)
_FILE = re.compile(r"(?P<stem>.+)\.[A-Za-z0-9]{1,12}", re.DOTALL)
_DATE = re.compile(rf"{re.escape(DATES)}([^/]+)/(given|name|upload)\.txt")
_HIDDEN = re.compile(r"(^|/)(\.|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)|/$|_\$folder\$$")
_TEMPORARY = re.compile(r"\.(bak|backup|old|orig|te?mp|sw[op]|part|partial|(cr)?download)$", re.IGNORECASE)


class Kind(StrEnum):
    TRANSCRIPT = "transcript"
    INTERVAL = "interval"
    MINUTE = "minute"
    DATE = "date"
    VOCABULARY = "vocabulary"
    STRAY = "stray"


SPEECH = (Kind.TRANSCRIPT, Kind.INTERVAL)


class PassedOverError(InputError):
    """The key is that of a file which is not worth reading, such as a program or a backup."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One thing that a file can be, such as interval 12 of a meeting. Several files may compete for it."""

    space: str
    meeting: str
    kind: Kind
    name: str = ""

    @property
    def path(self) -> str:
        # Neither an id nor a name holds a slash.
        return f"{prefix_of(self.space)}{self.meeting}/{self.kind}/{self.name}"

    @classmethod
    def from_path(cls, path: str) -> "Slot":
        *prefix, meeting, kind, name = path.split("/")
        return cls(prefix[-1] if prefix else MAIN, meeting, Kind(kind), name)

    @classmethod
    def interval(cls, space: str, meeting: str, index: int) -> "Slot":
        return cls(space, meeting, Kind.INTERVAL, f"{index:06}")


def prefix_of(space: str) -> str:
    return "" if space == MAIN else f"{SPACES}{space}/"


def split_space(key: str) -> tuple[str, str]:
    """The key's space, and the key within it."""
    found = _IN_SPACE.fullmatch(key)
    return (found[1], found[2]) if found and found[1] != MAIN else (MAIN, key)


def id_of(name: str) -> str:
    """The id of a meeting or minute: its name, with what API Gateway cannot carry in a path written like ~2F."""
    # macOS saves "café" decomposed, and people type it composed.
    return _UNSAFE_IN_PATH.sub(lambda match: f"~{ord(match[0]):02X}", unicodedata.normalize("NFC", name))


def name_of(identifier: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), identifier)


def checked_id(name: str) -> str:
    identifier = id_of(name)
    if _CONTROL.search(name) or "" in name.split("/") or is_hidden(f"{name}.txt"):
        raise InputError("A name cannot be empty or hidden, or hold control characters or empty folders; rename it.")
    if len(identifier.encode()) > limits.NAME_BYTES:
        raise InputError(f"A name can be at most {limits.NAME_BYTES} bytes long; shorten it.")
    return identifier


def fingerprint(text: str) -> str:
    """Stands for a name where the name itself must not outlive its meeting."""
    return sha256(text.encode()).hexdigest()[:32]


def is_hidden(key: str) -> bool:
    """Folder markers, hidden files and the litter of file managers, which includes Transcribe's access check."""
    return bool(_HIDDEN.search(key))


def is_indexed(key: str) -> bool:
    """Whether the key has a slot. Of hidden files, only a meeting's dates have."""
    return not is_hidden(key) or bool(_DATE.fullmatch(split_space(key)[1]))


def is_staged(key: str) -> bool:
    """Whether it is a large upload that has landed aside."""
    return key.startswith(STAGED) and key.endswith(UPLOAD)


def is_misplaced(key: str) -> bool:
    """Whether it lies in what is meant as a space's folder, but has a name that no space can have."""
    return key.startswith(SPACES) and key.count("/") > 1 and split_space(key)[0] == MAIN


def is_loose(key: str) -> bool:
    """Whether the file lies outside the known folders, where it may be anything of the user's."""
    return not split_space(key)[1].startswith((*_FOLDERS, DATES))


def has_transcript_extension(key: str) -> bool:
    return splitext(key)[1].lower() in (*EXTENSIONS, UPLOAD)


def parse(key: str) -> Slot:
    """The slot that a key asks for; InputError when it fits no rule."""
    # Read as a meeting of the main space, it would be shown to the wrong people.
    if is_misplaced(key):
        raise InputError("A space's folder is named with lower-case letters, digits, - and _, and not main; rename it.")
    space, inner = split_space(key)
    if inner in (GLOSSARY, IGNORE):
        return Slot(space, "", Kind.VOCABULARY, inner)
    if date := _DATE.fullmatch(inner):
        return Slot(space, checked_id(name_of(date[1])), Kind.DATE, date[2])
    if _TEMPORARY.search(key):
        raise PassedOverError("This looks like a backup or an unfinished file; to include it, change its extension.")
    if is_loose(key) and not has_transcript_extension(key):
        raise PassedOverError("This has no transcript's extension; to include it, move it into transcripts/.")
    if not (file := _FILE.fullmatch(inner)):
        raise InputError("The key has no file extension; name a transcript like transcripts/<meeting>.vtt.")
    top, _, rest = file["stem"].partition("/")
    meeting, _, last = rest.rpartition("/")
    if top == "intervals" and rest:
        if not (meeting and re.fullmatch(r"0*[0-9]{1,6}", last)):
            raise InputError("A live interval's key must be intervals/<meeting>/<number>.<ext>, numbered from 0.")
        return Slot.interval(space, checked_id(meeting), int(last))
    if top == "minutes" and rest:
        if not meeting:
            raise InputError("A minute's key must be minutes/<meeting>/<name>.<ext>; move it into a meeting's folder.")
        return Slot(space, checked_id(meeting), Kind.MINUTE, checked_id(last))
    name = rest if top == "transcripts" and rest else file["stem"]
    return Slot(space, checked_id(recording.meeting if (recording := recording_in(key)) else name), Kind.TRANSCRIPT)


def recording_in(key: str) -> Recording | None:
    """The recording that the file is one of several of, as in a folder that Zoom has saved."""
    return recording_of(split_space(key)[1].removeprefix("transcripts/"))


def slot_of(key: str) -> Slot:
    """As `parse`, but a key that fits no rule gets a slot of its own, where its problem can be recorded."""
    try:
        return parse(key)
    except InputError:
        return Slot(split_space(key)[0], "", Kind.STRAY, fingerprint(key))


def key_of(slot: Slot, extension: str = UPLOAD) -> str:
    """Where the API stores a slot's file."""
    prefix, meeting = prefix_of(slot.space), name_of(slot.meeting)
    match slot.kind:
        case Kind.INTERVAL:
            return f"{prefix}intervals/{meeting}/{int(slot.name):04}{extension}"
        case Kind.MINUTE:
            if "/" in name_of(slot.name):
                raise InputError("A minute's name cannot hold a slash; rename it.")
            return f"{prefix}minutes/{meeting}/{name_of(slot.name)}{extension}"
        case Kind.DATE:
            return f"{dates_prefix(slot.space, slot.meeting)}{slot.name}.txt"
        case Kind.VOCABULARY:
            return prefix + slot.name
        case _:
            return f"{prefix}transcripts/{meeting}{extension}"


def dates_prefix(space: str, meeting: str) -> str:
    return f"{prefix_of(space)}{DATES}{meeting}/"


def staging_prefix(space: str, meeting: str) -> str:
    return f"{STAGED}{fingerprint(prefix_of(space) + meeting)}-"


def dismissal_key(key: str, etag: str) -> str:
    """An empty object here says that the problem with this version of the file has been seen."""
    return f"{prefix_of(split_space(key)[0])}{DISMISSED}{fingerprint(key + etag)}"


def prefixes_of(space: str, meeting: str) -> set[str]:
    """Where a meeting's transcripts and minutes can lie. Other meetings' files may lie there too."""
    names = {unicodedata.normalize(form, name_of(meeting)) for form in ("NFC", "NFD")}
    is_recording = any(recording_of(name_of(meeting) + ending) for ending in (".vtt", "/chat.txt"))
    stem = "{}" if is_recording else "{}."
    rules = (stem, f"transcripts/{stem}", "intervals/{}/", "minutes/{}/")
    return {prefix_of(space) + rule.format(name) for name in names for rule in rules}
