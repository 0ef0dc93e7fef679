"""What a run has to do: relate everything afresh, or only what has changed, in pieces of a bounded size."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import version

from msgspec import Struct

from minutewise import limits, minutes
from minutewise.service import settings
from minutewise.service.runs import records, results, texts
from minutewise.service.runs.records import Run
from minutewise.service.runs.results import Layout, Manifest
from minutewise.service.runs.shards import shard_of
from minutewise.service.storage.keys import GLOSSARY, IGNORE, fingerprint

TEXTS_PER_SHARD = 50
TEXTS_PER_PIECE = 1_000
# An execution's history has room for about 1,400 pieces and batches, so a large run has larger batches.
TEXTS_PER_BATCH, _MOST_BATCHES = 250, 400
_SHARDS_PER_PIECE = 500
# Sizes are estimates, so one piece takes everything only if that leaves room below the limit.
_WHOLE_SHARE = 0.75


class Request(Struct, frozen=True):
    """`meetings` is None for all. A run that someone asks for waits for the files that have just landed."""

    meetings: list[str] | None = None
    rebuild: bool = False
    waits: bool = False


@dataclass(frozen=True)
class Piece:
    """Some meetings to relate, and the shards from which to take what is out of date."""

    meetings: list[str]
    outdated: list[int]


@dataclass(frozen=True)
class Plan:
    """`changed` holds the fingerprints of the meetings to relate again, and of those that have gone.

    `base` is the result to update, if there is one. A `whole` plan has one piece of all texts, and needs no index.
    """

    settings: minutes.Settings
    versions: Mapping[str, str]
    manifest: Manifest
    base: Run | None
    layout: Layout
    changed: frozenset[str]
    batches: list[list[str]]
    pieces: list[Piece]
    whole: bool


def plan(run: Run, request: Request) -> Plan:
    lists, language = settings.word_lists(run.space), settings.language()
    options = minutes.Settings(run.method, lists.get(GLOSSARY, ()), lists.get(IGNORE, ()), language)
    versions = texts.versions(run.space, request.meetings)
    keyed = {fingerprint(meeting): one for meeting, one in versions.items()}
    settings_key = fingerprint(f"{version('minutewise')} {options}")
    base = records.published(records.newest_first(run.space)) if run.default and not request.rebuild else None
    old = results.manifest(base) if base else Manifest("", {}, {}, {}, {}, 0)

    changed = {key for key in keyed.keys() | old.versions.keys() if keyed.get(key) != old.versions.get(key)}
    sizes = {key: size for key, size in old.sizes.items() if key not in changed}
    sizes |= texts.sizes(run.space, [meeting for meeting in versions if fingerprint(meeting) in changed])
    total = sum(sizes.values())
    texts.check_size(total, run.method, run.default)
    is_large = run.default and total > limits.FRESH_RUN_TEXTS
    # Relating afresh whenever the space has doubled costs little on average, and keeps errors from adding up.
    is_update = is_large and old.settings == settings_key and total < 2 * old.rebuilt_at
    is_update = is_update and 2 * sum(sizes.get(key, 0) for key in changed) < total

    if base and is_update:
        layout = results.layout(base)
        outdated = sorted(old.citing({shard_of(key, layout.shards) for key in changed}))
        manifest = Manifest(settings_key, keyed, sizes, keyed, old.cites, old.rebuilt_at)
    else:
        base, layout, changed, outdated = None, Layout(total // TEXTS_PER_SHARD + 1, {}), set(keyed), []
        manifest = Manifest(settings_key, keyed, sizes, keyed, {}, total if is_large else 0)
    # In order of shard, so that two pieces seldom write the same one.
    meetings = sorted(
        (meeting for meeting in versions if fingerprint(meeting) in changed),
        key=lambda meeting: (shard_of(fingerprint(meeting), layout.shards), meeting),
    )
    whole = not base and (total <= _WHOLE_SHARE * limits.RUN_TEXTS or not run.default)
    groups = [meetings] if whole else _grouped(meetings, sizes, TEXTS_PER_PIECE)
    groups += [[]] * (len(outdated) // _SHARDS_PER_PIECE + 1 - len(groups))
    pieces = [Piece(group, outdated[number :: len(groups)]) for number, group in enumerate(groups)]
    batches = _grouped(meetings, sizes, max(TEXTS_PER_BATCH, total // _MOST_BATCHES))
    return Plan(options, versions, manifest, base, layout, frozenset(changed), batches, pieces, whole)


def _grouped(meetings: Iterable[str], sizes: Mapping[str, int], texts_per_group: int) -> list[list[str]]:
    groups, room = list[list[str]](), 0
    for meeting in meetings:
        if room <= 0:
            groups.append([])
            room = texts_per_group
        groups[-1].append(meeting)
        room -= sizes.get(fingerprint(meeting), 0)
    return groups
