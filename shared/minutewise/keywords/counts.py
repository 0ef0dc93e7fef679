"""How much speech says each of its phrases, in a form that is small and adds up.

A live meeting is many files, and is named from their counts without reading them again.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from minutewise.keywords.model import ScoredInterval
from minutewise.language import Token
from minutewise.language.model import END
from minutewise.language.spelling import folded

# Only the terms that were talked about longest are in the running, which keeps rare mishearings out.
_SHORTLIST = 35
_HALF_WEIGHT_SECONDS = 6

Terms = tuple[str, ...]


class TermCount(NamedTuple):
    """`weight` grows with the length of the utterances that hold the term. `word` is empty unless it is English."""

    term: str
    word: str
    weight: int
    mentions: int


class PhraseCount(NamedTuple):
    terms: Terms
    text: str
    mentions: int


class PhraseCounts(msgspec.Struct, frozen=True):
    """How much some speech says its phrases and their terms: a kilobyte or two, however long the speech."""

    terms: list[TermCount] = []
    phrases: list[PhraseCount] = []


def count_phrases(intervals: Iterable[ScoredInterval]) -> PhraseCounts:
    """One interval's counts are complete, so a meeting's intervals counted one by one merge to the whole's counts."""
    counts = [_count(scored) for scored in sorted(intervals, key=lambda scored: scored.interval.start)]
    return counts[0] if len(counts) == 1 else merge_counts(counts)


def merge_counts(counts: Iterable[PhraseCounts]) -> PhraseCounts:
    """The sum of counts, in any order, cut down to what `main_phrases` would look at."""
    weights, mentions, said = Counter[str](), Counter[str](), Counter[Terms]()
    words: dict[str, str] = {}
    texts: dict[Terms, Counter[str]] = {}
    for one in counts:
        for term, word, weight, count in one.terms:
            weights[term] += weight
            mentions[term] += count
            # The shortest form stands for the others, since an inflection makes a word no rarer.
            words[term] = min(word, words.get(term, word), key=lambda form: (len(form), form))
        for terms, text, count in one.phrases:
            said[terms] += count
            texts.setdefault(terms, Counter())[text] += count
    kept = sorted({term for terms in said for term in terms}, key=lambda term: (-weights[term], term))[:_SHORTLIST]
    return PhraseCounts(
        [TermCount(term, words[term], weights[term], mentions[term]) for term in kept],
        [
            PhraseCount(terms, max(texts[terms].items(), key=lambda pair: pair[::-1])[0], said[terms])
            for terms in sorted(filter(set(kept).issuperset, said))
        ],
    )


def _count(scored: ScoredInterval) -> PhraseCounts:
    """The interval's phrases and keywords, as far as its utterances say them."""
    language, utterances = scored.language(), scored.corrected()
    keywords = {keyword.term: keyword.word for keyword in scored.interval.keywords}
    texts: dict[Terms, str] = {}
    words = dict(keywords)
    for phrase in scored.interval.phrases:
        tokens = _content(language.tokenise([phrase.text])) or [Token(phrase.text, folded(phrase.text), "content")]
        texts.setdefault(tuple(token.term for token in tokens), phrase.text)
        words |= {token.term: token.text for token in tokens}
        # The last word of a noun phrase is a noun, and may stand for all its phrases.
        if tokens[-1].term in keywords:
            texts.setdefault((tokens[-1].term,), tokens[-1].text)

    stream = iter(language.tokenise([utterance.text for utterance in utterances]))
    spoken = [[token.term for token in _content(iter(stream.__next__, END))] for _ in utterances]
    said, lengths = Counter[Terms](), {len(terms) for terms in texts}
    for terms in spoken:
        for length in lengths:
            said.update(filter(texts.__contains__, zip(*(terms[skip:] for skip in range(length)), strict=False)))
    # A glossary spells a phrase in its own way, such as "GPT-4" for "gpt 4". Then only the letters match.
    if unsaid := {key: _letters(text) for key, text in texts.items() if key not in said}:
        for utterance, terms in zip(utterances, spoken, strict=True):
            letters = _letters(utterance.text)
            for found in (key for key, wanted in unsaid.items() if wanted in letters):
                said[found] += 1
                terms.extend(term for term in found if term not in terms)

    weights, mentions = Counter[str](), Counter[str]()
    for utterance, terms in zip(utterances, spoken, strict=True):
        seconds = max(0, utterance.end - utterance.start)
        mentions.update(known := [term for term in terms if term in words])
        # Whole numbers add up to the same in any order.
        weights.update(dict.fromkeys(known, 1 + round(100 * seconds / (seconds + _HALF_WEIGHT_SECONDS))))
    is_english = language.name == "english"
    return PhraseCounts(
        [TermCount(term, words[term].lower() if is_english else "", weights[term], mentions[term]) for term in weights],
        [PhraseCount(terms, texts[terms], count) for terms, count in said.items()],
    )


def _content(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind == "content"]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))
