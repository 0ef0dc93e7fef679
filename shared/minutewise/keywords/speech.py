"""An interval's utterances, cleaned (section 2.1 of the paper)."""

import re
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from minutewise.keywords.settings import Settings
from minutewise.keywords.word_lists import with_stop_words, word_lists
from minutewise.language import Language, Token, language_named
from minutewise.language.mixed import FEWEST_WORDS, lacks_function_words, languages_of, main_language
from minutewise.language.model import END
from minutewise.transcripts import Utterance

_LABEL = re.compile(r"[\s>-]*((?:[^\W\d][\w.'’-]*[ \u3000]){0,2}[\w.'’-]+) ?(?::(?!\S)|：)")
_ANONYMOUS = re.compile(r"(?i)(?:speaker|spk|participant|話者)[ _]?\w{1,3}")


class Speech(NamedTuple):
    """A position is an index into `tokens`, which holds stop words and punctuation too."""

    utterances: Sequence[Utterance]
    language: Language
    tokens: list[Token]
    all_terms: list[str]  # the term of each token
    ends: list[int]  # the position of the END after each utterance
    stops: list[int]  # the same, and the positions of full stops
    positions: list[int]  # the positions of the candidates
    terms: list[str]  # their terms: the cleaned text
    mentions: dict[str, list[int]]  # each term's positions, in the order of first mention

    def utterance_at(self, position: int) -> Utterance:
        return self.utterances[bisect(self.ends, position)]

    def spelling(self, term: str) -> str:
        """The term as it was most often spoken."""
        positions = self.mentions[term]
        if len(positions) == 1:
            return self.tokens[positions[0]].text
        return commonest([self.tokens[position].text for position in positions])


def clean(utterances: Sequence[Utterance], settings: Settings) -> Speech:
    text = " ".join(texts := [utterance.text for utterance in utterances])
    if ":" in text or "：" in text:
        texts = _without_labels(utterances)
    language = language_named(settings.language) if settings.language else main_language(texts)
    if settings.stop_words is not None:
        language = with_stop_words(language, frozenset(settings.stop_words))
    speech = _indexed(utterances, language, _tokenise(texts, language, settings))
    if settings.language or settings.stop_words is not None or (text.isascii() and not _has_foreign_part(speech)):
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


def _has_foreign_part(speech: Speech) -> bool:
    """A quick look, which spares most speech the judging of each utterance."""
    start, positions = 0, speech.positions
    for end in speech.ends:
        if end - start >= FEWEST_WORDS:
            content = bisect(positions, end) - bisect(positions, start - 1)
            if 2 * content > end - start:
                punctuation = speech.all_terms[start:end].count("")
                if lacks_function_words(end - start - punctuation, content):
                    return True
        start = end + 1
    return False


def _indexed(utterances: Sequence[Utterance], language: Language, tokens: list[Token]) -> Speech:
    ends, stops, positions, terms = [], [], [], []
    mentions: dict[str, list[int]] = {}
    for position, word in enumerate(tokens):
        if word.is_candidate:
            positions.append(position)
            terms.append(term := word.term)
            if term in mentions:
                mentions[term].append(position)
            else:
                mentions[term] = [position]
        elif word.ends_sentence:
            stops.append(position)
            if word is END:
                ends.append(position)
    return Speech(
        utterances, language, tokens, [token.term for token in tokens], ends, stops, positions, terms, mentions
    )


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
