"""Whether one text holds the speech of others, even when another recogniser heard it."""

import re
from collections.abc import Iterator, Sequence

# On AMI and ICSI, these find 97% of a recogniser's intervals in the people's transcript of the same meeting,
# and 0.1% in that of the next meeting or in its own summary.
_SHINGLE_BYTES = 12
_LEAST_SHARE = 0.1
_SAMPLE_STEP = 4
# A stock phrase can give a few by chance.
_LEAST_SHINGLES = 5


def covered(texts: Sequence[str], by: str, share: float = _LEAST_SHARE) -> list[bool]:
    """For each text, whether `by` says the same in much the same words. A larger `share` asks for more of them."""
    whole, letters = _letters(by), [_letters(text) for text in texts]
    samples = [set(_shingles(text, step=_SAMPLE_STEP)) for text in letters]
    found = set[bytes]().union(*samples).intersection(_shingles(whole, step=1))
    return [
        len(sample & found) >= max(_LEAST_SHINGLES, share * len(sample)) or text in whole
        for text, sample in zip(letters, samples, strict=True)
    ]


def _letters(text: str) -> bytes:
    return re.sub(r"[\W_]+", "", text.casefold()).encode()


def _shingles(letters: bytes, step: int) -> Iterator[bytes]:
    return (letters[at : at + _SHINGLE_BYTES] for at in range(0, len(letters) - _SHINGLE_BYTES + 1, step))
