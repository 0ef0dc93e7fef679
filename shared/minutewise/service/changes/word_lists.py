"""Changing the glossary and the words to ignore, without losing what someone else has just saved."""

import codecs

from msgspec import Struct

from minutewise.answers import Stored
from minutewise.errors import ConflictError
from minutewise.keywords import Settings
from minutewise.service.access.scope import Scope
from minutewise.service.ingest import reading
from minutewise.service.queries.files import version_of
from minutewise.service.storage import bucket, keys
from minutewise.service.storage.keys import Kind, Slot
from minutewise.transcripts import parse_word_list
from minutewise.transcripts.files import Document

_ATTEMPTS = 8
_CHANGED = "Someone else has changed the list meanwhile; read it again."


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    add: list[str] = []
    remove: list[str] = []


def replace_list(scope: Scope, name: str, data: bytes, version: str | None) -> Stored:
    slot = Slot(scope.space, "", Kind.VOCABULARY, name)
    key = keys.key_of(slot)
    reading.read(slot, data, Settings())
    if version is None:
        bucket.write(key, data)
        return Stored(key)
    file = bucket.find(key)
    if version_of(file) != version or not bucket.write_over(key, data, file.etag if file else None):
        raise ConflictError(_CHANGED)
    return Stored(key)


def edit_list(scope: Scope, name: str, edit: Edit) -> Stored:
    """Change only those lines of the file as it is now."""
    slot = Slot(scope.space, "", Kind.VOCABULARY, name)
    key = keys.key_of(slot)
    for _ in range(_ATTEMPTS):
        file, old = bucket.read(key) or (None, b"")
        new = _edited(old, edit)
        reading.read(slot, new, Settings())
        if new == old or bucket.write_over(key, new, file.etag if file else None):
            return Stored(key)
    raise ConflictError(_CHANGED)


def _edited(data: bytes, edit: Edit) -> bytes:
    """Other rows keep their further columns. The file keeps its line ends, and is saved as UTF-8."""
    terms, unwanted = parse_word_list(data), set(edit.remove) - set(edit.add)
    added = [term for term in dict.fromkeys(" ".join(term.split()) for term in edit.add) if term and term not in terms]
    if not added and unwanted.isdisjoint(terms):
        return data
    rows = Document(data).text.rstrip("\n").split("\n") if terms else []
    if sum(map(bool, map(str.strip, rows))) == 1 and len(terms) > 1:
        rows = list(map(_cell, terms))
    rows = [row for row in rows if not _names_one_of(row, unwanted)] + list(map(_cell, added))
    # Each cell of a lone row would be read as a term.
    if len(filled := [row for row in rows if row.strip()]) == 1 and len(parse_word_list(filled[0].encode())) > 1:
        rows += filled
    line_end = "\r\n" if b"\r" in data else "\n"
    mark = codecs.BOM_UTF8 if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else b""
    return mark + "".join(row + line_end for row in rows).encode()


def _names_one_of(row: str, terms: set[str]) -> bool:
    # Reading a row is slow, so only those that could match are read.
    could_match = any(word in row for term in terms for word in term.replace('"', " ").split()[:1])
    return could_match and not terms.isdisjoint(parse_word_list(row.encode())[:1])


def _cell(term: str) -> str:
    return term if parse_word_list(term.encode()) == [term] else '"{}"'.format(term.replace('"', '""'))
