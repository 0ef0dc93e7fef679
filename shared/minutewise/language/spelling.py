"""Where a word begins and ends in a script with spaces, and the spelling that its variants share."""

import re
import unicodedata

LONGEST_WORD = 64

# `\w` leaves out combining marks: accents typed apart, and the vowel signs of Hebrew, Arabic, Indic and Thai.
_LETTER = (
    r"[\w\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0966-\u0e3a\u0e47-\u0e4e\xad\u200c\u200d]"
)
_JOINT = r"""
    \.?['’ʼ] | [&‐‑·@-]                  # don't, R&D, GPT-4, ana@example.com
    | \.(?!(?<=[a-zß-ÿ]{2}\.)[A-ZÀ-Þ])   # Node.js and 3.5, but not the lost space of "done.Next"
    | (?<=\d)[,:](?=\d)                  # 1,000 and 10:30
    | (?<=[A-Z\d])(?<![A-Z]{4})/(?=[A-Z\d]{1,3}\b)    # CI/CD, but not "and/or"
    | (?<=\b[a-z])/(?=[a-z]\b)           # a/b
"""
_WORD = rf"(?:(?<![\w.])\.(?=NET\b))? {_LETTER}+ (?:(?:{_JOINT}){_LETTER}+)* (?:(?:\+\+|\#)(?!\w))?"
# A URL, with or without its scheme, or base64. Each is one word, so that none of its parts becomes a keyword.
ADDRESS = (
    r"(?:[A-Za-z][A-Za-z\d]{1,9}://|(?i:www)\.|data:[a-z]{1,20}/|(?:[a-z\d-]{1,40}\.){1,4}(?!js/)[a-z]{2,6}/)"
    r"[^\s\u3000-\uffff]+"
    r"|(?=[A-Za-z\d+/]{40})(?=[A-Za-z\d+/]{0,60}?[A-Za-z\d+]{16})[A-Za-z\d+/=]+"
)
PIECE = re.compile(rf"(?P<word> {ADDRESS} | {_WORD} ) | (?P<full_stop> [.?!…。？！؟।]+ ) | [^\w\s'’ʼ]", re.VERBOSE)
NUMBER = re.compile(r"\d[\d.,:/-]*(?:(?i:st|nd|rd|th|s|[ap]\.?m)|[km]|bn)?")
# An address, a random code, or a clause in a script without spaces: Thai, Lao, Burmese, Khmer, kana or Han.
NO_KEYWORD = re.compile(
    rf"^(?:{ADDRESS})|@|^(?=.{{0,40}}\d)(?:.{{0,12}}?[a-z][A-Z]){{3}}"
    r"|[^\0-\u0dff\u10a0-\u177f\u1e00-\u1fff\uac00-\ud7af\uff00-\uff5e]{7}"
)

_SPELT = re.compile(r"(?:^|(?<=-))(?:[^\W\d_][._]+)+[^\W\d_](?:[._]+|$)")
_PLAIN = str.maketrans("’ʼ‐‑", "''--", "\u00ad")


def written_form(word: str) -> str:
    """The word as a keyword shows it: as it came, but with spelt acronyms such as `T_V_` closed up."""
    if "_" in word or "." in word:
        word = _SPELT.sub(_closed_up, word, count=1).strip("_")
    return word if word.isascii() else unicodedata.normalize("NFC", word)


def _closed_up(spelt: re.Match[str]) -> str:
    letters = "".join(filter(str.isalpha, spelt[0])).upper()
    return letters[:-1] + "s" if len(letters) > 2 and spelt[0].endswith("_s") else letters


def folded(word: str) -> str:
    """The word in lower case, with one kind of apostrophe and hyphen and no full-width letters."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).replace("İ", "i").lower()
