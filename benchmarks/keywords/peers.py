"""YAKE, KeyBERT and rake-nltk, as they come and with our stop list.

usage: python -m benchmarks.keywords.peers DATA

KeyBERT is slow, so this takes every twelfth meeting. A peer gets the interval's text without its markers. Where it
ranks phrases, the first ten distinct words of its ranking are its keywords.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean
from typing import Any

import nltk
import numpy as np
import yake
from rake_nltk import Rake

from benchmarks.keywords.corpora import Meeting, corpora_of_command_line
from benchmarks.keywords.measures import (
    BUDGET,
    EMBEDDINGS,
    HAS_EMBEDDINGS,
    NAMES,
    Keywords,
    cosines,
    keywords_of,
    print_table,
    rouge_1,
)
from minutewise.language.english import ENGLISH
from minutewise.language.english_words import FUNCTION_WORDS
from minutewise.language.markers import without_markers
from minutewise.transcripts import Utterance

Peer = Callable[[str], list[str]]

# Contractions are listed too, since the peers do not take them apart as we do.
OUR_STOP_WORDS = sorted(
    ENGLISH.stop_words
    | {f"{word}'{ending}" for word in FUNCTION_WORDS if word.isalpha() for ending in ("s", "d", "m", "ll", "re", "ve")}
)


def text_of(spoken: Sequence[Utterance]) -> str:
    return " ".join(without_markers(" ".join(utterance.text for utterance in spoken)).split())


def rake_nltk(stop_words: list[str] | None) -> Peer:
    """Without a stop list it is as it comes, but that Punkt cuts sentences untrained, as its model is a download.

    With one it is at its fastest, and cuts sentences by a regular expression.
    """
    if stop_words:
        rake = Rake(stopwords=set(_pieces(stop_words)), sentence_tokenizer=re.compile("[.?!]").split)
    else:
        rake = Rake(sentence_tokenizer=nltk.PunktSentenceTokenizer().tokenize)

    def extract(text: str) -> list[str]:
        rake.extract_keywords_from_text(text)
        return list(rake.get_ranked_phrases())

    return extract


def yake_peer(stop_words: list[str] | None) -> Peer:
    extractor = (
        yake.KeywordExtractor(n=1, top=BUDGET, stopwords=set(stop_words)) if stop_words else yake.KeywordExtractor()
    )
    return lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def keybert(stop_words: list[str] | None, *, remember: bool) -> Peer:
    """To `remember` each word's vector gives the same keywords in a fraction of the time, and is not for timing."""
    from keybert import KeyBERT
    from keybert.backend import SentenceTransformerBackend

    vectors: dict[str, Any] = {}

    class RememberingEmbedder(SentenceTransformerBackend):
        def embed(self, documents: list[str], verbose: bool = False) -> Any:
            if new := [text for text in documents if text not in vectors]:
                vectors.update(zip(new, super().embed(new), strict=True))
            return np.array([vectors[text] for text in documents])

    model = KeyBERT(RememberingEmbedder(EMBEDDINGS) if remember else EMBEDDINGS)
    pieces = _pieces(stop_words) if stop_words else "english"
    return lambda text: [word for word, _ in model.extract_keywords(text, stop_words=pieces, top_n=2 * BUDGET)]


def _pieces(stop_words: list[str]) -> list[str]:
    """For the peers that cut "don't" into "don" and "t"."""
    return sorted({piece for word in stop_words for piece in re.findall(r"\w+", word)})


def peers(*, remember: bool = False) -> dict[str, Peer]:
    found = {}
    for name, make in (("rake-nltk", rake_nltk), ("YAKE", yake_peer), ("KeyBERT", partial(keybert, remember=remember))):
        if name == "KeyBERT" and not HAS_EMBEDDINGS:
            print("Skipped KeyBERT: it needs sentence-transformers.")
            continue
        if make is rake_nltk and not _has_nltk_stop_words():
            print("Skipped rake-nltk as it comes: it needs `python -m nltk.downloader stopwords`.")
        else:
            found[name] = make(None)
        found[f"{name}, our stop list"] = make(OUR_STOP_WORDS)
    return found


def _has_nltk_stop_words() -> bool:
    try:
        return bool(nltk.corpus.stopwords.words("english"))
    except LookupError:
        return False


def peer_keywords(peer: Peer, meeting: Meeting) -> Keywords:
    return {
        index: [word for phrase in peer(text) for word in phrase.split() if any(map(str.isalpha, word))]
        for index, spoken in meeting.intervals.items()
        if (text := text_of(spoken))
    }


def main() -> None:
    corpora = {name: meetings[::12] for name, meetings in corpora_of_command_line().items()}
    systems: dict[str, Callable[[Meeting], Keywords]] = {
        **{NAMES[method]: partial(keywords_of, method=method) for method in ("substance", "corerank", "frequency")},
        **{name: partial(peer_keywords, peer) for name, peer in peers(remember=True).items()},
    }

    def cell(system: str, meetings: list[Meeting]) -> str:
        found = list(map(systems[system], meetings))
        return f"{mean(cosines(meetings, found)):.3f} / {mean(map(rouge_1, meetings, found)):.1f}"

    print_table(
        ["Cosine / ROUGE-1", *corpora], ([name, *(cell(name, m) for m in corpora.values())] for name in systems)
    )


if __name__ == "__main__":
    main()
