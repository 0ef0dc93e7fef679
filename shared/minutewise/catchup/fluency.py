"""Speech as an editor would print it: without hesitations and stutters, and with acronyms closed up.

No word that could change the meaning is dropped, so "yes", "sorry" and "twenty twenty" stay.
"""

import re
from typing import NamedTuple

from minutewise.language import Language, Token
from minutewise.language.lexicon import log_frequency, usual_tag
from minutewise.language.markers import without_markers
from minutewise.language.spelling import written_form

_HESITATION = (
    r"[aäeëoöuüø]+h+m*|e+r+m*|e+u+h+|h*m+|u+m+|[эм]+"
    r"|え[ーぇえっ〜]*と?[ーぉ]*|[あそ]の[ーぉ〜]+|[あうん][ーぁぅ〜]+ん?と?"
)
_LONGEST_RESTART = 8
_NO_COMMA_AFTER = ("determiner", "preposition", "auxiliary")
_PAUSE = " ,、-–—"
# Two letters that books have less often than this, on a log scale, are no word: "th", but not "to".
_FRAGMENT_LOG_FREQUENCY = 6


class _Word(NamedTuple):
    token: Token
    written: str
    after: str  # the spaces and punctuation up to the next word


def fluent(text: str, language: Language) -> str:
    """The text, edited.

    >>> from minutewise.language import language_named
    >>> fluent("Um, we we could t th think about an l. c. d. screen.", language_named("english"))
    'We could think about an LCD screen.'
    """
    # Square brackets stay, since "[inaudible]" tells the reader that words are missing.
    text = " ".join(re.sub(r"[^\[\]]+", lambda part: without_markers(part[0]), text).split())
    located = language.locate(text)
    starts = [start for _, start, _ in located] + [len(text)]
    words = [_Word(token, text[a:b], text[b:c]) for (token, a, b), c in zip(located, starts[1:], strict=True)]
    # From the end, so that each word is judged by the fluent speech that follows it.
    kept: list[_Word] = []
    while words:
        count = _disfluent_words(words, kept, language.name == "english")
        if not count:
            kept.insert(0, words.pop())
            continue
        dropped = words[-count:]
        del words[-count:]
        opens_sentence = not words or any(mark in words[-1].after for mark in ".?!")
        if closing := dropped[-1].after.lstrip(_PAUSE):
            if words and not opens_sentence:
                words[-1] = words[-1]._replace(after=words[-1].after.rstrip(_PAUSE) + closing)
        elif words and words[-1].token.word_class in _NO_COMMA_AFTER and words[-1].after == ", ":
            words[-1] = words[-1]._replace(after=" ")
        elif kept and opens_sentence and dropped[0].written.istitle() and kept[0].written.islower():
            kept[0] = kept[0]._replace(written=kept[0].written[0].upper() + kept[0].written[1:])
    edited = text[: starts[0]] + "".join(_closed_up(word.written) + word.after for word in kept)
    return re.sub(r" (?=[,.?!](?: |$))", "", edited).rstrip(" ,")


def _disfluent_words(before: list[_Word], after: list[_Word], is_english: bool) -> int:
    """How many of the last words of `before` to drop."""
    word, previous = before[-1], before[-2].token if len(before) > 1 else None
    if "[" in word.after:
        return 0
    if word.token.kind == "filler" and re.fullmatch(_HESITATION, word.written.lower()):
        is_unit = word.written == "mm" and previous and previous.kind == "number"
        is_acronym = word.written.isupper() and any(other.written.islower() for other in (*before[-2:], *after[:1]))
        return 0 if is_unit or is_acronym else 1
    if not after or word.after.strip(_PAUSE):
        return 0
    is_clitic = previous is not None and before[-2].after.endswith(("'", "’"))
    if is_english and not is_clitic and _is_fragment(word, previous, after[0]):
        return 1
    for count in range(1, min(_LONGEST_RESTART, len(before), len(after)) + 1):
        said, again = before[-count:], after[:count]
        if all(
            a.written.lower() == b.written.lower() and a.token.kind != "number"
            for a, b in zip(said, again, strict=True)
        ):
            # One word twice may be a name or grammar: "Bora Bora", "had had", the French "nous nous".
            is_stutter = is_english and word.token.kind == "stop" and word.written != "had"
            return count if (count > 1 or is_stutter) and not any(w.after.strip(_PAUSE) for w in said) else 0
    return 0


def _is_fragment(word: _Word, previous: Token | None, following: _Word) -> bool:
    """Whether the word is the broken-off start of the next."""
    start, whole = word.written.lower(), following.written.lower()
    if not (start.isalpha() and whole.startswith(start) and whole != start):
        return False
    if word.after.startswith("-"):
        return True
    if len(start) == 1:
        is_label = previous is not None and previous.word_class in ("noun", "noun or verb")  # "plan b because"
        return start not in "ai" and not is_label and (word.written.islower() or previous is None)
    is_word = log_frequency(start) > _FRAGMENT_LOG_FREQUENCY if len(start) == 2 else usual_tag(start)
    return not (is_word or word.written.isupper())


def _closed_up(written: str) -> str:
    is_spelt = re.match(r"[^\W\d_](?:_|\.? )[^\W\d_](?![^\W_])", written)
    return written_form(re.sub(r"\.? |\.$", "_", written)) if is_spelt else written
