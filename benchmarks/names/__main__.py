"""The correction of names, cross-validated by call, beside rapidfuzz; its harm to right text; its speed beside YAKE.

usage: python -m benchmarks.names [CORPORA] [--speed]
"""

import sys
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from unittest import mock

import yake

from benchmarks.names import corpora, peer
from benchmarks.names.corpora import FOLDS, Recording
from benchmarks.names.fit import Trial, fit, trials
from minutewise.names import Correction, apply_corrections, correct_interval, correct_names
from minutewise.names.classifier import Classifier
from minutewise.names.correct import intervals_of

KINDS = ("public list", "twenty names")


def score(recording: Recording, glossary: list[str], corrections: list[Correction]) -> Counter[str]:
    names = {at for places in recording.places_of(glossary).values() for place in places for at in place}
    after = recording.wrong_words(apply_corrections(recording.utterances, corrections))
    return Counter(
        before=len(names & recording.wrong_words(recording.utterances)),
        after=len(names & after),
        changes=len(corrections),
        right=sum(map(recording.is_right, corrections)),
    )


def report(label: str, scores: Iterable[Counter[str]]) -> None:
    total = sum(scores, Counter[str]())
    fixed, right = 1 - total["after"] / total["before"], total["right"] / max(total["changes"], 1)
    print(f"| {label} | {fixed:.1%} of {total['before']:,} | {right:.1%} of {total['changes']:,} |", flush=True)


def held_out(found: list[Trial]) -> dict[str, Classifier]:
    """For each call, a classifier that was fitted without it, as any engine heard it."""
    calls, classifiers = sorted({one.recording.group for one in found if one.kind in KINDS}), {}
    for fold in (calls[number::FOLDS] for number in range(FOLDS)):
        classifiers |= dict.fromkeys(fold, fit([one for one in found if one.recording.group not in fold]))
    return classifiers


def quality(folder: Path, found: list[Trial], classifiers: dict[str, Classifier]) -> None:
    def corrected(recording: Recording, glossary: list[str]) -> list[Correction]:
        with mock.patch("minutewise.names.mishearings.fitted", lambda: classifiers[recording.group]):
            return correct_names(recording.utterances, glossary).corrections

    print("| Glossary, method | Wrong name words put right | Changes that are right |\n|---|---|---|")
    for kind in KINDS:
        cases = [(one.recording, one.glossary) for one in found if one.kind == kind]
        report(f"{kind}, minutewise", (score(*case, corrected(*case)) for case in cases))
        matches = [peer.corrections(*case) for case in cases]
        for least in peer.THRESHOLDS:
            kept = ([c for c in corrections if c.confidence >= least] for corrections in matches)
            report(f"{kind}, rapidfuzz at {least}", (score(*case, c) for case, c in zip(cases, kept, strict=True)))
    typed, names = list(corpora.calls(folder, "reference")), corpora.public_list(folder)
    changes = sum(len(corrected(call, names)) for call in typed) / sum(len(call.said) for call in typed)
    print(f"\nChanges in 10,000 words of the people's transcripts, with the public list: {changes * 1e4:.1f}")


def speed(folder: Path) -> None:
    """Each interval goes through each method in turn, and only once."""
    names, calls = corpora.public_list(folder), list(corpora.calls(folder, "google"))[:8]
    long, short, extractor = frozenset(names), frozenset(names[::90]), yake.KeywordExtractor()
    methods = {
        "YAKE's keywords": lambda speech: extractor.extract_keywords(" ".join(utterance.text for utterance in speech)),
        f"{len(long):,} names": lambda speech: correct_interval(speech, long),
        f"{len(short)} names": lambda speech: correct_interval(speech, short),
    }
    first, *others = (
        [call.utterances[n] for n in numbers] for call in calls for numbers in intervals_of(call.utterances, 60)
    )
    seconds = dict.fromkeys(methods, 0.0)
    for speech in (first, *others):
        for label, method in methods.items():
            began = time.process_time()
            method(speech)
            seconds[label] += (time.process_time() - began) * (speech is not first)
    print("\n| CPU for an interval | ms | Beside YAKE |\n|---|---|---|")
    for label, spent in seconds.items():
        print(f"| {label} | {1000 * spent / len(others):.1f} | {spent / next(iter(seconds.values())):.2f} |")


if __name__ == "__main__":
    if not (folders := [Path(argument) for argument in sys.argv[1:] if argument != "--speed"]):
        print("Names: skipped, since no data folder was given.")
    else:
        speed(folders[0])
        if "--speed" not in sys.argv:
            everything = list(trials(folders[0]))
            quality(folders[0], everything, held_out(everything))
