"""What a space's entities teach: proposals for its glossary, a custom vocabulary, and spellings to search for."""

import functools

from minutewise import minutes
from minutewise.answers import Proposals
from minutewise.minutes.proposals import is_name, propose
from minutewise.model import Proposal
from minutewise.names import parse_glossary
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.queries.files import word_list
from minutewise.service.runs import answers, results
from minutewise.service.runs.overview import Entity
from minutewise.service.runs.records import Run
from minutewise.service.storage import bucket, keys
from minutewise.service.storage.parts import consistent

# An empty file for each rejected name, under its fingerprint, so that the name does not outlast its meetings.
_REJECTED = ".minutewise/rejected/"
_MOST_PROPOSALS = 200


def proposals(scope: Scope) -> Proposals:
    """The most telling names that were misheard, but for those that the glossary has or that were rejected."""
    run, stored = _entities(scope.space)
    glossary = parse_glossary(word_list(scope, keys.GLOSSARY).words)
    known = {rejection_key(scope, phrase) for entry in glossary for phrase in (entry.name, *entry.heard_as)}
    known.update(file.key for file in bucket.files(keys.prefix_of(scope.space) + _REJECTED))
    misheard = [entity for entity in stored if any(sighting.misheard for sighting in entity.sightings)]
    found = [
        Proposal(entry.name, list(entry.heard_as), entity.mentions)
        for entity in filter(None, map(Entity.shown, answers.without_deleted(misheard)))
        if (entry := propose(entity.name, entity.heard_as)) and rejection_key(scope, entry.name) not in known
    ]
    return Proposals(found[:_MOST_PROPOSALS], run=run.id if run else None, stale=answers.is_stale(run))


def custom_vocabulary(scope: Scope, language: str | None = None) -> str:
    glossary = [entry.name for entry in parse_glossary(word_list(scope, keys.GLOSSARY).words)]
    rejected = {file.key for file in bucket.files(keys.prefix_of(scope.space) + _REJECTED)}
    run, stored = _entities(scope.space)
    trusted = [Entity(entity.names, [], 0, True) for entity in stored if entity.is_trusted]
    trusted = answers.without_deleted(trusted) if answers.is_stale(run) else trusted
    names = (name.text for entity in trusted for name in entity.names)
    taught = [name for name in names if is_name(name) and rejection_key(scope, name) not in rejected]
    return minutes.custom_vocabulary(glossary + taught, language or settings.language())


@consistent
def spellings_of(space: str, name: str) -> list[str]:
    """Every spelling of the entity that was misheard and has this name or spelling, in any case."""
    run = answers.published(space)
    entity = _misheard(run).get(name.casefold()) if run else None
    shown = entity and answers.without_deleted([entity])[0].shown()
    spellings = [shown.name, *shown.spellings] if shown else []
    return spellings if name.casefold() in map(str.casefold, spellings) else []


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


def rejection_key(scope: Scope, name: str) -> str:
    return keys.prefix_of(scope.space) + _REJECTED + keys.fingerprint(" ".join(name.casefold().split()))
