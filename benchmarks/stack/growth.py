"""AWS calls and bytes for each kind of reading, on an archive and on ten times as much."""

import tempfile

from benchmarks.stack.meter import Usage, metered
from benchmarks.stack.speech import Speech
from tests.harness import Stack

SMALL, LARGE, MINUTES = 15, 150, 20
READS = {
    "A page of ten meetings": ("/meetings", {"limit": 10, "order": "date"}),
    "Keywords": ("/meetings/m0/keywords", {}),
    "Catch-up": ("/meetings/m0/catch-up", {}),
    "Related minutes": ("/meetings/m0/related", {}),
    "Said before": ("/meetings/m0/intervals/5/said-before", {}),
    "Search for a common word": ("/search", {"q": "revenue"}),
    "Search for a rare word": ("/search", {"q": "pandemic"}),
    "Search for a word that is never said": ("/search", {"q": "zeppelin"}),
}


def main(speech: Speech) -> None:
    cells: dict[str, list[str]] = {name: [] for name in READS}
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        for first, size in ((0, SMALL), (SMALL, LARGE)):
            stack.drop({f"m{n}.json": speech.file(MINUTES) for n in range(first, size)})
            assert stack.run()["status"] == "succeeded"
            for name, (path, params) in READS.items():
                with metered(Usage(), stack.runtime) as usage:
                    stack.get(path, **params)
                cells[name].append(f"{usage.calls.total()} | {usage.bytes_read / 1000:.0f}")
    print(f"| Reading | Calls, {SMALL} meetings | kB | Calls, {LARGE} meetings | kB |\n|---|---|---|---|---|")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(row)} |")
