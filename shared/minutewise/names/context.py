"""The features that a candidate takes from the words around it."""

import math
from collections.abc import Sequence

from minutewise.language.rarity import surprisals
from minutewise.names.change import Change
from minutewise.names.speech import Speech, cached_rarity

COMMON = 2.5
"""The rarity of a function word."""

# The language model lacks most names, but knows where these stand, and so where any name may.
_STAND_INS = ("john", "smith", "microsoft")
_NEAR = 8
_NO_RIVAL = -10.0
# A few words tell little of how well speech was heard, so they are counted with some words of usual speech.
_USUAL_WORDS, _USUAL_MISFIT = 30, -0.6


def of_sentence(change: Change) -> dict[str, float]:
    """Whether the name, or any name, fits between the neighbouring words better than what was heard."""
    speech, candidate, first, stop = change.speech, change.candidate, change.first, change.stop
    earlier, before = ["<s>", "<s>", *speech.spellings[max(0, first - 2) : first]][-2:]
    after = speech.spellings[stop] if stop < len(speech.words) else "</s>"
    text = [earlier, before, *(word.spelling for word in change.words), after]
    trigrams = [(word, before, earlier) for word in _STAND_INS] + [(after, _STAND_INS[-1], before)]
    found = surprisals([*trigrams, *zip(text[2:], text[1:], text, strict=False)]).tolist()
    (*stand_ins, after_stand_in), (*name, after_name) = found[: len(trigrams)], found[len(trigrams) :]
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
        "rarity before": cached_rarity(before) if first else COMMON,
        "rarity after": cached_rarity(after),
        "capital before": candidate.first > 0 and speech.capital[candidate.first - 1],
        "capital after": not is_last and speech.capital[candidate.stop],
        "pause before": speech.pause[candidate.first],
        "pause after": is_last or speech.pause[candidate.stop],
        "possessive after": after == "'s",
    }


def of_interval(change: Change, changes: Sequence[Change]) -> dict[str, float]:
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
    entries = speech.entries_with(change.words[change.rarities.index(max(change.rarities))].letters)
    rest = {word for entry in entries for word in entry}.difference(candidate.name.letters)
    return {
        "entries with the word": math.log(len(entries)),
        "spelt right elsewhere": all(word.letters in speech.counts for word in change.words),
        "misheard elsewhere": elsewhere,
        "heard again": math.log(min(speech.counts[word.letters] for word in change.heard)),
        "rest of the entry": max((cached_rarity(word) - COMMON for word in rest if word in speech.counts), default=0),
        "rest of the entry beside": not rest.isdisjoint(
            speech.letters[max(0, candidate.first - 2) : candidate.stop + 2]
        ),
        "odds of a rival": rival,
        "odds of another part": longer,
        "names nearby": sum(speech.listed[at] > 0 and speech.rarities[at] > 2 * COMMON for at in around),
        "capitals nearby": sum(speech.capital[around.start : around.stop]),
    }


def of_speech(speech: Speech) -> dict[str, float]:
    """What all candidates share. The longer the glossary, the less likely is any one of its names."""
    words, misfit = len(speech.words) + _USUAL_WORDS, sum(speech.surprisals) - sum(speech.rarities)
    return {
        "entries": math.log(10 + sum(index.size for index in speech.indexes)),
        "capitals in the interval": min(sum(speech.capital) / words, 0.15),
        "noise": (misfit + _USUAL_MISFIT * _USUAL_WORDS) / words,
    }
