"""Recordings as a recogniser heard them, aligned with what people wrote down."""

import functools
import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from minutewise import Utterance
from minutewise.language.rarity import rarity
from minutewise.names import Correction

CALL_ENGINES = ("amazon", "google", "speechmatics")
PASSAGE_ENGINES = ("microsoft", "rev_kaldi", "rev_espnet", "librispeech")
FOLDS = 5
CONTEXT = 4


def plain(text: str) -> list[str]:
    """Words as they are scored: without case, punctuation, possessives, markers or hesitations."""
    text = re.sub(r"\{\w+\}|@\w+@|'s\b|[^\w\s-]|_", "", text.lower())
    return [word for word in text.replace("-", " ").split() if not re.fullmatch("u[hm]|ah|er|h?mm", word)]


@dataclass(frozen=True, eq=False)
class Recording:
    """Recordings of one `group` have the same speech or speakers, and so fall in the same fold."""

    group: str
    utterances: list[Utterance]
    said: list[str]

    @functools.cached_property
    def heard(self) -> list[str]:
        return [word for utterance in self.utterances for word in plain(utterance.text)]

    def is_right(self, correction: Correction) -> bool:
        """Whether the name was said there, and brings the text nearer to what was said."""
        before = plain(self.utterances[correction.utterance].text[: correction.span[0]])
        first = self._firsts[correction.utterance] + len(before)
        stop = min(first + len(plain(correction.heard)), len(self.heard))
        left, right = max(0, first - CONTEXT), min(stop + CONTEXT, len(self.heard))
        said, old = self.said[self._sources[left] : self._sources[right]], self.heard[left:right]
        new = self.heard[left:first] + plain(correction.name) + self.heard[stop:right]
        brought = set(plain(correction.name)) - set(plain(correction.heard))
        return brought <= set(said) and Levenshtein.distance(said, new) < Levenshtein.distance(said, old)

    def places_of(self, glossary: list[str]) -> dict[str, list[range]]:
        """Where in `said` each entry stands that was said at all."""
        entries, places = {tuple(plain(entry)): entry for entry in glossary}, {}
        for first in range(len(self.said)):
            for stop in range(first + 1, min(first + 7, len(self.said)) + 1):
                if entry := entries.get(tuple(self.said[first:stop])):
                    places.setdefault(entry, []).append(range(first, stop))
        return places

    def wrong_words(self, utterances: list[Utterance]) -> set[int]:
        """The places in `said` of the words that these utterances do not have right."""
        edits = Levenshtein.editops(self.said, [word for utterance in utterances for word in plain(utterance.text)])
        return {edit.src_pos for edit in edits if edit.tag != "insert"}

    @functools.cached_property
    def _firsts(self) -> list[int]:
        return [*accumulate((len(plain(utterance.text)) for utterance in self.utterances), initial=0)]

    @functools.cached_property
    def _sources(self) -> list[int]:
        """For each word heard, the place in `said` with which it aligns."""
        blocks = Levenshtein.opcodes(self.said, self.heard)
        sources = [min(i + n, j) for _, i, j, k, m in blocks for n in range(m - k)]
        return [0, *sources[1:], len(self.said)]


def public_list(folder: Path) -> list[str]:
    return (folder / "calls/glossary.txt").read_text(encoding="utf-8").splitlines()


def short_list(recording: Recording, glossary: list[str], size: int, rng: random.Random) -> list[str]:
    """Up to half of the entries are said in the recording, and the others are not."""
    places = recording.places_of(glossary)
    said = rng.sample(sorted(places), min(size // 2, len(places)))
    return said + rng.sample([entry for entry in glossary if entry not in places], size - len(said))


def namesakes(recording: Recording, glossary: list[str], count: int, rng: random.Random) -> list[str]:
    """Names that differ in one word from someone's who is mentioned, as colleagues' names often do."""
    pairs = [entry.split() for entry in glossary if len(entry.split()) == 2]
    said, found = [entry.split() for entry in recording.places_of(glossary) if len(entry.split()) == 2], []
    for words in rng.sample(said, min(count, len(said))):
        place = rng.randrange(2)
        others = sorted(
            {pair[place] for pair in pairs}, key=lambda word: (Levenshtein.distance(word, words[place]), word)
        )
        words[place] = rng.choice(others[1:10])
        found.append(" ".join(words))
    return found


def jargon(recordings: list[Recording]) -> list[str]:
    """The rare words that were said more than once, which people list beside names."""
    counts = Counter(word for recording in recordings for word in recording.said if word.isalpha())
    # Of "longterm" and "long term", which people both write, neither is the right one.
    apart = {first + second for recording in recordings for first, second in pairwise(recording.said)}
    return sorted(word for word in counts.keys() - apart if counts[word] > 1 and len(word) > 3 and rarity(word) > 6)


def calls(folder: Path, engine: str) -> Iterator[Recording]:
    """Whole earnings calls. The engine "reference" is the people's transcript, which has no times."""
    said = {row["id"]: row["utterances"] for row in _rows(folder / "calls/reference.jsonl.gz")}
    for row in _rows(folder / f"calls/{engine}.jsonl.gz"):
        utterances = [Utterance(*fields) for fields in row["utterances"]]
        if engine == "reference":
            utterances = _timed([utterance.text for utterance in utterances])
        yield Recording(row["id"], utterances, plain(" ".join(text for *_, text in said[row["id"]])))


def passages(folder: Path, engine: str) -> Iterator[Recording]:
    """Parts of the same calls, as further engines heard them."""
    said = {row["id"]: row["text"] for row in _rows(folder / "minutes/reference.jsonl.gz")}
    rows = _rows(folder / f"minutes/{engine}.jsonl.gz")
    for call in sorted({row["id"].split("-")[0] for row in rows}):
        own = [row for row in rows if row["id"].startswith(call)]
        texts = [text for row in own for text in re.findall(r"(?:\S+\s*){1,80}", row["text"])]
        yield Recording(call, _timed(texts), plain(" ".join(said[row["id"]] for row in own)))


def meetings(folder: Path, step: int) -> Iterator[Recording]:
    """Some meetings of AMI and ICSI, whose recogniser writes no capitals."""
    for path in sorted(folder.glob("meetings/*/*.da-asr"))[::step]:
        heard, said = (
            {
                fields[0]: fields
                for line in file.read_text(encoding="utf-8").splitlines()
                if (fields := line.split("\t"))
            }
            for file in (path, path.with_suffix(".da"))
        )
        acts = [act for act in heard if act in said]
        utterances = _timed([heard[act][-1] for act in acts])
        yield Recording(path.parent.name, utterances, plain(" ".join(said[act][-1] for act in acts)))


def _timed(texts: list[str]) -> list[Utterance]:
    starts = accumulate((len(text.split()) * 0.375 for text in texts), initial=0)
    return [Utterance(start, start, None, text) for start, text in zip(starts, texts, strict=False)]


def _rows(path: Path) -> list[dict]:
    with gzip.open(path) as lines:
        return [*map(json.loads, lines)]
