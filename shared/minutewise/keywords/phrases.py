"""Keywords grown into the noun phrases that they were said in: "remote control", not "remote" and "control"."""

from collections.abc import Iterable, Iterator, Mapping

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
    tokens, mentions = speech.tokens, speech.mentions
    # Each phrase is filed under the best term that it holds.
    phrases: dict[str, Phrase] = {}
    longer: list[set[str]] = []
    held: set[str] = set()
    for rank, term in enumerate(ranking):
        if rank >= budget and len(phrases) >= min(budget, _FEWEST):
            break
        if term in held or not (best := _best_phrase(speech, term, longer)):
            continue
        terms, starts = best
        if len(terms) == 1:
            text = commonest([tokens[start].text for start in starts]) if starts[1:] else tokens[starts[0]].text
            starts = mentions[term]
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


def _best_phrase(speech: Speech, term: str, taken: list[set[str]]) -> tuple[Terms, list[int]] | None:
    """The terms of the longest noun phrase that the term is often said in, and where it starts each time."""
    tokens, mentions = speech.tokens, speech.mentions[term]
    as_noun: list[int] = []
    found: dict[Terms, list[int]] = {}
    for position in mentions:
        if (part := part_at(tokens, position)) == "other":
            continue
        if part == "noun":
            as_noun.append(position)
        if tokens[position - 1].is_candidate or tokens[position + 1].is_candidate:
            for start, end in _longer_spans(tokens, position, part):
                found.setdefault(tuple(speech.all_terms[start:end]), []).append(start)
    best: tuple[Terms, list[int]] | None = ((term,), as_noun) if as_noun else None
    best_rank = bool(as_noun), -_LONGEST, 0
    for terms, starts in found.items():
        length, count = len(terms), len(starts)
        # A frequent word is not named after a neighbour that it had once, unless it is no noun by itself.
        is_typical = count > 1 or len(mentions) + length <= _LONGEST + 1
        rank = is_typical, length if is_typical else -length, count
        if rank > best_rank and _is_usable(terms, tokens[starts[0] : starts[0] + length], count, taken):
            best, best_rank = (terms, starts), rank
    return best


def _longer_spans(tokens: list[Token], position: int, own: Part) -> Iterator[tuple[int, int]]:
    """The spans of two tokens or more that hold the position, and read as adjectives and then nouns."""
    start, part = position, own
    while position - start < _LONGEST - 1 and tokens[start - 1].is_candidate:
        if (before := part_at(tokens, start - 1)) not in (part, "adjective"):
            break
        start, part = start - 1, before
    last, part = position, own
    while True:
        if part == "noun":
            for first in range(start, position + 1):
                if 0 < last - first < _LONGEST:
                    yield first, last + 1
        last += 1
        if last - position == _LONGEST or not tokens[last].is_candidate:
            return
        if (after := part_at(tokens, last)) not in (part, "noun"):
            return
        part = after


def _is_usable(terms: Terms, phrase: list[Token], count: int, taken: list[set[str]]) -> bool:
    if len(distinct := set(terms)) < len(terms):
        return False
    for other in taken:
        if len(distinct & other) > 1:
            return False
    if count > 1 or (phrase[0].word_class not in _SELDOM_FIRST and phrase[-2].word_class not in _SELDOM_FIRST):
        return True
    return all(token.text.istitle() for token in phrase)
