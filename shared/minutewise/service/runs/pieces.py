"""The paper's three stages for one piece of a run, and the joining of all pieces into a result."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from msgspec.structs import replace

from minutewise import minutes
from minutewise.minutes import incremental
from minutewise.service.aws import in_parallel
from minutewise.service.index import retrieving
from minutewise.service.runs import analysed, overview, provenance, results, shards
from minutewise.service.runs.planning import Plan
from minutewise.service.runs.records import Run
from minutewise.service.runs.results import Layout
from minutewise.service.runs.shards import Entry, Label
from minutewise.service.storage import workspace
from minutewise.service.storage.keys import fingerprint

_SHARDS_AT_ONCE = 32


@dataclass(frozen=True)
class Report:
    """What a piece found, besides the shards that it wrote. `cites` has an item for each of those."""

    sizes: Counter[str]
    cites: dict[int, set[int]]
    threads: list[overview.Thread]
    entities: list[overview.Entity]


def eliminate(run: Run, plan: Plan, piece: int) -> None:
    load = partial(analysed.load, run.space, plan)
    texts = list(chain.from_iterable(load(plan.pieces[piece].meetings)))
    if texts and not plan.whole:
        candidates = retrieving.candidates(run.space, [text.terms.text for text in texts], incremental.CANDIDATES)
        texts = incremental.window(texts, candidates, load)
    terms, meetings = {text.id: text.terms for text in texts}, {text.id: text.ref.meeting for text in texts}
    labels = {text.id: Label(text.id, text.ref, text.sources) for text in texts}
    workspace.save(run.work(f"kept-{piece}"), (labels, minutes.eliminate_stop_words(terms, plan.settings, meetings)))


def cluster(run: Run, piece: int) -> None:
    labels, collection = workspace.restore(run.work(f"kept-{piece}"))
    workspace.save(run.work(f"clustered-{piece}"), (labels, minutes.cluster(collection)))


def compare(run: Run, plan: Plan, piece: int) -> None:
    labels, clustered = workspace.restore(run.work(f"clustered-{piece}"))
    relations = minutes.assemble(clustered, [minutes.compare(clustered, range(len(labels)))])
    meetings = set(plan.pieces[piece].meetings)
    own = {text_id: label for text_id, label in labels.items() if label.ref.meeting in meetings}
    unchanged = {text_id for text_id, label in labels.items() if fingerprint(label.ref.meeting) not in plan.changed}
    merge = partial(shards.merged, relations=relations, unchanged=unchanged)
    by_shard = defaultdict[int, list[Label]](list, {shard: [] for shard in plan.pieces[piece].outdated})
    for label in own.values():
        by_shard[_shard_of(label, plan)].append(label)

    # A few shards at a time, since the relations of 30,000 texts would not fit in memory.
    numbers, cites, mirrors = sorted(by_shard), dict[int, set[int]](), defaultdict[int, list[Entry]](list)
    for start in range(0, len(numbers), _SHARDS_AT_ONCE):
        some = numbers[start : start + _SHARDS_AT_ONCE]
        entries = {shard: [shards.entry_of(label, relations, labels) for label in by_shard[shard]] for shard in some}
        for entry in chain.from_iterable(entries.values()):
            for link in entry.links:
                if link.id in unchanged:
                    mirrors[_shard_of(link, plan)].append(shards.mirrored(entry, link))
        cites |= _write(run, plan, merge, {shard: entries[shard] + mirrors.pop(shard, []) for shard in some})
    cites |= _write(run, plan, merge, mirrors)

    threads, entities = [], []
    if run.default:
        threads = overview.threads_of(relations, labels, own)
        entities = overview.entities_of(relations, labels, own, by_meeting=bool(plan.manifest.rebuilt_at))
    sizes = Counter(fingerprint(label.ref.meeting) for label in own.values())
    workspace.save(run.work(f"report-{piece}"), Report(sizes, cites, threads, entities))


def join(run: Run, plan: Plan) -> None:
    """Write the rest of the result, with the manifest last."""
    threads = _up_to_date(results.threads(plan.base), plan) if plan.base else []
    entities = _up_to_date(results.entities(plan.base), plan) if plan.base else []
    cites = defaultdict[int, set[int]](set)
    sizes = {key: 0 if key in plan.changed else size for key, size in plan.manifest.sizes.items()}
    for piece in range(len(plan.pieces)):
        report: Report = workspace.restore(run.work(f"report-{piece}"))
        sizes |= report.sizes
        for shard, cited in report.cites.items():
            cites[shard] |= cited
        if plan.manifest.rebuilt_at:
            threads = overview.merged_threads(threads, report.threads)
            entities = overview.merged_entities(entities, report.entities)
        else:
            threads, entities = report.threads, report.entities
    layout = Layout(plan.layout.shards, plan.layout.writers | dict.fromkeys(cites, run.id))
    all_cites = plan.manifest.cites | {shard: sorted(cited) for shard, cited in cites.items()}
    manifest = replace(plan.manifest, sizes=sizes, cites=all_cites)
    for name, value in {"threads": threads, "entities": entities, "layout": layout, "manifest": manifest}.items():
        workspace.write(results.key(run.space, run.id, name), value)


def _write(
    run: Run, plan: Plan, merge: Callable[[list[Entry], list[Entry]], list[Entry]], new: dict[int, list[Entry]]
) -> dict[int, set[int]]:
    """Merge entries into this run's shards, which other pieces may be writing too, and give what each then cites."""

    def write(shard: int) -> set[int]:
        entries = workspace.rewrite(
            results.shard_key(run.space, run.id, shard),
            list[Entry],
            lambda stored: merge(stored, new[shard]),
            initial=lambda: _up_to_date(results.entries(run.space, plan.layout, shard), plan),
        )
        meetings = set(map(provenance.meeting_key, provenance.within(entries)))
        return {shards.shard_of(meeting, plan.layout.shards) for meeting in meetings}

    return dict(zip(new, in_parallel(write, new), strict=True))


def _up_to_date(stored: provenance.Value, plan: Plan) -> provenance.Value:
    return provenance.without(stored, lambda source: provenance.meeting_key(source) in plan.changed)


def _shard_of(text: Label, plan: Plan) -> int:
    return shards.shard_of(fingerprint(text.ref.meeting), plan.layout.shards)
