"""Said before: a minute's worth of each passage of an earnings call looks for the other passages of that call."""

import gzip
import json
from pathlib import Path
from statistics import mean

from benchmarks.search.names import load
from minutewise.filters import Filters
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.search.index import Index
from minutewise.search.said_before import said_before
from minutewise.search.segment import Segment

INTERVAL_WORDS = 150
ENGINES = ("google", "mixed", "amazon", "microsoft")


def rows(folder: Path, engine: str) -> tuple[float, ...]:
    def segment(names: list[str]) -> Segment:
        return Segment.build(MeetingDocuments(name, None, {name: documents[name]}) for name in names)

    def answer(passage: str, segments: list[Segment]) -> list[str]:
        interval = Document.of_minute("", " ".join(passage.split()[:INTERVAL_WORDS]), [])
        now = Segment.build([MeetingDocuments("now", None, {"now": interval})])
        index = Index([(one, frozenset({"now"})) for one in (now, *segments)], lambda _: documents, Filters())
        return [earlier.posting.meeting for earlier in said_before(index, interval)]

    corpus = load(folder, engine)
    documents = {name: Document.of_minute("", text, []) for name, text in corpus.texts.items()}
    passages = {call: [name for name in documents if corpus.calls[name] == call] for call in set(corpus.calls.values())}
    right, unrelated = [], []
    for own in passages.values():
        others = segment([name for name in documents if name not in own])
        for name in own:
            rest = segment([other for other in own if other != name])
            right.append([found in own for found in answer(corpus.texts[name], [others, rest])])
            unrelated.append(bool(answer(corpus.texts[name], [others])))
    with gzip.open(folder / "themes.jsonl.gz") as lines:
        every = [segment(list(documents))]
        elsewhere = [bool(answer(json.loads(line)["text"], every)) for line in lines]
    return mean(map(any, right)), mean(one for found in right for one in found), mean(unrelated), mean(elsewhere)


def main(folder: Path) -> None:
    print("| Engine | Intervals served | Passages of the right call | Any, among unrelated calls | Any, for AMI |")
    print("|---|--:|--:|--:|--:|")
    for engine in ENGINES:
        print(f"| {engine} | {' | '.join(f'{share:.0%}' for share in rows(folder, engine))} |", flush=True)
