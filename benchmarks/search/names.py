"""Search on real recognition errors, beside exact search. docs/search.md has the figures."""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from minutewise.language.english import ENGLISH
from minutewise.search import Archive, Hit

ENGINES = ("amazon", "google", "microsoft", "speechmatics", "rev_kaldi", "rev_espnet", "librispeech", "mixed")
HEADER = """\
| Queries | Found, of exact misses | Precision / recall | Similar hits: precision | Exact search: precision / recall |
|---|---|---|---|---|"""


@dataclass(frozen=True)
class Corpus:
    """One engine's passages. `errors` gives, for each passage, where each name or word was misheard."""

    texts: dict[str, str]
    reference: dict[str, str]
    calls: dict[str, str]
    errors: dict[str, list[dict]]

    def misheard(self, kind: str) -> dict[str, set[str]]:
        passages = defaultdict(set)
        for name, errors in self.errors.items():
            for error in errors:
                if error["kind"] == kind and re.search(r"\w", error["spoken"]):
                    passages[without_edges(error["spoken"])].add(name)
        return passages

    def was_said(self, query: str, name: str, start: int, end: int) -> bool:
        """Whether the query is what was spoken where text[start:end] was heard."""
        overlapping = (e for e in self.errors[name] if e["start"] < end and start < e["end"])
        return any(letters(query) in letters(e["spoken"]) for e in overlapping) or (
            letters(query) == letters(self.texts[name][start:end])
        )


def load(folder: Path, engine: str) -> Corpus:
    def rows(name: str, field: str) -> dict:
        with gzip.open(folder / f"{name}.jsonl.gz") as lines:
            return {row["id"]: row[field] for row in map(json.loads, lines)}

    return Corpus(
        rows(engine, "text"), rows("reference", "text"), rows(engine, "category"), rows(f"truth/{engine}", "errors")
    )


def archive_of(corpus: Corpus) -> Archive:
    """Each passage is a meeting of its own."""
    return Archive(minutes={name: {"": text} for name, text in corpus.texts.items()})


def without_edges(spoken: str) -> str:
    """The alignment often takes in a neighbour, as in "at Spire", which nobody would type."""
    words = spoken.split()
    kept = [at for at, word in enumerate(words) if word.lower() not in ENGLISH.stop_words]
    return " ".join(words[kept[0] : kept[-1] + 1] if kept else words)


def stems(text: str) -> str:
    return f" {' '.join(map(ENGLISH.stem, re.findall(r'[a-z0-9]+', text.lower().replace(chr(39) + 's', ''))))} "


def letters(text: str) -> str:
    return ENGLISH.stem(re.sub(r"'s\b|[^a-z0-9]", "", text.lower()))


def exact_search(query: str, stemmed: dict[str, str]) -> set[str]:
    """The baseline: the same words in order, whatever their case, punctuation and inflection."""
    sought = stems(query)
    return {name for name, text in stemmed.items() if sought in text}


def place_of(hit: Hit, text: str) -> Iterator[tuple[int, int]]:
    snippet = hit.snippet.strip("…")
    offset = text.replace("\n", " ").index(snippet) - hit.snippet.index(snippet)
    return ((offset + start, offset + end) for start, end in hit.marks)


def measure(corpus: Corpus, archive: Archive, queries: dict[str, set[str]]) -> Counter[str]:
    """A hit is right when the reference passage holds the query, and recovers it when it marks the very error."""
    heard, said = ({name: stems(text) for name, text in texts.items()} for texts in (corpus.texts, corpus.reference))
    count = Counter[str]()
    for query, passages in queries.items():
        exact, right = exact_search(query, heard), exact_search(query, said) | passages
        hits = archive.search(query)
        recovered = {
            hit.meeting
            for hit in hits
            if hit.meeting in passages - exact
            and any(corpus.was_said(query, hit.meeting, *at) for at in place_of(hit, corpus.texts[hit.meeting]))
        }
        count.update(missed=len(passages - exact), recovered=len(recovered), exact=len(exact), hits=len(hits))
        count.update(exact_right=len(exact & right), right=sum(hit.meeting in right for hit in hits), said=len(right))
        count.update(
            similar=sum(not h.exact for h in hits), similar_right=sum(not h.exact and h.meeting in right for h in hits)
        )
    return count


def report(label: str, count: Counter[str]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{count[part] / max(1, count[whole]):.0%}"

    cells = (
        f"{count['recovered']}/{count['missed']} ({share('recovered', 'missed')})",
        f"{share('right', 'hits')} / {share('right', 'said')}",
        share("similar_right", "similar"),
        f"{share('exact_right', 'exact')} / {share('exact_right', 'said')}",
    )
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def slip(word: str, chance: random.Random) -> str:
    at, new = chance.randrange(len(word) - 1), chance.choice("abcdefghijklmnopqrstuvwxyz")
    head, tail = word[:at], word[at:]
    return chance.choice(
        (head + tail[1:], head + new + tail, head + new + tail[1:], head + tail[1] + tail[0] + tail[2:])
    )


def main(folder: Path) -> None:
    print(HEADER)
    total = Counter[str]()
    for engine in ENGINES:
        corpus = load(folder, engine)
        archive = archive_of(corpus)
        report(f"Names, {engine}", count := measure(corpus, archive, corpus.misheard("name")))
        total.update(count if engine != "mixed" else ())
    report("Names, the seven engines", total)
    chance = random.Random(0)
    report(
        "Other words, mixed",
        measure(corpus, archive, dict(chance.sample(sorted(corpus.misheard("content").items()), 200))),
    )
    words = chance.sample(
        sorted({w for t in corpus.texts.values() for w in re.findall(r"\b[a-z]{6,}\b", t)} - ENGLISH.stop_words), 400
    )
    found = mean(any(stems(word) in stems(hit.heard) for hit in archive.search(slip(word, chance))) for word in words)
    print(f"\nWords of six letters or more, typed with one random slip, that are found: {found:.0%}\n")
