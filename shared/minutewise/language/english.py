"""English as it is spoken in meetings and written down by recognisers."""

import re
import unicodedata

from minutewise.language.english_words import FILLERS, NUMBERS, STOP_WORDS, WORDING_OF
from minutewise.language.model import Kind, WordClass
from minutewise.language.snowball import Snowball
from minutewise.language.spelling import folded
from minutewise.language.tagger import english_class

_CLITIC = re.compile(r"(?i)\.?(?:['’ʼ](?:s|d|m|ll|re|ve))+$")
_ACCENT = re.compile("[\u0300-\u036f]")
_THRICE = re.compile(r"(.)\1\1")
_DRAWN_OUT = re.compile(r"(.)\1+")
_LETTER = r"[A-Za-z](?![\w'’&+#-]|\. [A-Za-z]\.)"
_LETTERS_APART = re.compile(rf" [A-Za-z][. ](?:(?<=\.)(?: [A-Za-z]\.)+|(?<= ){_LETTER}(?: {_LETTER})*)")
_ALSO_PRONOUNS = ("IT", "US", "WHO")
_SHOUTED_PRONOUN = re.compile(rf"\b(?:{'|'.join(_ALSO_PRONOUNS)})\b")


class English(Snowball):
    def speech(self, text: str) -> str:
        text = _LETTERS_APART.sub(_joined, " " + super().speech(text))[1:]
        for pronoun in _ALSO_PRONOUNS:
            # One letter is found many times quicker than two.
            if pronoun[-1] in text and pronoun in text:
                return _SHOUTED_PRONOUN.sub(_lowered_among_capitals, text)
        return text

    def _bare(self, word: str) -> str:
        return _CLITIC.sub("", word)

    def _term(self, text: str, plain: str) -> str:
        if not plain.isascii():
            plain = _ACCENT.sub("", unicodedata.normalize("NFD", plain))
        is_plural_acronym = len(text) > 2 and text[-1] == "s" and text[:-1].isupper()
        return super()._term(text, plain[:-1] if is_plural_acronym else plain)

    def _kind(self, written: str, text: str, plain: str) -> Kind:
        kind = super()._kind(written, text, plain)
        if kind != "stop":
            return kind
        if text in _ALSO_PRONOUNS and "'" not in folded(written):
            return "content"
        return "number" if NUMBERS.issuperset(plain.split("-")) else "filler" if plain in FILLERS else "stop"

    def _is_hesitation(self, plain: str) -> bool:
        """A stop word drawn out: "ummm", "sooo"."""
        return bool(_THRICE.search(plain)) and _DRAWN_OUT.sub(r"\1", plain) in self.stop_words

    def _grammar(self, plain: str, kind: Kind) -> tuple[WordClass, str]:
        return english_class(plain), WORDING_OF.get(plain, "")


def _joined(match: re.Match[str]) -> str:
    """Letters said one by one, "l. c. d." or "L C D", as a single chunk of the same length."""
    spelt, letters = match[0], match[0].lower().split()
    if spelt.endswith(".") and letters[0].endswith("."):
        return " " + spelt[1:-1].replace(" ", "_") + "_"
    # Without dots, letters may be a stammer ("s s so") or the words "a" and "I".
    is_stammer = any(map(str.__eq__, letters, letters[1:]))
    if is_stammer or (len(letters) == 2 and not {"a", "i"}.isdisjoint(letters)):
        return spelt
    article = 3 if letters[0] == "a" and len(letters) > 3 else 1
    return spelt[:article] + spelt[article:].replace(" ", ".")


def _lowered_among_capitals(match: re.Match[str]) -> str:
    """Among small letters "IT" is a department, and among capitals a pronoun."""
    before = match.string[max(0, match.start() - 12) : match.start()].rpartition("\0")[2]
    after = match.string[match.end() : match.end() + 12].partition("\0")[0]
    return match[0].lower() if (before + match[0] + after).isupper() else match[0]


ENGLISH = English("english", STOP_WORDS)
