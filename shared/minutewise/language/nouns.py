"""Nouns and noun phrases."""

import functools
import re
from collections.abc import Sequence
from typing import Any

from minutewise.language.lexicon import usual_tag
from minutewise.language.tagger import Part

__all__ = ["Part", "english_part", "noun_phrases"]


def english_part(word: str) -> Part:
    """The usual part of speech of a word in lower case. Recognisers' capitals and grammar are too unsure to help."""
    word = word.removesuffix("'s")
    tag = usual_tag(word) or usual_tag(word.title())
    if tag is None:
        return "other" if re.search("...(ed|ing|ly)$", word) else "noun"
    if tag in ("VB", "VBP") and usual_tag(f"{word}s") == "NNS":
        return "noun"
    return "noun" if tag.startswith("NN") else "adjective" if tag == "JJ" else "other"


@functools.cache
def _chunker() -> Any:
    from nltk import RegexpParser

    return RegexpParser("phrase: {<adjective>?<noun>+}")


def noun_phrases(parts: Sequence[Part]) -> list[range]:
    """Where the compound nouns lie in a run of words."""
    if not parts:
        return []
    chunks = _chunker().parse(list(enumerate(parts))).subtrees(lambda tree: tree.label() == "phrase")
    return [range(chunk[0][0], chunk[-1][0] + 1) for chunk in chunks]
