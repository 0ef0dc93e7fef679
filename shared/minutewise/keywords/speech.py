"""An interval's utterances, cleaned (section 2.1 of the paper)."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from minutewise.keywords.captions import continuations
from minutewise.keywords.settings import Settings
from minutewise.keywords.word_lists import with_stop_words, word_lists
from minutewise.language import Language, Token, language_named
from minutewise.language.mixed import FEWEST_WORDS, lacks_function_words, languages_of, main_language
from minutewise.language.model import COMMA, END
from minutewise.transcripts import Utterance

_LABEL = re.compile(r"[\s>-]*((?:[^\W\d][\w.'’-]*[ \u3000]){0,2}[\w.'’-]+) ?(?::(?!\S)|：)")
_ANONYMOUS = re.compile(r"(?i)(?:speaker|spk|participant|話者)[ _]?\w{1,3}")

# The index of the utterance in which a sentence starts, its length in tokens, the positions of its end and of its
# candidates, and the wordings of its function words. Long turns are split at full stops, and captions are joined.
Sentence = tuple[int, int, int, list[int], list[str]]


@dataclass(slots=True)
class Speech:
    """A position is an index into `tokens`, which holds stop words and punctuation too."""

    utterances: Sequence[Utterance]
    language: Language
    tokens: list[Token]
    ends: list[int]  # the position of the END after each utterance
    sentences: list[Sentence]  # those that hold a candidate
    terms: list[str]  # the candidates' terms: the cleaned text
    mentions: dict[str, list[int]]  # each term's positions, in the order of first mention
    is_dense: bool  # whether some sentence is short of function words, as it is when read in the wrong language

    def utterance_at(self, position: int) -> Utterance:
        return self.utterances[bisect(self.ends, position)]

    def spelling(self, positions: list[int]) -> str:
        """How the word at these positions was most often spoken."""
        first = self.tokens[positions[0]].text
        if len(positions) > 1:
            for position in positions:
                if self.tokens[position].text != first:
                    return commonest([token.text for token in map(self.tokens.__getitem__, positions)])
        return first


def clean(utterances: Sequence[Utterance], settings: Settings) -> Speech:
    text = " ".join(texts := [utterance.text for utterance in utterances])
    if ":" in text or "：" in text:
        texts = _without_labels(utterances)
    language = language_named(settings.language) if settings.language else main_language(texts)
    if settings.stop_words is not None:
        language = with_stop_words(language, frozenset(settings.stop_words))
    speech = _indexed(utterances, language, _tokenise(texts, language, settings))
    if settings.language or settings.stop_words is not None or (text.isascii() and not speech.is_dense):
        return speech
    languages = languages_of(texts, language)
    if set(languages) <= {language}:
        return speech
    tokens = [token for text, own in zip(texts, languages, strict=True) for token in _tokenise([text], own, settings)]
    return _indexed(utterances, language, tokens)


def _tokenise(texts: Sequence[str], language: Language, settings: Settings) -> list[Token]:
    tokens = language.tokenise(texts)
    if settings.ignore or settings.glossary:
        return word_lists(language, frozenset(settings.ignore), frozenset(settings.glossary)).apply(tokens)
    return tokens


def _indexed(utterances: Sequence[Utterance], language: Language, tokens: list[Token]) -> Speech:
    ends: list[int] = []
    mentions: dict[str, list[int]] = {}
    wordings: list[str] = []
    sentences, terms, candidates, continued = [], [], [], continuations(utterances)
    index, start, is_dense = 0, 0, False
    for position, token in enumerate(tokens):
        if token.is_candidate:
            candidates.append(position)
            terms.append(term := token.term)
            if term in mentions:
                mentions[term].append(position)
            else:
                mentions[term] = [position]
        elif token.wording:
            wordings.append(token.wording)
        elif token.ends_sentence:
            if token is END:
                ends.append(position)
                if len(ends) in continued:
                    start += 1  # the break between two captions adds nothing to the sentence's length
                    continue
            if candidates:
                length = position - start
                sentences.append((index, length, position, candidates, wordings))
                if len(candidates) >= FEWEST_WORDS - 1 and 2 * len(candidates) > length:
                    words = length - tokens[start:position].count(COMMA)
                    is_dense |= lacks_function_words(words, len(candidates))
                candidates, wordings = [], []
            elif wordings:
                wordings.clear()
            index, start = len(ends), position + 1
    return Speech(utterances, language, tokens, ends, sentences, terms, mentions, is_dense)


def commonest(spellings: list[str]) -> str:
    """The most frequent spelling. Of equals it is the one in lower case, since a capital may only open a sentence."""
    if spellings.count(spellings[0]) * 2 > len(spellings):
        return spellings[0]
    return min(set(spellings), key=lambda text: (-spellings.count(text), not text.islower(), len(text), text))


def _without_labels(utterances: Sequence[Utterance]) -> list[str]:
    """The texts without a speaker's name at their start, where the caller has left one in."""
    texts = [utterance.text for utterance in utterances]
    labels = {n: label for n, text in enumerate(texts) if (label := _LABEL.match(text, 0, 80))}
    for n, label in labels.items():
        name, speaker, speech = label[1], utterances[n].speaker, texts[n][label.end() :]
        # Among utterances with no label, "Kubernetes: we run it" is one sentence.
        runs_on = 2 * len(labels) < len(texts) and speech.lstrip()[:1].islower()
        is_name = (name.istitle() or name.isupper() or "：" in label[0]) and not runs_on
        if name == speaker or _ANONYMOUS.fullmatch(name) or (is_name and speaker is None):
            texts[n] = speech
    return texts
