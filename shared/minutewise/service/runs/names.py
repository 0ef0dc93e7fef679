"""What a space's entities teach: proposals for its glossary, a custom vocabulary, and spellings to search for."""

import functools

from msgspec import Struct

from minutewise import minutes
from minutewise.answers import Proposals, Stored
from minutewise.errors import InputError, NotFoundError
from minutewise.minutes.proposals import is_name, propose
from minutewise.model import Proposal
from minutewise.names import Entry, format_entry, parse_glossary
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.changes.word_lists import Edit, edit_list
from minutewise.service.queries.files import word_list
from minutewise.service.runs import answers, results
from minutewise.service.runs.overview import Entity
from minutewise.service.runs.records import Run
from minutewise.service.storage import bucket, keys
from minutewise.service.storage.parts import consistent

# An empty file for each rejected name, under its fingerprint, so that the name does not outlast its meetings.
_REJECTED = ".minutewise/rejected/"
_MOST_PROPOSALS = 200


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `heard_as`, a proposal is accepted as it stands. With it, `name` may be another spelling."""

    name: str
    heard_as: list[str] | None = None


def proposals(scope: Scope) -> Proposals:
    """The most telling names that were misheard, but for those that the glossary has or that were rejected."""
    run, stored = _entities(scope.space)
    glossary = parse_glossary(word_list(scope, keys.GLOSSARY).words)
    known = {_key(scope, phrase) for entry in glossary for phrase in (entry.name, *entry.heard_as)}
    known.update(file.key for file in bucket.files(keys.prefix_of(scope.space) + _REJECTED))
    misheard = [entity for entity in stored if any(sighting.misheard for sighting in entity.sightings)]
    found = [
        Proposal(entry.name, list(entry.heard_as), entity.mentions)
        for entity in filter(None, map(Entity.shown, answers.without_deleted(misheard)))
        if (entry := propose(entity.name, entity.heard_as)) and _key(scope, entry.name) not in known
    ]
    return Proposals(found[:_MOST_PROPOSALS], run=run.id if run else None, stale=answers.is_stale(run))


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
    bucket.write(key := _key(scope, decision.name), b"")
    return Stored(key)


def custom_vocabulary(scope: Scope, language: str | None = None) -> str:
    glossary = [entry.name for entry in parse_glossary(word_list(scope, keys.GLOSSARY).words)]
    rejected = {file.key for file in bucket.files(keys.prefix_of(scope.space) + _REJECTED)}
    run, stored = _entities(scope.space)
    trusted = [Entity(entity.names, [], 0, True) for entity in stored if entity.is_trusted]
    trusted = answers.without_deleted(trusted) if answers.is_stale(run) else trusted
    names = (name.text for entity in trusted for name in entity.names)
    taught = [name for name in names if is_name(name) and _key(scope, name) not in rejected]
    return minutes.custom_vocabulary(glossary + taught, language or settings.language())


@consistent
def spellings_of(space: str, name: str) -> list[str]:
    """Every spelling of the entity that was misheard and has this name or spelling, in any case."""
    run = answers.published(space)
    entity = _misheard(run).get(name.casefold()) if run else None
    shown = entity and answers.without_deleted([entity])[0].shown()
    return [shown.name, *shown.spellings] if shown else []


@functools.lru_cache(maxsize=8)
def _misheard(run: Run) -> dict[str, Entity]:
    misheard = [entity for entity in results.entities(run) if any(one.misheard for one in entity.sightings)]
    return {word.casefold(): entity for entity in misheard[::-1] for word in _words(entity)}


def _words(entity: Entity) -> list[str]:
    return [name.text for name in entity.names] + [sighting.text for sighting in entity.sightings]


@consistent
def _entities(space: str) -> tuple[Run | None, list[Entity]]:
    run = answers.published(space)
    return run, results.entities(run) if run else []


def _key(scope: Scope, name: str) -> str:
    return keys.prefix_of(scope.space) + _REJECTED + keys.fingerprint(" ".join(name.casefold().split()))
