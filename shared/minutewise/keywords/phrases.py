"""Keywords grown into the phrases that they were said in: "remote control", not "remote" and "control"."""

from collections.abc import Sequence

from minutewise.keywords.model import Keyword, Phrase
from minutewise.keywords.speech import Speech, commonest
from minutewise.language import Token

_LONGEST = 3


def phrases_of(keywords: Sequence[Keyword], speech: Speech) -> list[Phrase]:
    """A phrase for each keyword that no better phrase holds, in the keywords' order.

    A keyword with no frequent neighbour stays a single word. No phrase is part of another, and no two share two words.
    """
    tokens, mentions = speech.tokens, speech.mentions
    # Each phrase is filed under the best keyword that it holds.
    phrases: dict[str, Phrase] = {}
    longer: list[set[str]] = []
    held: set[str] = set()
    for keyword in keywords:
        term, score = keyword.term, keyword.score
        if term in held:
            continue
        starts, length = _grown(tokens, mentions[term])
        terms = _terms(tokens[starts[0] : starts[0] + length]) if length > 1 else None
        if not terms or (not held.isdisjoint(terms) and any(len(terms & other) > 1 for other in longer)):
            phrases[term] = Phrase(keyword.word, score, keyword.start, keyword.speaker)
            continue
        if not phrases.keys().isdisjoint(terms):
            term, score = _make_way(phrases, terms - held) or (term, score)
        text = commonest([speech.language.phrase([w.text for w in tokens[s : s + length]]) for s in starts])
        utterance = speech.utterance_at(starts[0])
        phrases[term] = Phrase(text, score, utterance.start, utterance.speaker)
        longer.append(terms)
        held |= terms
    return list(phrases.values())


def _terms(tokens: list[Token]) -> set[str]:
    """A phrase's terms, and the term that it would have as one word: "scroll wheel" holds "scroll-wheel"."""
    return {tokens[0].term, tokens[1].term, tokens[-1].term, tokens[-2].text.lower() + tokens[-1].term}


def _make_way(phrases: dict[str, Phrase], terms: set[str]) -> tuple[str, float] | None:
    """Drop these terms' one-word phrases but for the best, whose place and score go to the phrase that holds them."""
    single = [term for term in phrases if term in terms]
    for term in single[1:]:
        del phrases[term]
    return (single[0], phrases[single[0]].score) if single else None


def _grown(tokens: list[Token], starts: list[int]) -> tuple[list[int], int]:
    """Where a keyword's phrase starts each time that it is said, and its length.

    The phrase grows by the neighbour that it has most often, if that is twice or more or the keyword is rare.
    """
    length = 1
    while length < _LONGEST:
        after: dict[str, list[int]] = {}
        before: dict[str, list[int]] = {}
        for start in starts:
            if (word := tokens[start + length]).is_candidate:
                after.setdefault(word.term, []).append(start)
            if (word := tokens[start - 1]).is_candidate:
                before.setdefault(word.term, []).append(start - 1)
        if not after and not before:
            break
        best, fewest = None, 2 if len(starts) > _LONGEST - length else 1
        for found in (*after.values(), *before.values()):
            if len(found) >= fewest and _is_noun_phrase(tokens, found, length + 1):
                best, fewest = found, len(found) + 1
        if not best:
            break
        starts, length = best, length + 1
    return starts, length


def _is_noun_phrase(tokens: list[Token], starts: list[int], length: int) -> bool:
    """Whether the words could be one, by their form and by the words around them."""
    start = starts[0]
    first, inner, last = tokens[start], tokens[start + length - 2], tokens[start + length - 1]
    if last.term in (first.term, inner.term) or (length > 2 and first.term == inner.term):
        return False
    if first.text.istitle() and inner.text.istitle() and last.text.istitle():
        return True
    if first.role == "outside" or inner.role == "outside" or last.role in ("outside", "modifier"):
        return False
    if len(starts) == 1 and (first.role == "loose" or inner.role == "loose"):
        return False
    for start in starts:  # noqa: SIM110 (a generator would cost more than the rest of this function)
        if tokens[start - 1].role != "subject" and tokens[start + length].role != "article":
            return True
    return False
