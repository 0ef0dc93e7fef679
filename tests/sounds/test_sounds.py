import random

import numpy as np
import pytest

from minutewise.sounds import blur, consonants_of, english_sound, japanese_sound, phonetic_key
from minutewise.sounds.alignment import align
from minutewise.sounds.mishearing import phrase_of, probabilities
from minutewise.sounds.model import fitted
from minutewise.sounds.phonemes import PHONEMES


@pytest.mark.parametrize(
    ("word", "spoken"),
    [
        ("weather", "whether"),
        ("q3", "queue three"),
        ("rfid", "are f eye dee"),
        ("l.c.d.", "el see dee"),
        ("19", "nineteen"),
        ("café", "cafe"),
        ("snorkfish", "snork fish"),
    ],
)
def test_words_sound_as_they_are_said(word, spoken):
    assert english_sound(word) == "".join(map(english_sound, spoken.split()))


def test_blurring_hides_voicing_but_not_place():
    assert blur(english_sound("pat")) == blur(english_sound("bad")) != blur(english_sound("cat"))


@pytest.mark.parametrize(
    ("kana", "romaji"), [("センサー", "sensa"), ("せんさ", "sensa"), ("ｷｮｳ", "kyou"), ("キッテ", "kiqte")]
)
def test_kana_become_roman_letters(kana, romaji):
    assert japanese_sound(kana) == romaji


@pytest.mark.parametrize(("word", "other"), [("filip", "phillip"), ("nome", "gnome"), ("kris", "chris")])
def test_spellings_of_one_sound_share_a_key(word, other):
    assert phonetic_key(english_sound(word)) == phonetic_key(english_sound(other))


def test_the_consonants_of_a_key_outlast_a_change_of_vowel():
    assert phonetic_key(english_sound("gardelia")) != phonetic_key(english_sound("gordalia"))
    assert consonants_of(phonetic_key(english_sound("gardelia"))) == consonants_of(
        phonetic_key(english_sound("gordalia"))
    )


def test_aligning_in_a_batch_equals_the_textbook_recurrence():
    def best(said, heard):
        if not said + heard:
            return 0
        steps = [(a, b) for a in {"", said[:1]} for b in {"", heard[:1]} if a + b]
        return max(
            confusions[PHONEMES.index(a or "-"), PHONEMES.index(b or "-")] + best(said[len(a) :], heard[len(b) :])
            for a, b in steps
        )

    confusions, rng = fitted().confusions, random.Random(0)
    said, heard = (["".join(rng.choices(PHONEMES[1:], k=rng.randrange(5))) for _ in range(60)] for _ in range(2))
    assert np.allclose(align(said, heard, confusions), [*map(best, said, heard)], atol=1e-4)


def probability(name, heard):
    return probabilities(phrase_of(tuple(name.split())), [phrase_of(tuple(heard.split()))])[0]


@pytest.mark.parametrize(
    ("name", "heard"), [("gardelia", "guardelia"), ("postgres", "post grass"), ("kubernetes", "kuberentes")]
)
def test_mishearings_and_typos_are_likely(name, heard):
    assert probability(name, heard) > 0


@pytest.mark.parametrize(
    ("name", "heard"), [("contact", "contract"), ("s3", "s4"), ("c++", "c"), ("postgres", "lunch")]
)
def test_other_words_are_not(name, heard):
    assert probability(name, heard) == 0
