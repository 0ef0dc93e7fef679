"""What speaks for and against each candidate. No feature belongs to a particular name."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import JaroWinkler, Levenshtein

from minutewise.language.lexicon import usual_tag
from minutewise.language.rarity import UNKNOWN, surprisals
from minutewise.names.candidates import Candidate
from minutewise.names.speech import Speech, cached_rarity
from minutewise.sounds import blur, is_spelt_out
from minutewise.sounds.alignment import align
from minutewise.sounds.features import Phrases, pair_features
from minutewise.sounds.model import Features, fitted
from minutewise.sounds.phonemes import PHONEMES, sound_by_rule

# The language model lacks most names, but knows where these stand, and so where any name may.
_STAND_INS = ("john", "smith", "microsoft")
_COMMON = 2.5
_NEAR = 8
_NO_RIVAL = -10.0
_NO_VOWELS = str.maketrans("", "", "aAVOWYEeIioQUu")

_spelt_sound = functools.lru_cache(10_000)(sound_by_rule)


class _Change:
    """The part of a candidate that differs: `speech.words[first:stop]` would become `words`."""

    def __init__(self, speech: Speech, candidate: Candidate) -> None:
        self.speech, self.candidate, name = speech, candidate, candidate.name
        self.first, self.stop = candidate.first + candidate.lead, candidate.stop - candidate.tail
        differing = slice(candidate.lead, len(name.words) - candidate.tail)
        self.words, self.heard = name.words[differing], speech.words[self.first : self.stop]
        self.letters, self.sound = "".join(name.letters[differing]), "".join(name.sounds[differing])
        self.heard_letters = "".join(speech.letters[self.first : self.stop])
        self.heard_sound = "".join(speech.sounds[self.first : self.stop])
        self.rarities = [cached_rarity(word.spelling) for word in self.words]


def features_of(speech: Speech, candidates: Sequence[Candidate]) -> Features:
    changes = [_Change(speech, candidate) for candidate in candidates]
    rows = [
        _likeness(change) | _name(change) | _heard(change) | _context(change) | _interval(change, changes)
        for change in changes
    ]
    features = dict(zip(rows[0], np.array([[*row.values()] for row in rows], np.float32).T, strict=True))
    whole = {
        "entries": math.log(10 + sum(index.size for index in speech.indexes)),
        "capitals in the interval": min(sum(speech.capital) / (len(speech.words) + 20), 0.15),
        "noise": (sum(speech.surprisals) - sum(speech.rarities) - 18) / (len(speech.words) + 30),
    }
    return features | _sounds(changes) | {name: np.full(len(rows), value) for name, value in whole.items()}


def _sounds(changes: Sequence[_Change]) -> Features:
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


def _likeness(change: _Change) -> dict[str, float]:
    ends_in_s, heard_ends_in_s = change.sound[-1] in "sz", change.heard_sound[-1] in "sz"
    consonants, heard_consonants = change.sound.translate(_NO_VOWELS), change.heard_sound.translate(_NO_VOWELS)
    vowels_added = len(change.heard_sound) - len(heard_consonants) - len(change.sound) + len(consonants)
    return {
        "odds of the whole": change.candidate.odds,
        "phonemes of the whole": len(change.candidate.name.sound),
        "blurred edits": Levenshtein.distance(blur(change.sound), blur(change.heard_sound)),
        "letter edits": Levenshtein.distance(change.letters, change.heard_letters),
        "consonant edits": Levenshtein.distance(consonants, heard_consonants),
        "consonants": len(consonants),
        "vowels added": max(vowels_added, 0),
        "vowels lost": max(-vowels_added, 0),
        "first phoneme": _odds(change.sound[0], change.heard_sound[0]),
        "last phoneme": _odds(change.sound[-1], change.heard_sound[-1]),
        "first consonant": _odds(consonants[:1], heard_consonants[:1]),
        "last consonant": _odds(consonants[-1:], heard_consonants[-1:]),
        "Jaro-Winkler": JaroWinkler.similarity(change.letters, change.heard_letters),
        "more letters": len(change.heard_letters) - len(change.letters),
        "same stem": change.words[-1].token.term == change.heard[-1].token.term,
        "s added": heard_ends_in_s > ends_in_s,
        "s lost": heard_ends_in_s < ends_in_s,
    }


def _name(change: _Change) -> dict[str, float]:
    name, spellings = change.candidate.name, [word.spelling for word in change.words]
    return {
        "whole entry": name.is_whole,
        "later part": name.words[0].start > 0,
        "name's words": len(spellings),
        "name's rarity": max(change.rarities),
        "name's least rarity": min(change.rarities),
        "unknown name": max(change.rarities) == UNKNOWN,
        "ordinary name": all(map(_is_ordinary, spellings)),
        "famous name": all(map(_is_proper, spellings)),
        "name's initials": any(map(is_spelt_out, spellings)),
    }


def _heard(change: _Change) -> dict[str, float]:
    speech, candidate, first, stop = change.speech, change.candidate, change.first, change.stop
    rarities, spellings = speech.rarities[first:stop], speech.spellings[first:stop]
    shared = [*range(candidate.first, first), *range(stop, candidate.stop)]
    return {
        "words": stop - first,
        "rarity": max(rarities),
        "least rarity": min(rarities),
        "first rarity": rarities[0],
        "last rarity": rarities[-1],
        "unknown word": max(rarities) == UNKNOWN,
        "ordinary words": all(map(_is_ordinary, spellings)),
        "known proper name": all(map(_is_proper, spellings)),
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
        "shared rarity": sum(speech.rarities[at] - _COMMON for at in shared),
        "shared capital": any(speech.upper[at] for at in shared),
        "shared first word": candidate.lead > 0,
    }


def _context(change: _Change) -> dict[str, float]:
    """Whether the name, or any name, fits between the neighbouring words better than what was heard."""
    speech, candidate, first, stop = change.speech, change.candidate, change.first, change.stop
    earlier, before = ["<s>", "<s>", *speech.spellings[max(0, first - 2) : first]][-2:]
    after = speech.spellings[stop] if stop < len(speech.words) else "</s>"
    text = [earlier, before, *(word.spelling for word in change.words), after]
    trigrams = [(word, before, earlier) for word in _STAND_INS] + [(after, _STAND_INS[-1], before)]
    *stand_ins, after_stand_in = surprisals(trigrams).tolist()
    *name, after_name = surprisals(zip(text[2:], text[1:], text, strict=False)).tolist()
    heard = sum(speech.surprisals[first:stop])
    after_heard = speech.surprisals[stop] if stop < len(speech.words) else after_name
    is_last = candidate.stop == len(speech.words)
    return {f"surprisal of {word}": value for word, value in zip(_STAND_INS, stand_ins, strict=True)} | {
        "surprisal": heard,
        "greatest surprisal": max(speech.surprisals[first:stop]),
        "misfit": heard - sum(speech.rarities[first:stop]),
        "name's misfit": sum(name) - sum(change.rarities),
        "misfit after": after_heard - cached_rarity(after),
        "misfit after the name": after_name - cached_rarity(after),
        "misfit after any name": after_stand_in - cached_rarity(after),
        "surprisal saved": heard + after_heard - sum(name) - after_name,
        "rarity before": cached_rarity(before) if first else _COMMON,
        "rarity after": cached_rarity(after),
        "capital before": candidate.first > 0 and speech.capital[candidate.first - 1],
        "capital after": not is_last and speech.capital[candidate.stop],
        "pause before": speech.pause[candidate.first],
        "pause after": is_last or speech.pause[candidate.stop],
        "possessive after": after == "'s",
    }


def _interval(change: _Change, changes: Sequence[_Change]) -> dict[str, float]:
    """What else the interval holds: the name spelt right, the rest of its entry, and other candidates."""
    speech, candidate, first, stop = change.speech, change.candidate, change.first, change.stop
    rival = longer = _NO_RIVAL
    elsewhere = 0.0
    for other in changes:
        if other.first >= stop or first >= other.stop:
            if other.letters == change.letters and other.heard_letters != change.heard_letters:
                elsewhere = max(elsewhere, other.candidate.odds)
        elif other.letters not in change.letters and change.letters not in other.letters:
            rival = max(rival, other.candidate.odds - candidate.odds)
        elif other is not change:
            longer = max(longer, other.candidate.odds - candidate.odds)
    around = range(max(0, first - _NEAR), min(len(speech.words), stop + _NEAR))
    rarest = change.words[change.rarities.index(max(change.rarities))].letters
    entries = [entry for index in speech.indexes for entry in index.entries_with.get(rarest, ())]
    rest = {word for entry in entries for word in entry}.difference(candidate.name.letters)
    return {
        "entries with the word": math.log(len(entries)),
        "spelt right elsewhere": all(word.letters in speech.counts for word in change.words),
        "misheard elsewhere": elsewhere,
        "heard again": math.log(min(speech.counts[word.letters] for word in change.heard)),
        "rest of the entry": max((cached_rarity(word) - _COMMON for word in rest if word in speech.counts), default=0),
        "rest of the entry beside": not rest.isdisjoint(
            speech.letters[max(0, candidate.first - 2) : candidate.stop + 2]
        ),
        "odds of a rival": rival,
        "odds of another part": longer,
        "names nearby": sum(speech.listed[at] > 0 and speech.rarities[at] > 2 * _COMMON for at in around),
        "capitals nearby": sum(speech.capital[around.start : around.stop]),
    }


@functools.cache
def _odds(said: str, heard: str) -> float:
    return float(fitted().confusions[PHONEMES.find(said), PHONEMES.find(heard)])


@functools.lru_cache(50_000)
def _is_ordinary(spelling: str) -> bool:
    return usual_tag(spelling) is not None


@functools.lru_cache(50_000)
def _is_proper(spelling: str) -> bool:
    return usual_tag(spelling.capitalize()) == "NNP"
