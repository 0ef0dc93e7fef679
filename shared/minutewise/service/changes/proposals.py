"""Accepting and rejecting the names that a run proposes for the glossary."""

from msgspec import Struct

from minutewise.answers import Stored
from minutewise.errors import InputError, NotFoundError
from minutewise.names import Entry, format_entry, parse_glossary
from minutewise.service.access.scope import Scope
from minutewise.service.changes.word_lists import Edit, edit_list
from minutewise.service.runs.names import proposals, rejection_key
from minutewise.service.storage import bucket, keys


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `heard_as`, a proposal is accepted as it stands. With it, `name` may be another spelling."""

    name: str
    heard_as: list[str] | None = None


def accept(scope: Scope, decision: Decision) -> Stored:
    name, heard_as = " ".join(decision.name.split()), decision.heard_as
    if parse_glossary([name]) != [Entry(name)]:
        raise InputError("Give the name alone, and its mishearings as heard_as.")
    if heard_as is None:
        proposed = (one for one in proposals(scope).proposals if one.name.casefold() == name.casefold())
        if not (proposal := next(proposed, None)):
            raise NotFoundError("No such name is proposed; give heard_as, which may be empty, to add it anyway.")
        name, heard_as = proposal.name, proposal.heard_as
    return edit_list(scope, keys.GLOSSARY, Edit(add=[format_entry(Entry(name, tuple(filter(str.strip, heard_as))))]))


def reject(scope: Scope, decision: Decision) -> Stored:
    bucket.write(key := rejection_key(scope, decision.name), b"")
    return Stored(key)
