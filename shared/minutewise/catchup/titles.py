"""The phrases that name a run of lines, chosen among those of its intervals."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from minutewise.catchup.lines import Line, language_in
from minutewise.keywords import Interval, ScoredInterval

Terms = tuple[str, ...]

_TITLE_PHRASES = 3
_LONGEST_PHRASE = 5


class Phrasebook:
    """The phrases of a meeting's intervals, and how often the meeting says each."""

    def __init__(self, intervals: Sequence[ScoredInterval], lines: Sequence[Line]) -> None:
        self._starts = [scored.interval.start for scored in intervals]
        self._phrases = [_phrases_of(scored.interval) for scored in intervals]
        self._known = {terms for phrases in self._phrases for terms, _ in phrases}
        self._openers = {terms[0] for terms in self._known}
        self._everywhere = self._count(lines)

    def best(self, lines: Sequence[Line], most: int) -> list[str]:
        """Phrases that the lines say often, and more than the rest of the meeting does. No two share a word."""
        if not lines:
            return []
        counts = self._count(lines)
        first, last = (max(0, bisect_right(self._starts, line.utterance.start) - 1) for line in (lines[0], lines[-1]))
        strength: dict[Terms, float] = defaultdict(float)
        spellings: dict[Terms, Counter[str]] = defaultdict(Counter)
        for phrases in self._phrases[first : last + 1]:
            for rank, (terms, text) in enumerate(phrases):
                if counts[terms]:
                    strength[terms] += 3 / (3 + rank)
                    spellings[terms][text] += 1

        def weight(terms: Terms) -> float:
            own_share = counts[terms] / self._everywhere[terms]
            return float((strength[terms] * counts[terms] * own_share) ** 0.5 * min(len(terms), 2))

        chosen, used = list[str](), set[str]()
        for terms in sorted(strength, key=weight, reverse=True):
            if len(chosen) < most and used.isdisjoint(terms):
                chosen.append(spellings[terms].most_common(1)[0][0])
                used.update(terms)
        return chosen

    def _count(self, lines: Sequence[Line]) -> Counter[Terms]:
        runs = (
            tuple(line.terms[at:stop])
            for line in lines
            for at, term in enumerate(line.terms)
            if term in self._openers
            for stop in range(at + 1, min(at + _LONGEST_PHRASE, len(line.terms)) + 1)
        )
        return Counter(run for run in runs if run in self._known)


def title_of(phrases: Sequence[str]) -> str:
    return ", ".join(phrases[:_TITLE_PHRASES])


def _phrases_of(interval: Interval) -> list[tuple[Terms, str]]:
    """An interval's phrases and then its keywords, each with its terms."""
    language = language_in(interval)
    texts = [phrase.text for phrase in interval.phrases] + [keyword.word for keyword in interval.keywords]
    found = ((tuple(token.term for token in language.tokenise([text]) if token.is_content), text) for text in texts)
    return [(terms, text) for terms, text in dict.fromkeys(found) if terms]
