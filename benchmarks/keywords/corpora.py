"""The AMI and ICSI meetings, in the layout of `data/meeting` in github.com/bearblog/CoreRank."""

import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from minutewise.keywords import split_intervals
from minutewise.language import Token
from minutewise.language.english import ENGLISH
from minutewise.transcripts import Utterance

Intervals = dict[int, list[Utterance]]

# The recogniser's transcript, and the one that people typed.
ENDINGS = {"heard": ".da-asr", "typed": ".da"}


@dataclass(frozen=True)
class Meeting:
    intervals: Intervals
    extract: dict[int, Counter[str]]  # the terms of the extractive summary, for each interval that has any
    spellings: dict[str, str]  # a word for each of those terms
    abstract: str


Corpora = dict[str, list[Meeting]]


def content_words(text: str) -> list[Token]:
    """A compound counts as its parts, so that hyphens decide nothing."""
    return [word for word in ENGLISH.tokenise([text.replace("-", " ")]) if word.is_candidate]


def terms(text: str) -> list[str]:
    return [word.term for word in content_words(text)]


@cache
def read_corpora(data: Path) -> Corpora:
    """The meetings under DATA/meetings/ami and DATA/meetings/icsi, as "AMI heard", "AMI typed" and so on."""
    return {
        f"{corpus.upper()} {source}": [_meeting(path, ending) for path in paths]
        for corpus in ("ami", "icsi")
        if (paths := sorted((data / "meetings" / corpus).glob("*.da")))
        for source, ending in ENDINGS.items()
    }


def corpora_of_command_line() -> Corpora:
    corpora = read_corpora(Path(sys.argv[1])) if sys.argv[1:] else {}
    if not corpora:
        print(
            "Skipped: name a folder that holds meetings/ami and meetings/icsi, as docs/keywords-results.md describes."
        )
        sys.exit(0)
    return corpora


def _meeting(typed: Path, ending: str) -> Meeting:
    summary = split_intervals([utterance for utterance, is_summary in _acts(typed) if is_summary], 60)
    said = {index: content_words(" ".join(u.text for u in spoken)) for index, spoken in summary.items()}
    extract = {index: Counter(word.term for word in words) for index, words in said.items() if words}
    spellings = {word.term: word.text for words in said.values() for word in words}
    abstract = next(typed.parent.glob(f"{typed.stem}.*longabstract")).read_text(encoding="utf-8")
    intervals = split_intervals([utterance for utterance, _ in _acts(typed.with_suffix(ending))], 60)
    return Meeting(intervals, extract, spellings, abstract)


def _acts(path: Path) -> list[tuple[Utterance, bool]]:
    """Each dialogue act, and whether it is in the extractive summary."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    return [
        (Utterance(float(start), max(float(start), float(end)), speaker, text.strip()), chosen == "+1")
        for _, start, end, speaker, _, _, chosen, _, text, *_ in rows
    ]
