"""The classifier of mishearings, cross-validated by call. `--fit` also writes it and the phoneme confusions.

usage: python -m benchmarks.sounds [CORPORA] [--fit]
"""

import json
import random
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import average_precision_score
from sklearn.neural_network import MLPClassifier

from benchmarks.minutes.data import ENGINES, Text, load, spelling
from minutewise.language import language_named
from minutewise.sounds import blur, mishearing
from minutewise.sounds.mishearing import Phrase, phrase_of
from minutewise.sounds.model import PATH, Features, Model, Network
from minutewise.sounds.phonemes import PHONEMES

ENGLISH = language_named("english")
LONGEST_WINDOW, NEAREST_WINDOWS, OTHER_WORDS, FOLDS = 4, 150, 100, 3


def phrase(text: str) -> Phrase:
    return phrase_of(tuple(text[start:end].lower() for _, start, end in ENGLISH.locate(text)))


def fit_confusions(texts: Iterable[Text]) -> np.ndarray:
    """The log odds, against chance, of hearing each phoneme for each other. Each distinct error counts once."""
    errors = {(error.spoken, error.heard) for text in texts for error in text.errors or ()}
    counts = np.full((len(PHONEMES), len(PHONEMES)), 0.3)
    for said, heard in sorted({(phrase(said).sound, phrase(heard).sound) for said, heard in errors}):
        is_alike = said != heard and Levenshtein.normalized_similarity(blur(said), blur(heard)) >= 0.45
        if is_alike and set(said + heard) <= set(PHONEMES):
            for _, i, j, k, m in Levenshtein.opcodes(blur(said), blur(heard)):
                for a, b in zip(said[i:j] or "-" * (m - k), heard[k:m] or "-" * (j - i), strict=True):
                    counts[PHONEMES.index(a), PHONEMES.index(b)] += 1
    chance = np.append(1, counts.sum(axis=0)[1:] / counts.sum())
    likelihood = counts / counts.sum(axis=1, keepdims=True)
    likelihood[0] = counts[0] / counts.sum()
    return np.log(likelihood / chance).round(2).astype(np.float32)


def fit_network(
    features: Features, answers: np.ndarray, weights: np.ndarray, units: int, penalty: float, epochs: int, seed: int = 0
) -> Network:
    """A case of weight 0 is left out."""
    values = np.array(list(features.values()), np.float32).T[weights > 0]
    mean, spread = values.mean(axis=0, dtype=float), values.std(axis=0, dtype=float) + 1e-6
    values = ((values - mean) / spread).astype(np.float32)
    network = MLPClassifier((units,), alpha=penalty, batch_size=1024, random_state=seed, max_iter=1)
    # A last few epochs of small steps take the noise out of the weights.
    for rate, count in ((0.004, epochs), (0.0004, epochs // 3)):
        network.set_params(learning_rate_init=rate, max_iter=count, n_iter_no_change=2 * epochs, warm_start=True)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(values, answers[weights > 0], sample_weight=weights[weights > 0])
    (hidden, output), (biases, offset) = network.coefs_, network.intercepts_
    hidden = hidden / spread[:, None]
    rows = dict(zip(features, rounded(hidden), strict=True))
    return Network(rows, rounded(biases - mean @ hidden), rounded(output[:, 0]), rounded(offset)[0])


def joined(parts: list[Features]) -> Features:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def rounded(weights: np.ndarray) -> list:
    return weights.astype(float).round(4).tolist()


def save(path: Path, model: dict) -> None:
    path.write_text(json.dumps(model).replace("], ", "],\n") + "\n", encoding="utf-8")


def cases(texts: list[Text], model: Model) -> Iterator[Features]:
    """Each misheard name and some other words, beside the windows of all the texts that sound most like them."""
    windows = []
    for text in texts:
        tokens = ENGLISH.locate(text.text)
        for first, (_, start, _) in enumerate(tokens):
            for run in (tokens[first : first + n + 1] for n in range(min(LONGEST_WINDOW, len(tokens) - first))):
                if any(token.is_content for token, _, _ in run):
                    heard = phrase_of(tuple(text.text[a:b].lower() for _, a, b in run), text.text[start].isupper())
                    windows.append((heard, text, start, run[-1][2]))
    names, others = (
        {_typed(error.spoken): text.category for text in texts for error in text.errors if error.kind == kind}
        for kind in ("name", "content")
    )
    sought = names | dict(random.Random(1).sample(sorted(others.items()), OTHER_WORDS))
    sought.pop("", None)
    sounds = [phrase(name).blurred for name in sought], [heard.blurred for heard, *_ in windows]
    for (name, call), scores in zip(sought.items(), cdist(*sounds, scorer=Indel.normalized_similarity), strict=True):
        said, stem = phrase(name), spelling(name)
        near = [windows[at] for at in np.argpartition(-scores, NEAREST_WINDOWS)[:NEAREST_WINDOWS]]
        if near := [w for w in near if mishearing.could_be(said, w[0]) and spelling(w[0].letters) != stem]:
            errors = (text.errors_over(start, end) for _, text, start, end in near)
            answers = np.array([any(stem in spelling(error.spoken) for error in over) for over in errors])
            features = mishearing.features_of(said, [heard for heard, *_ in near], model)
            yield features | {"answer": answers, "call": np.full(len(near), call)}


def _typed(spoken: str) -> str:
    """The alignment often takes in a neighbour, as in "at Spire", which nobody would type."""
    kept = [(start, end) for token, start, end in ENGLISH.locate(spoken) if token.kind != "stop"]
    return spoken[kept[0][0] : kept[-1][1]] if kept else ""


def main(folder: Path, is_fitting: bool) -> None:
    engines = [load(folder / f"minutes/{engine}.jsonl.gz") for engine in ENGINES]
    model = Model(fit_confusions(text for texts in engines for text in texts), Network({}, [], [], 0))
    features = joined([found for texts in engines for found in cases(texts, model)])
    answers, folds = features.pop("answer"), np.unique(features.pop("call"), return_inverse=True)[1] % FOLDS

    def fit(weights: np.ndarray) -> Network:
        return fit_network(features, answers, weights.astype(float), units=12, penalty=0.1, epochs=15)

    held_out = np.choose(folds, [fit(folds != fold).probabilities(features) for fold in range(FOLDS)])
    for label, scores in (("letters alone", features["letters"]), ("alignment", features["odds"]), ("all", held_out)):
        print(f"Average precision on {len(answers):,} pairs, {label}: {average_precision_score(answers, scores):.3f}")
    if is_fitting:
        save(PATH, {"confusions": rounded(model.confusions), "mishearings": asdict(fit(folds >= 0))})


if __name__ == "__main__":
    if folders := [argument for argument in sys.argv[1:] if argument != "--fit"]:
        main(Path(folders[0]), "--fit" in sys.argv)
    else:
        print("Sounds: skipped, since no data folder was given.")
