"""Keywords grown into the noun phrases that they were said in: "remote control", not "remote" and "control"."""

from collections.abc import Iterable, Mapping

from minutewise.keywords.model import Phrase
from minutewise.keywords.speech import Speech, commonest
from minutewise.language import Token
from minutewise.language.tagger import Part, part_at

_LONGEST = 3
_FEWEST = 5
# These stand before another noun only in a set phrase, such as "results page", so they must be said so twice.
_SELDOM_FIRST = ("plural or verb", "verb or plural", "unknown")

Terms = tuple[str, ...]


def phrases_of(ranking: Iterable[str], scores: Mapping[str, float], speech: Speech, budget: int) -> list[Phrase]:
    """A noun phrase for each of the first `budget` terms that stands in one, best first.

    Where that gives fewer than five, the next terms are tried. No phrase is part of another, nor shares two words.
    """
    tokens = speech.tokens
    # Each phrase is filed under the best term that it holds.
    phrases: dict[str, Phrase] = {}
    longer: list[set[str]] = []
    held: set[str] = set()
    for rank, term in enumerate(ranking):
        if rank >= budget and len(phrases) >= min(budget, _FEWEST):
            break
        if term in held:
            continue
        mentions = speech.mentions[term]
        as_noun = []
        found: dict[Terms, list[int]] = {}
        for position in mentions:
            if (part := part_at(tokens, position)) == "other":
                continue
            if part == "noun":
                as_noun.append(position)
            if tokens[position - 1].is_candidate or tokens[position + 1].is_candidate:
                _add_longer(found, tokens, position, part)
        if found and (terms := _best(found, tokens, len(mentions), bool(as_noun), longer)):
            starts = found[terms]
            first = starts[0]
            text = commonest([speech.language.phrase([t.text for t in tokens[s : s + len(terms)]]) for s in starts])
            # "Scroll wheel" holds "scroll-wheel" too.
            own = {*terms, tokens[first + len(terms) - 2].text.lower() + terms[-1]}
            if not phrases.keys().isdisjoint(own):
                term = _absorb(phrases, own - held) or term
            longer.append(own)
            held |= own
        elif as_noun:
            text, first = speech.spelling(as_noun), mentions[0]
        else:
            continue
        utterance = speech.utterance_at(first)
        phrases[term] = Phrase(text, scores[term], utterance.start, utterance.speaker)
    return list(phrases.values())


def _absorb(phrases: dict[str, Phrase], terms: set[str]) -> str | None:
    """Drop these terms' one-word phrases but for the best, whose place the longer phrase takes."""
    single = [term for term in phrases if term in terms]
    for term in single[1:]:
        del phrases[term]
    return single[0] if single else None


def _add_longer(found: dict[Terms, list[int]], tokens: list[Token], position: int, own: Part) -> None:
    """Add each span of two or three tokens that holds the position, and reads as adjectives and then nouns."""
    start, part = position, own
    while position - start < _LONGEST - 1 and tokens[start - 1].is_candidate:
        if (before := part_at(tokens, start - 1)) not in (part, "adjective"):
            break
        start, part = start - 1, before
    last, part = position, own
    while True:
        if part == "noun":
            for first in range(start, position + 1):
                if last - first == 1:
                    found.setdefault((tokens[first].term, tokens[last].term), []).append(first)
                elif last - first == 2:
                    found.setdefault((tokens[first].term, tokens[first + 1].term, tokens[last].term), []).append(first)
        last += 1
        if last - position == _LONGEST or not tokens[last].is_candidate:
            return
        if (after := part_at(tokens, last)) not in (part, "noun"):
            return
        part = after


def _best(
    found: dict[Terms, list[int]], tokens: list[Token], mentions: int, is_noun: bool, taken: list[set[str]]
) -> Terms | None:
    """The longest of a term's noun phrases that it is often said in."""
    best, best_rank = None, (is_noun, -_LONGEST, 0)
    for terms, starts in found.items():
        length, count = len(terms), len(starts)
        # A frequent word is not named after a neighbour that it had once, unless it is no noun by itself.
        is_typical = count > 1 or mentions + length <= _LONGEST + 1
        rank = is_typical, length if is_typical else -length, count
        if rank <= best_rank or not _is_usable(terms, starts, tokens, taken):
            continue
        # An adjective needs the whole of its compound: "free cash flow", and not "free cash".
        if is_noun or not all(_is_noun(tokens, start + length) for start in starts):
            best, best_rank = terms, rank
    return best


def _is_noun(tokens: list[Token], position: int) -> bool:
    return tokens[position].is_candidate and part_at(tokens, position) == "noun"


def _is_usable(terms: Terms, starts: list[int], tokens: list[Token], taken: list[set[str]]) -> bool:
    if len(distinct := set(terms)) < len(terms):
        return False
    for other in taken:
        if len(distinct & other) > 1:
            return False
    phrase = tokens[starts[0] : starts[0] + len(terms)]
    if len(starts) > 1 or (phrase[0].word_class not in _SELDOM_FIRST and phrase[-2].word_class not in _SELDOM_FIRST):
        return True
    return all(token.text.istitle() for token in phrase)
