"""The first page of a search in 10,000 hours, beside bare FTS5 on the same text.

AMI and ICSI fill one segment of the largest size, and the archive is copies of it under other names and dates.
"""

import gzip
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

import apsw

from minutewise import Utterance
from minutewise.filters import Filters
from minutewise.keywords import Settings, score_intervals
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.search.index import Index
from minutewise.search.query import parse_query
from minutewise.search.retrieval import Retriever
from minutewise.search.said_before import said_before
from minutewise.search.segment import FULL_SIZE, Segment

HOURS = 10_000
COPIES = HOURS * 60 // FULL_SIZE
PAGE = 20
QUERIES = 40
COLD = """
import gzip, sys
from minutewise.filters import Filters
from minutewise.search.index import Index
from minutewise.search.query import parse_query
from minutewise.search.segment import Segment
packed = open(sys.argv[1], "rb").read()
segments = [(Segment.from_bytes(gzip.decompress(packed)), frozenset()) for _ in range(int(sys.argv[2]))]
list(Index(segments, lambda _: {}, Filters()).search(parse_query("xylophonist")))
print(__import__("time").process_time())
"""


def meetings_in(folder: Path) -> Iterator[MeetingDocuments]:
    room = FULL_SIZE
    for path in [*sorted(folder.glob("*/*.da-asr")), *sorted(folder.glob("*/*.da"))]:
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        speech = [Utterance(float(row[1]), max(float(row[1]), float(row[2])), row[3], row[8].strip()) for row in rows]
        documents = [Document.of_interval(scored) for scored in score_intervals(speech, Settings())][:room]
        yield MeetingDocuments(path.name, None, {f"{path.name}/{n}": one for n, one in enumerate(documents)})
        if not (room := room - len(documents)):
            return


def copy_of(data: bytes, number: int) -> Segment:
    database = apsw.Connection(":memory:")
    database.deserialize("main", data)
    database.execute("UPDATE meetings SET name = ? || name, held_at = ?", (f"{number}/", f"{1950 + number}-01-01"))
    return Segment(database)


def bare_fts5(texts: list[str]) -> apsw.Connection:
    database = apsw.Connection(":memory:")
    with database:
        database.execute("CREATE VIRTUAL TABLE text USING fts5(words, content='', tokenize=porter)")
        database.executemany("INSERT INTO text VALUES (?)", ((text,) for _ in range(COPIES) for text in texts))
        database.execute("INSERT INTO text (text) VALUES ('optimize')")
    return database


def queries_from(documents: list[Document]) -> dict[str, list[str]]:
    chance = random.Random(0)
    said = [[token for token, _, _ in one.wordings[0].tokens] for one in chance.sample(documents, 300)]
    words = [token.text for tokens in said for token in tokens if token.is_content]
    pairs = [(a, b) for tokens in said for a, b in zip(tokens, tokens[1:], strict=False)]  # noqa: RUF007
    kinds = {
        "A word, as often as it is said": words,
        "Two content words in a row": [f"{a.text} {b.text}" for a, b in pairs if a.is_content and b.is_content],
        "Two stop words in quotes": [f'"{a.text} {b.text}"' for a, b in pairs if a.kind == b.kind == "stop"],
        "A misspelt word": [f"{word[:3]}{word[4:]}y" for word in words if len(word) > 7],
    }
    return {kind: chance.sample(queries, QUERIES) for kind, queries in kinds.items()}


def milliseconds(work: Callable[[str], object], inputs: Sequence[str]) -> str:
    times = []
    for one in inputs:
        began = time.process_time()
        work(one)
        times.append(1000 * (time.process_time() - began))
    return f"{median(times):.0f} / {quantiles(times, n=10)[-1]:.0f}"


def main(folder: Path) -> None:
    meetings = list(meetings_in(folder))
    documents = {address: one for meeting in meetings for address, one in meeting.documents.items()}
    began = time.process_time()
    data = Segment.build(meetings).to_bytes()
    seconds, packed = time.process_time() - began, gzip.compress(data, 6)
    segments = [(copy_of(data, number), frozenset[str]()) for number in range(COPIES)]
    peer = bare_fts5([one.wordings[-1].text for one in documents.values()])

    def index() -> Index:
        """As in the service, a document that is read has yet to be analysed."""
        return Index(segments, lambda addresses: {at: replace(documents[at]) for at in addresses}, Filters())

    def ours(query: str) -> object:
        return list(islice(index().search(parse_query(query), batch=PAGE + 1), PAGE + 1))

    def theirs(query: str) -> object:
        phrase = '"' + query.strip('"') + '"'
        return peer.execute("SELECT rowid FROM text(?) ORDER BY rank LIMIT ?", (phrase, PAGE)).fetchall()

    ours("xylophonist")
    print(
        f"| ms of CPU in {COPIES * len(documents) / 60:,.0f} hours, median / 90th percentile | minutewise | Bare FTS5 |"
    )
    print("|---|--:|--:|")
    for kind, queries in queries_from(list(documents.values())).items():
        print(f"| {kind} | {milliseconds(ours, queries)} | {milliseconds(theirs, queries)} |", flush=True)
    some = random.Random(0).sample(sorted(documents), 20)
    print(f"| Said before | {milliseconds(lambda at: said_before(index(), documents[at]), some)} | |")
    retriever = Retriever(index())

    def candidates(at: str) -> object:
        return retriever.candidates(documents[at].wordings[0].text, documents[at].language, 50)

    print(f"| A text's candidates, for a run | {milliseconds(candidates, some)} | |")
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "segment")).write_bytes(packed)
        cold = float(subprocess.check_output([sys.executable, "-c", COLD, path, str(COPIES)], text=True))
    print(f"\nA segment of {len(documents):,} intervals takes {seconds:.1f} s of CPU to build.")
    print(f"The archive takes {COPIES * len(data) / 1e6:.0f} MB open and {COPIES * len(packed) / 1e6:.0f} MB packed.")
    print(
        f"A new process takes {cold:.1f} s of CPU to import, unpack and open it all and search it for a missing word."
    )
