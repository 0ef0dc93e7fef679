"""A line made into whole sentences, with the words that its speaker said just before and after it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from minutewise.catchup.lines import Line
from minutewise.keywords.captions import runs_on
from minutewise.transcripts import Utterance
from minutewise.transcripts.text import SENTENCE_ENDS

_MOST_WORDS = 70
_PAUSE_SECONDS = 3
# Others may put in so many lines, such as "mm-hmm", while the sentence goes on.
_INTERJECTIONS = 4
# Not the full stop of an initial, as in "t. v.".
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!…])(?<!\b\w\.)\s+|(?<=[。？！])(?=.)")
_OPEN_CLASSES = ("determiner", "preposition", "auxiliary")
_OPEN_WORDS = ("and", "or", "but", "to", "i", "we", "they")


class Sentences:
    """The lines of a meeting, each of which can be completed."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._index = {id(line): index for index, line in enumerate(lines)}
        ended = sum(line.utterance.text.rstrip().endswith(SENTENCE_ENDS) for line in lines if line.words > 3)
        self._is_punctuated = 5 * ended > sum(line.words > 3 for line in lines)

    def around(self, line: Line) -> tuple[Utterance, bool]:
        """The line with the rest of its first and last sentences, and whether the last one comes to an end."""
        quote, words, join = line.utterance, line.words, line.language.phrase
        for step in (1, -1):
            at = self._index[id(line)]
            while (other := self._neighbour(at, step)) is not None and words < _MOST_WORDS:
                added = self._lines[other].utterance
                parts = _BETWEEN_SENTENCES.split(added.text.strip())
                if step > 0:
                    quote = replace(quote, end=max(quote.end, added.end), text=join([quote.text, parts[0]]))
                else:
                    quote = replace(quote, start=added.start, text=join([parts[-1], quote.text]))
                at, words = other, words + self._lines[other].words
                if len(parts) > 1:
                    break
        return quote, not self._breaks_off(replace(line, utterance=quote))

    def _neighbour(self, at: int, step: int) -> int | None:
        """The speaker's next or previous line, if one sentence runs through both."""
        for other in range(at + step, at + step * (_INTERJECTIONS + 2), step):
            if (
                0 <= other < len(self._lines)
                and self._lines[other].utterance.speaker == self._lines[at].utterance.speaker
            ):
                first, second = (self._lines[index] for index in sorted((at, other)))
                is_one = runs_on(first.utterance, second.utterance, _PAUSE_SECONDS) and self._breaks_off(first)
                return other if is_one else None
        return None

    def _breaks_off(self, line: Line) -> bool:
        """Where a recogniser writes no full stops, only a last word such as "the" shows that more must follow."""
        text = line.utterance.text.rstrip()
        if self._is_punctuated or text.endswith(SENTENCE_ENDS):
            return not text.endswith(SENTENCE_ENDS)
        words = [token for token in line.language.tokenise([text]) if token.kind not in ("filler", "punctuation")]
        return not words or words[-1].word_class in _OPEN_CLASSES or words[-1].term in _OPEN_WORDS
