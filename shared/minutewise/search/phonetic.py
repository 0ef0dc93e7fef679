"""The phonetic dictionary: each word and short run of words that was heard, filed under its consonants.

A query looks up the keys that are one edit from its own, so finding what it may have been heard as reads no document.
"""

import functools
import re
import string
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel

from minutewise.language import Language, Token
from minutewise.language.english import ENGLISH
from minutewise.language.japanese import JAPANESE
from minutewise.language.rarity import UNKNOWN, rarity
from minutewise.sounds import consonants_of, english_sound, japanese_sound, phonetic_key
from minutewise.sounds.mishearing import Phrase, phrase_of, probabilities

_KEY_CONSONANTS = 6
_CONSONANT_CLASSES = "123456789a"
# About the forty commonest words. A run that began or ended with one would double the dictionary and find little.
_SMALL_WORD_RARITY = 2.5
_SCORED_LINES = 100
_LEAST_SIMILARITY = 0.5
_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def runs_in(text: str, language: Language) -> set[tuple[Token, ...]]:
    """Each content word, and each two words that may be one name heard in pieces, with any small word between them."""
    runs: set[tuple[Token, ...]] = set()
    before: tuple[Token, ...] = ()
    reached = 0
    for token, start, end in language.locate(text, split_hyphens=True):
        if token.kind == "filler" or (start > reached + 1 and text[reached:start].strip(" -\n")):
            before = ()
        reached = end
        if _is_small(token):
            before = (*before, token) if len(before) == 1 and before[0].is_content else ()
            continue
        if token.is_content:
            runs.add((token,))
        if before and (token.is_content or (len(before) == 1 and before[0].is_content)):
            runs.add((*before, token))
        before = (token,)
    return runs


def dictionary_of(runs: Iterable[Sequence[Token]]) -> dict[str, str]:
    """For each key, a line for each run: how it sounds, and then its words."""
    lines = defaultdict(set)
    for run in runs:
        sound = "".join(map(_key_of, run))
        lines[consonants_of(sound)[:_KEY_CONSONANTS]].add(" ".join([sound, *(token.text for token in run)]))
    return {key: "\n".join(sorted(lines[key])) for key in sorted(lines)}


def keys_near(text: str) -> list[str]:
    """The text's own key, those with one consonant added, dropped, changed or swapped, and those of its typos."""
    keys = _one_edit_from(consonants_of(_key_of_text(text))[: _KEY_CONSONANTS + 1], _CONSONANT_CLASSES)
    # One wrong letter can change several sounds, as in "retetnion".
    if re.fullmatch("[a-z]{4,30}", word := text.lower()) and rarity(word) == UNKNOWN:
        meant = (other for other in _one_edit_from(word, string.ascii_lowercase) if rarity(other) < UNKNOWN)
        keys.update(consonants_of(_key_of_text(other)) for other in meant)
    return sorted({key[:_KEY_CONSONANTS] for key in keys})


def _one_edit_from(word: str, alphabet: str) -> set[str]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    edits = {head + new + tail[skip:] for head, tail in cuts for new in ("", *alphabet) for skip in (0, 1)}
    return edits | {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}


def mishearings(text: str, found: Iterable[str], least: float) -> dict[str, float]:
    """Of the lines found under `keys_near`, the phrases that `text` may have been heard as, with probabilities."""
    near = process.extract(
        f"{_key_of_text(text)} {text.lower()}",
        sorted(set(found)),
        scorer=Indel.normalized_similarity,
        processor=str.lower,
        limit=_SCORED_LINES,
        score_cutoff=_LEAST_SIMILARITY,
    )
    heard = [phrase for line, _, _ in near if not _has_spare_word(phrase := line.partition(" ")[2], text)]
    estimates = probabilities(_phrase(text.lower()), list(map(_phrase, heard)), least)
    return {phrase: estimate for phrase, estimate in zip(heard, estimates, strict=True) if estimate}


def _has_spare_word(phrase: str, text: str) -> bool:
    """Whether one of the phrase's words alone is a letter away from the text, and so nearer than the phrase can be."""
    words = phrase.lower().split()
    return len(words) > 1 and min(Indel.distance(word, text.lower()) for word in words) < min(
        2, Indel.distance("".join(words), text.lower())
    )


@functools.lru_cache(100_000)
def _is_small(token: Token) -> bool:
    return token.kind == "filler" or rarity(token.text.lower()) < _SMALL_WORD_RARITY


@functools.lru_cache(100_000)
def _key_of(token: Token) -> str:
    return phonetic_key(_sound(token))


def _sound(token: Token) -> str:
    if token.text.isascii():
        return english_sound(token.text.lower())
    return japanese_sound(token.reading) if token.reading else english_sound(token.text.lower()) or token.text.lower()


def _key_of_text(text: str) -> str:
    return "".join(map(_key_of, _tokens(text)))


def _phrase(text: str) -> Phrase:
    tokens = _tokens(text)
    reading = None if text.isascii() else "".join(map(_sound, tokens))
    return phrase_of(tuple(token.text.lower() for token in tokens), text[:1].isupper(), reading)


def _tokens(text: str) -> Sequence[Token]:
    return [token for token, _, _ in (JAPANESE if _JAPANESE.search(text) else ENGLISH).locate(text, split_hyphens=True)]
