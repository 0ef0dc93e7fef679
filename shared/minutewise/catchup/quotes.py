"""The lines that say a stretch best."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from minutewise.catchup.lines import Line

# Fitted by `python -m benchmarks.catchup --fit`, in the order of `features`.
WEIGHTS = (2.67, -0.48, -0.05, 0.25, 0.05, 0.2, 0.47, 0.06, 0.33, 0.28, -0.28, -0.25, -0.34)

_TWO_QUOTES_FROM_WORDS = 120
_REPEATED_SHARE = 0.6
# English wording that states a plan, speaks for the group, addresses someone, digresses, or leans on what came before.
_WORDINGS = [
    re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for words in (
        "should|needs?|have to|must|going to|gonna|will|we'll|want|let's",
        "we|our",
        "you|your",
        "because|cause|if",
        "it|that|this|they|them",
    )
]


def best_lines(stretch: Sequence[Line], meeting: Counter[str], weights: Sequence[float] = WEIGHTS) -> list[Line]:
    """One line, or two for a long stretch, in time order. `meeting` counts the terms of the whole meeting."""
    scores = [sum(weight * cue for weight, cue in zip(weights, row, strict=True)) for row in features(stretch, meeting)]
    first, *rest = sorted(range(len(stretch)), key=lambda at: (not stretch[at].terms, -scores[at]))
    said = set(stretch[first].terms)
    fresh = (at for at in rest if sum(t in said for t in stretch[at].terms) < _REPEATED_SHARE * len(stretch[at].terms))
    is_long = sum(line.words for line in stretch) >= _TWO_QUOTES_FROM_WORDS
    return [stretch[at] for at in sorted({first, next(fresh, first) if is_long else first})]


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
