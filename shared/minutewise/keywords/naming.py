"""The main phrases of a meeting or a part of one, for the list of meetings, catch-up and titles alike."""

import math
import re
from collections.abc import Iterable

from minutewise.keywords.counts import PhraseCount, PhraseCounts, TermCount, merge_counts

# A term's score is its rarity in general English, as -log10 of a probability. These are on that scale.
_PER_LOG_WEIGHT = 0.05
_PER_LOG_OWN_SHARE = 1.0
_PHRASE_BONUS = 0.7
_PER_LOG_COHESION = 0.55
# A rare word that is said once may be misheard, so the rarity that counts grows with its mentions, up to a limit.
_RARITY_AT_FIRST, _RARITY_PER_LOG_MENTIONS, _MOST_RARITY = 3.0, 1.6, 6.0
_UNTRUSTED_SHARE = 0.02
# The language model is American, and counts a plural apart. Neither "colour" nor "buttons" is as rare as it thinks.
_USUAL_FORMS = (
    ("(?<=...)our", "or"),
    ("(?<=...[iy])s(?=e|ing|ation)", "z"),
    ("(?<=....)s$", ""),
    ("(?<=[bt])re$", "er"),
)


def main_phrases(counts: Iterable[PhraseCounts], most: int = 10, *, within: PhraseCounts | None = None) -> list[str]:
    """Phrases that are talked about at length and are rare in general English, best first. No two share a word.

    To name a part of a meeting, give the meeting's counts as `within`: what is said throughout then counts for less.
    """
    merged = merge_counts(counts)
    overall = {count.term: count.weight for count in within.terms} if within else {}
    scores = {count.term: _score(count, overall.get(count.term, 0)) for count in merged.terms}
    mentions = {count.term: count.mentions for count in merged.terms}

    def score(phrase: PhraseCount) -> float:
        mean = sum(scores[term] for term in phrase.terms) / len(phrase.terms)
        cohesion = phrase.mentions / min(mentions[term] for term in phrase.terms)
        return mean + (_PHRASE_BONUS + _PER_LOG_COHESION * math.log(cohesion) if len(phrase.terms) > 1 else 0)

    chosen, used = list[str](), set[str]()
    for phrase in sorted(merged.phrases, key=score, reverse=True):
        if len(chosen) < most and used.isdisjoint(phrase.terms):
            chosen.append(phrase.text)
            used.update(phrase.terms)
    return chosen


def _score(count: TermCount, overall_weight: int) -> float:
    trusted = _RARITY_AT_FIRST + _RARITY_PER_LOG_MENTIONS * math.log(count.mentions)
    own_share = count.weight / max(count.weight, overall_weight)
    full = min(_rarity(count.word), _MOST_RARITY) if count.word else _MOST_RARITY
    specificity = min(full, trusted + _UNTRUSTED_SHARE * (full - trusted))
    return specificity + _PER_LOG_WEIGHT * math.log(count.weight) + _PER_LOG_OWN_SHARE * math.log(own_share)


def _rarity(word: str) -> float:
    # The language model loads numpy, which counting does without.
    from minutewise.language.rarity import rarity

    forms = {word}
    for pattern, usual in _USUAL_FORMS:
        forms.add(word := re.sub(pattern, usual, word))
    return min(map(rarity, forms))
