"""Time and memory against the number of texts: python -m benchmarks.minutes.scale CORPORA [SIZE ...]

Each size runs in a fresh process, so loading the dictionaries counts. Times are CPU seconds.
"""

import multiprocessing
import pickle
import random
import resource
import sys
import time
from pathlib import Path

from benchmarks.minutes import peers
from benchmarks.minutes.quality import table
from minutewise.minutes import Settings, assemble, cluster, compare, eliminate_stop_words, extract_terms

WORDS, STRETCH = 400, 100


def make_texts(folder: Path, count: int, corpus: str = "*") -> dict[str, str]:
    """Texts of 400 words, each four stretches drawn from one recognised meeting, so that no two are the same."""
    paths = sorted(folder.glob(f"meetings/{corpus}/*.da-asr"))
    meetings = [" ".join(line.split("\t")[-1] for line in path.read_text("utf-8").splitlines()) for path in paths]
    rng, texts = random.Random(0), {}
    for number, meeting in enumerate(meetings):
        words = meeting.split()
        for index in range(number, count, len(meetings)):
            starts = sorted(rng.sample(range(len(words) - STRETCH), WORDS // STRETCH))
            texts[f"{index:05}"] = " ".join(word for start in starts for word in words[start : start + STRETCH])
    return texts


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(folder: Path, count: int) -> list[str]:
    texts, settings, seconds, sizes = make_texts(folder, count), Settings(), [], []

    def timed(stage, *arguments):
        start = time.process_time()
        result = stage(*arguments)
        seconds.append(time.process_time() - start)
        sizes.append(len(pickle.dumps(result)))
        return result

    value = timed(lambda: {name: extract_terms(text, settings) for name, text in texts.items()})
    value = timed(eliminate_stop_words, value, settings)
    value = timed(cluster, value)
    timed(assemble, value, [timed(compare, value, range(count))])
    peak = peak_megabytes()
    ours = sum(seconds)
    cells = [*(f"{s:.1f}" for s in seconds), f"{ours:.1f}", f"{peak:,.0f}", f"{max(sizes) / 1e6:,.0f}"]
    if count > 5000:  # TF-IDF's matrix of all pairs would take gigabytes.
        return [*cells, "", ""]
    peers.tfidf(["load the library"])
    timed(lambda: peers.tfidf(list(texts.values())).shape)
    return [*cells, f"{seconds[-1]:.2f}", f"{ours / seconds[-1]:.0f}x"]


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        counts = [*map(int, sys.argv[2:])] or [20, 2000, 40_000]
        rows = {f"{count:,}": pool.apply(measure, (Path(sys.argv[1]), count)) for count in counts}
    stages = ("Terms", "Stop words", "Cluster", "Compare", "Assemble", "All")
    table("Texts", (*stages, "Peak MB", "Largest pickle, MB", "TF-IDF", "Ratio"), rows)
