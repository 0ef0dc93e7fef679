"""The table that Amazon Transcribe's CreateVocabulary reads."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from anyascii import anyascii

from minutewise.language import language_named
from minutewise.language.numerals import spell_out
from minutewise.minutes.transcribe.character_sets import character_set
from minutewise.sounds import are_initials

_HEADER = "Phrase\tSoundsLike\tIPA\tDisplayAs\n"
# Amazon Transcribe's quotas.
_FILE_BYTES = 50_000
_ENTRY_CHARACTERS = 256

_SYMBOLS = str.maketrans({"&": " and ", "+": " plus ", "#": " sharp "})
_LANGUAGE_OF_SCRIPT = {
    "ARABIC": "arabic", "CJK": "japanese", "CYRILLIC": "russian", "DEVANAGARI": "hindi", "GREEK": "greek",
    "HANGUL": "korean", "HEBREW": "hebrew", "HIRAGANA": "japanese", "KATAKANA": "japanese", "THAI": "thai",
}  # fmt: skip


def custom_vocabulary(names: Iterable[str], language: str | None = None) -> str:
    """As many of the names as fit, in the order given, but for those that the language's characters cannot write.

    A file is for one language. If none is given, the script of most names tells it, and Latin letters mean English.

    >>> custom_vocabulary(["DynamoDB"]).splitlines()[1].split("\\t")
    ['Dynamo-D.B.', '', '', 'DynamoDB']
    """
    shown = [" ".join(unicodedata.normalize("NFKC", name).split()).lstrip("=+-@ ") for name in names]
    language = language_named(language).name if language else _language_of(shown)
    allowed = re.compile(f"[{character_set(language)}]+")
    rows: dict[str, str] = {}
    size = len(_HEADER)
    for name in shown:
        phrase = _japanese_phrase(name) if language == "japanese" else _phrase(name, language, allowed)
        row = f"{phrase}\t\t\t{_full_width(name) if language == 'japanese' else name}\n"
        if allowed.fullmatch(phrase) and phrase.lower() not in rows and len(row) <= _ENTRY_CHARACTERS:
            if (size := size + len(row.encode())) > _FILE_BYTES:
                break
            rows[phrase.lower()] = row
    return _HEADER + "".join(rows.values())


def _language_of(names: list[str]) -> str:
    scripts = (unicodedata.name(max(name), "").partition(" ")[0] for name in names if name)
    votes = Counter(_LANGUAGE_OF_SCRIPT.get(script, "english") for script in scripts)
    return max(votes, key=votes.__getitem__, default="english")


def _phrase(name: str, language: str, allowed: re.Pattern[str]) -> str:
    """The name as it is said: words joined by hyphens, and a full stop after each letter that is spelt out.

    We can say digits and symbols only in English. Elsewhere they stay, and so keep the name out of the file.
    """
    name = name.replace("’", "'")
    if language == "english":
        name = spell_out(name.translate(_SYMBOLS))
    said = "-".join(word for chunk in re.split(r"(?<!\b\w)\.|[\s\-‐–_/,()!?:]", name) for word in _words(chunk))
    return "".join(_within(allowed, character) for character in said)


def _words(chunk: str) -> list[str]:
    """The name "DynamoDB" is two words, and so is the plural "ABCs". "O'Brien" is one."""
    if re.fullmatch(r"(?:\w\.)+\w?", chunk):
        return [_spelt(chunk.replace(".", "").upper())]
    chunk = chunk.replace(".", "").strip("'")
    cases = "".join("A" if letter.isupper() else "'" if letter == "'" else "a" for letter in chunk)
    if cases.endswith("AAa") and chunk.endswith("s"):
        return [*_words(chunk[:-1]), "s"]
    words = [chunk[slice(*word.span())] for word in re.finditer("A+(?![a'])|(?:Aa*|a+)(?:'A?a*)*", cases)]
    return [_spelt(word) if _is_acronym(word) else word for word in words]


def _is_acronym(word: str) -> bool:
    return word.isupper() and are_initials(anyascii(word).lower())


def _spelt(letters: str) -> str:
    return "".join(f"{letter}." for letter in letters)


def _within(allowed: re.Pattern[str], character: str) -> str:
    """The nearest that the set has: a letter in lower case or, if it is Latin, without its accent."""
    options = [character, character.lower()]
    if unicodedata.name(character, "").startswith("LATIN"):
        options += [anyascii(character), anyascii(character).lower()]
    return next(filter(allowed.fullmatch, options), "" if character in "'.-" else character)


def _japanese_phrase(name: str) -> str:
    """The set has full-width capitals, but no space, small katakana "tsu" or mark that repeats a kanji."""
    return _full_width(re.sub("(.)々", r"\1\1", re.sub("[ ・]", "", name)).replace("ッ", "っ"))


def _full_width(name: str) -> str:
    return re.sub("[A-Z]", lambda letter: chr(ord(letter[0]) - ord("A") + ord("Ａ")), name)
