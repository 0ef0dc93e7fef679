"""The lines that say a stretch best."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from minutewise.catchup.lines import Line
from minutewise.catchup.sentences import Sentences
from minutewise.language.english_words import WORDINGS
from minutewise.transcripts import Utterance

# Fitted by `python -m benchmarks.catchup --fit`, in the order of `features`.
WEIGHTS = (2.63, -0.48, -0.08, 0.25, 0.03, 0.21, 0.49, 0.06, 0.26, 0.27, -0.32, -0.25, -0.35, 0.13)

_CANDIDATES = 8
_TWO_QUOTES_FROM_WORDS = 120
_REPEATED_SHARE = 0.6
_WORDINGS = [re.compile(rf"\b(?:{'|'.join(sorted(words))})\b", re.IGNORECASE) for words in WORDINGS.values()]


def best_quotes(
    stretch: Sequence[Line], meeting: Counter[str], sentences: Sentences, weights: Sequence[float] = WEIGHTS
) -> list[tuple[Line, Utterance]]:
    """One line, or two for a long stretch, in time order, each with its whole sentences.

    `meeting` counts the terms of the whole meeting.
    """
    rows = features(stretch, meeting)
    scores = [sum(weight * feature for weight, feature in zip(weights, row, strict=True)) for row in rows]
    ranking = sorted(range(len(stretch)), key=lambda at: (not stretch[at].terms, -scores[at]))[:_CANDIDATES]
    completed = {at: sentences.around(stretch[at]) for at in ranking}
    first, *rest = sorted(ranking, key=lambda at: (not stretch[at].terms, not completed[at][1]))
    said, quote = set(stretch[first].terms), completed[first][0]

    def adds_something(at: int) -> bool:
        terms, (other, is_whole) = stretch[at].terms, completed[at]
        is_apart = other.speaker != quote.speaker or other.start >= quote.end or other.end <= quote.start
        return is_whole and is_apart and sum(term in said for term in terms) < _REPEATED_SHARE * len(terms)

    is_long = sum(line.words for line in stretch) >= _TWO_QUOTES_FROM_WORDS
    chosen = {first, next(filter(adds_something, rest), first) if is_long else first}
    return [(stretch[at], completed[at][0]) for at in sorted(chosen)]


def features(stretch: Sequence[Line], meeting: Counter[str]) -> Iterator[tuple[float, ...]]:
    """For each line: its length, how much of the subject it brings up, how its speaker holds the floor, its wording."""
    here = Counter(term for line in stretch for term in line.terms)
    said, talk = set[str](), Counter[str | None]()
    for line in stretch:
        talk[line.utterance.speaker] += line.words
    total = max(1, talk.total())
    for at, line in enumerate(stretch):
        terms, utterance = sorted(set(line.terms)), line.utterance
        length = math.log1p(max(0, utterance.end - utterance.start))
        yield (
            length,
            length**2,
            math.log1p(len(terms)),
            math.log1p(sum(math.log(here[term]) for term in terms if term not in said)),
            math.log1p(sum(math.log(meeting[term]) for term in terms)),
            math.log1p(sum(len(term.encode()) > 6 for term in terms)),
            talk[utterance.speaker] / total,
            sum(later.utterance.speaker == utterance.speaker for later in stretch[at + 1 : at + 5]),
            *(math.log1p(len(wording.findall(utterance.text))) for wording in _WORDINGS),
        )
        said.update(terms)
