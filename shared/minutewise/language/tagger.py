"""A small part-of-speech tagger that finds nouns and their modifiers in speech.

A word's class comes from the lexicon, once. Where that leaves a choice, as for "control", its neighbours decide. Speech
is broken and often misheard, so a word in doubt is taken for no noun.
"""

import functools
import re
from collections.abc import Sequence
from typing import Literal

from minutewise.language.english_words import CLASS_OF_FUNCTION_WORD
from minutewise.language.lexicon import usual_tag
from minutewise.language.model import FULL_STOP, Token, WordClass

Part = Literal["noun", "adjective", "other"]

_CLASS_OF_TAG: dict[str, WordClass] = {
    "NN": "noun",
    "NNP": "noun",
    "FW": "noun",
    "NNS": "plural",
    "NNPS": "plural",
    "JJ": "adjective",
    "JJR": "adjective",
    "JJS": "adjective",
    "VB": "verb or noun",
    "VBP": "verb or noun",
    "VBZ": "verb or plural",
    "VBG": "gerund",
    "VBN": "participle",
    "VBD": "participle",
    "RB": "adverb",
    "IN": "preposition",
}
_TAG_OF_ENDING = {"ly": "RB", "ing": "VBG", "ed": "VBN", "ize": "VB", "ise": "VB", "able": "JJ", "al": "JJ", "s": "NNS"}
_ENDING = re.compile(rf"...({'|'.join(_TAG_OF_ENDING)})(?<![isu]s)$")

_DOUBLES_ITS_END = re.compile("[^aeio][aeiou][bdgklmnprtz]$")

_FINITE = ("auxiliary", "verb or plural", "participle")
_NOUNS = ("noun", "noun or verb")


def english_class(word: str) -> WordClass:
    """The class of a word in lower case."""
    if word in CLASS_OF_FUNCTION_WORD:
        return CLASS_OF_FUNCTION_WORD[word]
    tag = usual_tag(word)
    if tag is None:
        ending = None if usual_tag(word.title()) == "NNP" else _ENDING.search(word)
        tag = _TAG_OF_ENDING[ending[1]] if ending else "NN"
    word_class = _CLASS_OF_TAG.get(tag, "other")
    if word_class == "noun" and _is_also_verb(word):
        return "noun or verb"
    if word_class == "plural" and _is_also_verb(re.sub("(?<=[hsx])es$|s$", "", word)):
        return "plural or verb"
    return word_class


def _is_also_verb(word: str) -> bool:
    """The lexicon gives one tag for each word, but a verb gives itself away by its other forms."""
    stem = word.removesuffix("e")
    if usual_tag(f"{stem}ing") == "VBG" or usual_tag(f"{stem}ed") in ("VBD", "VBN"):
        return True
    # "Plan" has "planning".
    return bool(_DOUBLES_ITS_END.search(word)) and _is_also_verb(word + word[-1])


def part_at(tokens: Sequence[Token], position: int) -> Part:
    """The part that the token at this position plays in a noun phrase. The tokens close with END."""
    token = tokens[position]
    if token.word_class in {"noun", "plural", "unknown"}:
        return "noun"
    previous, following = tokens[position - 1], tokens[position + 1]
    # A capital in mid-sentence marks a name, unless the text is all capitals.
    if token.text[0].isupper() and (previous.text.islower() or (token.text.istitle() and not previous.ends_sentence)):
        return "noun"
    before = (tokens[position - 2] if previous.kind == "filler" else previous).word_class
    return _part(token.word_class, before, following.word_class, previous.is_candidate, following is FULL_STOP)


@functools.cache
def _part(word_class: WordClass, before: WordClass, after: WordClass, follows_content: bool, is_last: bool) -> Part:
    is_opened = before in ("determiner", "adjective")
    takes_object = after in ("determiner", "object")
    closes_phrase = after in ("preposition", "auxiliary") or is_last
    ends_compound = before in _NOUNS and follows_content
    is_subject = after in _FINITE and before not in ("subject", "adverb", "auxiliary")
    match word_class:
        case "adjective":
            # "The remote is lost", but not "the small thing".
            return "noun" if before == "determiner" and closes_phrase else "adjective"
        case "participle":
            return "adjective" if before == "determiner" else "other"
        case "noun or verb" if is_subject:
            is_noun = True
        case "noun or verb":
            is_noun = is_opened or not (
                takes_object or before in ("subject", "adverb", "relative", "plural", "plural or verb")
            )
        case "plural or verb":
            is_noun = is_opened or not (takes_object or before in ("subject", "adverb", "relative"))
        case "verb or noun":
            # After a singular noun, a verb would end in -s: "the software update".
            is_noun = is_opened or (closes_phrase and (ends_compound or before == "preposition" or is_subject))
        case "verb or plural":
            is_noun = is_opened
        case "gerund":
            is_gerund = is_subject or before == "determiner" or (before == "preposition" and is_last)
            is_noun = not takes_object and (is_gerund or (ends_compound and after not in ("preposition", "subject")))
        case _:
            is_noun = False
    return "noun" if is_noun else "other"
