"""Keywords grown into the noun phrases that they were said in: "remote control", not "remote" and "control"."""

from collections.abc import Iterable, Mapping

from minutewise.keywords.model import Phrase
from minutewise.keywords.speech import Speech, commonest
from minutewise.language import Token
from minutewise.language.tagger import part_at

_LONGEST = 3
_FEWEST = 5
# These stand before another noun only in a set phrase, such as "results page", so they must be said so twice.
_SELDOM_FIRST = ("plural or verb", "verb or plural", "unknown")

Terms = tuple[str, ...]


def phrases_of(ranking: Iterable[str], scores: Mapping[str, float], speech: Speech, budget: int) -> list[Phrase]:
    """A noun phrase for each of the first `budget` terms that stands in one, best first.

    Where that gives fewer than five, the next terms are tried. No phrase is part of another, nor shares two words.
    """
    tokens, mentions = speech.tokens, speech.mentions
    # Each phrase is filed under the best term that it holds.
    phrases: dict[str, Phrase] = {}
    longer: list[set[str]] = []
    held: set[str] = set()
    for rank, term in enumerate(ranking):
        if rank >= budget and len(phrases) >= min(budget, _FEWEST):
            break
        if term in held or not (best := _best_phrase(tokens, mentions[term], longer)):
            continue
        terms, starts = best
        if len(terms) == 1:
            text, starts = commonest([tokens[start].text for start in starts]), mentions[term]
        else:
            text = commonest([speech.language.phrase([t.text for t in tokens[s : s + len(terms)]]) for s in starts])
            # "Scroll wheel" holds "scroll-wheel" too.
            own = {*terms, tokens[starts[0] + len(terms) - 2].text.lower() + terms[-1]}
            if not phrases.keys().isdisjoint(own):
                term = _absorb(phrases, own - held) or term
            longer.append(own)
            held |= own
        utterance = speech.utterance_at(starts[0])
        phrases[term] = Phrase(text, scores[term], utterance.start, utterance.speaker)
    return list(phrases.values())


def _absorb(phrases: dict[str, Phrase], terms: set[str]) -> str | None:
    """Drop these terms' one-word phrases but for the best, whose place the longer phrase takes."""
    single = [term for term in phrases if term in terms]
    for term in single[1:]:
        del phrases[term]
    return single[0] if single else None


def _best_phrase(tokens: list[Token], mentions: list[int], taken: list[set[str]]) -> tuple[Terms, list[int]] | None:
    """The terms of the longest noun phrase that the term is often said in, and where it starts each time."""
    found: dict[Terms, list[int]] = {}
    for position in mentions:
        for start, end in _noun_phrases_around(tokens, position):
            found.setdefault(tuple([token.term for token in tokens[start:end]]), []).append(start)
    best, best_rank = None, (False, 0, 0)
    for terms, starts in found.items():
        length, count = len(terms), len(starts)
        if length > 1 and not _is_usable(tokens[starts[0] : starts[0] + length], count, taken):
            continue
        # A frequent word is not named after a neighbour that it had once, unless it is no noun by itself.
        is_typical = count > 1 or length == 1 or len(mentions) + length <= _LONGEST + 1
        if (rank := (is_typical, length if is_typical else -length, count)) > best_rank or not best:
            best, best_rank = (terms, starts), rank
    return best


def _noun_phrases_around(tokens: list[Token], position: int) -> list[tuple[int, int]]:
    """The spans that hold the position and read as adjectives, then nouns."""
    own = part_at(tokens, position)
    if own == "other":
        return []
    start, part = position, own
    while position - start < _LONGEST - 1 and tokens[start - 1].is_candidate:
        if (before := part_at(tokens, start - 1)) not in (part, "adjective"):
            break
        start, part = start - 1, before
    ends, end, part = [position + 1] if own == "noun" else [], position + 1, own
    while end - position < _LONGEST and tokens[end].is_candidate:
        if (after := part_at(tokens, end)) not in (part, "noun"):
            break
        end, part = end + 1, after
        if part == "noun":
            ends.append(end)
    return [(first, end) for end in ends for first in range(max(start, end - _LONGEST), position + 1)]


def _is_usable(phrase: list[Token], count: int, taken: list[set[str]]) -> bool:
    terms = {token.term for token in phrase}
    if len(terms) < len(phrase) or any([len(terms & other) > 1 for other in taken]):  # noqa: C419 (quicker as a list)
        return False
    if count > 1 or (phrase[0].word_class not in _SELDOM_FIRST and phrase[-2].word_class not in _SELDOM_FIRST):
        return True
    return all(token.text.istitle() for token in phrase)
