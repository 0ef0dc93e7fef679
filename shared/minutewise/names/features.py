"""The features of each candidate. None belongs to a particular name."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import JaroWinkler, Levenshtein

from minutewise.language.rarity import UNKNOWN, surprisals
from minutewise.names.change import Candidate, Change
from minutewise.names.context import COMMON, of_interval, of_sentence, of_speech
from minutewise.names.index import Name
from minutewise.names.speech import Speech, cached_rarity, is_ordinary, is_proper
from minutewise.sounds import blur, is_spelt_out
from minutewise.sounds.alignment import align
from minutewise.sounds.features import Phrases, pair_features
from minutewise.sounds.model import Features, fitted
from minutewise.sounds.phonemes import sound_by_rule

_NO_VOWELS = str.maketrans("", "", "aAVOWYEeIioQUu")

_spelt_sound = functools.lru_cache(10_000)(sound_by_rule)


def features_of(speech: Speech, candidates: Sequence[Candidate]) -> Features:
    changes = [Change(speech, candidate) for candidate in candidates]
    rows = [
        _likeness(change) | _name(change) | _heard(change) | of_sentence(change) | of_interval(change, changes)
        for change in changes
    ]
    sounds, shared = _sounds(changes), of_speech(speech)
    values = np.vstack([np.array([[*row.values(), *shared.values()] for row in rows], np.float32).T, *sounds.values()])
    # Trees would otherwise split on the noise in the last digits.
    return dict(zip([*rows[0], *shared, *sounds], values.round(2).astype(np.float32), strict=True))


def _sounds(changes: Sequence[Change]) -> Features:
    """Both sides are also read by rule, since the rules' mistakes then cancel out."""
    names = Phrases([change.letters for change in changes], [change.sound for change in changes])
    heard = Phrases([change.heard_letters for change in changes], [change.heard_sound for change in changes])
    spelt, heard_spelt = [*map(_spelt_sound, names.letters)], [*map(_spelt_sound, heard.letters)]
    said, other = [*names.sounds, *names.sounds, *spelt, *spelt], [*heard.sounds, *names.sounds, *heard_spelt, *spelt]
    odds, best, spelt_odds, best_spelt = align(said, other, fitted().confusions).reshape(4, -1)
    return pair_features(names, heard, odds) | {
        "odds lost": best - odds,
        "odds by rule": spelt_odds,
        "odds lost by rule": best_spelt - spelt_odds,
    }


def _likeness(change: Change) -> dict[str, float]:
    ends_in_s, heard_ends_in_s = change.sound[-1] in "sz", change.heard_sound[-1] in "sz"
    consonants, heard_consonants = change.sound.translate(_NO_VOWELS), change.heard_sound.translate(_NO_VOWELS)
    more_vowels = len(change.heard_sound) - len(heard_consonants) - len(change.sound) + len(consonants)
    return {
        "odds of the whole": change.candidate.odds,
        "phonemes of the whole": len(change.candidate.name.sound),
        "blurred edits": Levenshtein.distance(blur(change.sound), blur(change.heard_sound)),
        "letter edits": Levenshtein.distance(change.letters, change.heard_letters),
        "consonant edits": Levenshtein.distance(consonants, heard_consonants),
        "more vowels": more_vowels,
        "Jaro-Winkler": JaroWinkler.similarity(change.letters, change.heard_letters),
        "more letters": len(change.heard_letters) - len(change.letters),
        "same stem": change.words[-1].token.term == change.heard[-1].token.term,
        "s added": heard_ends_in_s > ends_in_s,
        "s lost": heard_ends_in_s < ends_in_s,
    }


def _name(change: Change) -> dict[str, float]:
    name, spellings = change.candidate.name, [word.spelling for word in change.words]
    return {
        "whole entry": name.is_whole,
        "later part": name.words[0].start > 0,
        "name's words": len(spellings),
        "name's rarity": max(change.rarities),
        "name's least rarity": min(change.rarities),
        "unknown name": max(change.rarities) == UNKNOWN,
        "ordinary name": all(map(is_ordinary, spellings)),
        "familiar name": _familiarity(name),
        "proper name": all(map(is_proper, spellings)),
        "name's initials": any(map(is_spelt_out, spellings)),
    }


def _heard(change: Change) -> dict[str, float]:
    speech, candidate, first, stop = change.speech, change.candidate, change.first, change.stop
    rarities, spellings = speech.rarities[first:stop], speech.spellings[first:stop]
    shared = [*range(candidate.first, first), *range(stop, candidate.stop)]
    return {
        "words": stop - first,
        "one word for another": candidate.stop - candidate.first == len(candidate.name.words) == 1,
        "rarity": max(rarities),
        "least rarity": min(rarities),
        "first rarity": rarities[0],
        "last rarity": rarities[-1],
        "unknown word": max(rarities) == UNKNOWN,
        "ordinary words": all(map(is_ordinary, spellings)),
        "known proper name": all(map(is_proper, spellings)),
        "initials": any(map(is_spelt_out, spellings)),
        "acronym": speech.upper[first] and any(word.written[1:].isupper() for word in change.heard),
        "capitals": sum(speech.capital[first:stop]) / (stop - first),
        "first capital": speech.upper[first],
        "last capital": speech.upper[stop - 1],
        "opens a sentence": speech.opens[first],
        "pause within": any(speech.pause[candidate.first + 1 : candidate.stop]),
        "first is a stop word": not change.heard[0].token.is_content,
        "last is a stop word": not change.heard[-1].token.is_content,
        "possessive": spellings[-1] == "'s",
        "part of a name": any(speech.letters[first:stop] in index.by_letters for index in speech.indexes),
        "shared words": len(shared),
        "shared rarity": sum(speech.rarities[at] - COMMON for at in shared),
        "shared capital": any(speech.upper[at] for at in shared),
        "shared first word": candidate.lead > 0,
        "shared last word": candidate.tail > 0,
        "shared surprisal": sum(speech.surprisals[at] for at in shared),
        "shared proper name": any(not is_ordinary(speech.spellings[at]) for at in shared),
        "entries with the shared word": math.log(
            min((len(speech.entries_with(speech.letters[at])) for at in shared), default=1)
        ),
    }


@functools.lru_cache(10_000)
def _familiarity(name: Name) -> float:
    """How much likelier the words are together than apart. A recogniser seldom mishears a name that it knows."""
    words = [word.spelling for word in name.words]
    return sum(map(cached_rarity, words[1:])) - float(surprisals(zip(words[1:], words, strict=False)).sum())
