"""The analyser's tokens, filtered so that a query and a transcript agree however each was written.

Compounds are split ("COVID-19" is "covid 19"), numbers are in digits, signs are words, and hesitations are left out.
"""

import functools
import re
import unicodedata
from itertools import takewhile

from minutewise.language import LANGUAGES, Language, Located, Token, language_named
from minutewise.language.english import ENGLISH
from minutewise.language.numerals import NUMBER_OPENERS, read_number

# Each of these characters is a word: Chinese and Thai have no tokeniser, Korean glues its particles on, and where a
# Japanese compound ends is a matter of taste.
_UNSPACED = "\u0e00-\u0eff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(
    rf"[{_UNSPACED}&]|[0-9]{{1,3}}(?:,[0-9]{{3}})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?"
    rf"|(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f\u0591-\u05c2\u064b-\u065f\u0900-\u0dff]|['’](?=t\b))+(?:\+\+|#)?|\d+"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_HESITATION = re.compile("u+[hm]+|e+r+m*|h?m+")
_CLITIC = re.compile(r"['’](ll|ve|re|m)\Z", re.IGNORECASE)
_WORD_OF = {
    "&": "and", "%": "percent", "$": "dollar", "€": "euro", "£": "pound", "¥": "yen",
    "ll": "will", "ve": "have", "re": "are", "m": "am",
}  # fmt: skip
_SIGN = re.compile("[%$€£¥]")
_SIGN_AFTER = re.compile(" ?[%$€£¥](?![0-9])")
_SCALE_OF = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_BARE_POINT = re.compile(r"(?<=\.)(?<!\S\.)[0-9]+(?![.,]?[0-9])")
_LONGEST_NUMBER = 20


def analyser_of(language: str) -> Language:
    """A language that could not be told is read as English."""
    return language_named(language) if language in LANGUAGES else ENGLISH


def analyse(text: str, language: Language) -> list[Located]:
    """The tokens that search indexes and matches. Their `text` and `term` have no capitals or accents."""
    tokens: list[Located] = []
    for token, start, end in language.locate(text, split_hyphens=True):
        pieces, is_as_written = _pieces(token, language), end - start == len(token.text)
        if len(pieces) > 1 and language.name != "japanese" and text.startswith(token.text, start):
            tokens += [(piece, start + first, start + last) for piece, first, last in pieces]
        else:
            for piece, _, _ in pieces:
                tokens.append((piece, start, end))
        if not is_as_written and (clitic := _CLITIC.search(text, start, end)):
            tokens.append((_token(_WORD_OF[clitic[1].lower()], ENGLISH), *clitic.span()))
    return _with_numbers(tokens, text)


def is_written_as_name(text: str, start: int, end: int) -> bool:
    """Whether a word has a capital that its place does not explain, as in "ask Will" and "the IT budget"."""
    if end - start < 2 or not text[start].isupper() or text[start + 1] in "'’":
        return False
    if text[start:end].isupper():
        return not text[max(0, start - 20) : start + 20].isupper()
    return start > 1 and text[start - 1] == " " and text[start - 2].islower()


@functools.lru_cache(100_000)
def _pieces(token: Token, language: Language) -> tuple[Located, ...]:
    if _HESITATION.fullmatch(token.text.lower()) and not token.text.isupper() and language is ENGLISH:
        return ()
    if token.reading and not _plain(token.text).isascii():
        # Japanese is inflected at the end of a word, so the dictionary form is what gets split.
        return tuple((Token(piece, piece, token.kind), 0, 0) for piece in _PIECE.findall(_plain(token.term)))
    language = ENGLISH if token.reading else language
    text = token.text if len(wide := unicodedata.normalize("NFKC", token.text)) != len(token.text) else wide
    return tuple((_token(piece[0], language), *piece.span()) for piece in _PIECE.finditer(text))


@functools.lru_cache(100_000)
def _token(written: str, language: Language) -> Token:
    if written[0].isdigit():
        return Token(digits := written.replace(",", ""), digits, "number")
    word = _WORD_OF[written] if written == "&" else written
    # Case is left out, so that "IT" and "it" are one token.
    found = language.tokenise([word.lower()])[0]
    return Token(plain := _plain(word), _plain(found.term) or plain, found.kind)


def _plain(word: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[\s'’\0\"]", "", bare))


def _with_numbers(tokens: list[Located], text: str) -> list[Located]:
    """Each number as one token in digits, followed by the word for its sign: "$2.5 million" is "2500000 dollar"."""
    joined: list[Located] = []
    done = 0
    openers = [n for n, (token, _, _) in enumerate(tokens) if token.kind == "number" or token.text in NUMBER_OPENERS]
    for at in openers:
        digits, length = read_number(_number_words(tokens, at, text)) if at >= done else ("", 0)
        if length:
            start, end = tokens[at][1], tokens[at + length - 1][2]
            words = [digits]
            if sign := _SIGN.match(text, start - 1, start) or _SIGN_AFTER.match(text, end):
                words, start, end = [digits, _WORD_OF[sign[0][-1]]], min(start, sign.start()), max(end, sign.end())
            joined += [*tokens[done:at], *((_token(word, ENGLISH), start, end) for word in words)]
            done = at + length
    return joined + tokens[done:]


def _number_words(tokens: list[Located], at: int, text: str) -> list[str]:
    """The words from a place up to the next punctuation, for `read_number`."""
    places = range(at + 1, min(len(tokens), at + _LONGEST_NUMBER))
    run = takewhile(lambda n: not text[tokens[n - 1][2] : tokens[n][1]].strip(" -\n"), places)
    words, (_, start, end) = [tokens[n][0].text for n in (at, *run)], tokens[at]
    if _BARE_POINT.match(text, start):
        words[0] = f"0.{words[0]}"
    # "$5m" is five million, but "5m" may be metres and "4K" a screen.
    is_amount = _SIGN.match(text, start - 1, start) or text.startswith(("k", "bn"), end)
    if words[1:] and is_amount and tokens[at + 1][1] == end:
        words[1] = _SCALE_OF.get(words[1], words[1])
    return words
