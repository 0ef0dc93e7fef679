"""Speech that changes its language from one utterance to the next."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import not_

from minutewise.language.detect import language_of
from minutewise.language.model import Language
from minutewise.language.spelling import ADDRESS

# Thai, kana, Han and Hangul. One sentence in these outweighs much English, so they are judged apart.
_ASIAN = "[ก-๛ぁ-ヿ一-鿿가-힣ｦ-ﾝ]"
# Names in Latin letters are common in these languages, so an utterance needs only one character to so many letters.
_LETTERS_FOR_A_CHARACTER = 6
FEWEST_WORDS = 6
# Function words are about half of speech. An utterance with less than this share may be in another language.
_FUNCTION_SHARE = 0.25


def main_language(texts: Sequence[str]) -> Language:
    """The language of most of the text."""
    text = " ".join(texts)
    if text.isascii() or not re.search(_ASIAN, text):
        return language_of(text)
    sizes: Counter[Language] = Counter()
    for text, language in zip(texts, _by_script(texts), strict=True):
        sizes[language] += len(text.encode(errors="replace"))
    return sizes.most_common(1)[0][0]


def languages_of(texts: Sequence[str], main: Language) -> list[Language]:
    """Each text's language: the main one, unless its script or its function words show another."""
    text = "".join(texts)
    languages = [main] * len(texts) if text.isascii() or not re.search(_ASIAN, text) else _by_script(texts)
    return [_by_function_words(text, language) for text, language in zip(texts, languages, strict=True)]


def lacks_function_words(words: int, content_words: int) -> bool:
    """Whether an utterance has too few for the language that it was read in."""
    return words >= FEWEST_WORDS and words - content_words < _FUNCTION_SHARE * words


def _by_script(texts: Sequence[str]) -> list[Language]:
    texts = [re.sub(ADDRESS, "", text) for text in texts]
    are_asian = list(map(_is_asian, texts))
    asian = language_of(" ".join(compress(texts, are_asian)))
    other = language_of(re.sub(_ASIAN, "", " ".join(compress(texts, map(not_, are_asian)))))
    return [asian if is_asian else other for is_asian in are_asian]


def _is_asian(text: str) -> bool:
    """Hiragana are the grammar of Japanese, so any at all settle it."""
    rest, count = re.subn(_ASIAN, "", text)
    return _LETTERS_FOR_A_CHARACTER * count > sum(map(str.isalpha, rest)) or bool(re.search("[ぁ-ゖ]", text))


def _by_function_words(text: str, assumed: Language) -> Language:
    words, content_words = _counts(text, assumed)
    if not lacks_function_words(words, content_words):
        return assumed
    own = language_of(text)
    # A list of nouns has no function words in any language, and stays as it is.
    return own if own.name != "unknown" and not lacks_function_words(*_counts(text, own)) else assumed


def _counts(text: str, language: Language) -> tuple[int, int]:
    tokens = language.tokenise([text])
    return sum(token.kind != "punctuation" for token in tokens), sum(token.is_content for token in tokens)
