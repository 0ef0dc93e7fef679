import pytest

from minutewise.language.nouns import english_part, noun_phrases
from minutewise.language.numerals import spell_out
from minutewise.language.rarity import UNKNOWN, rarity, surprisals


@pytest.mark.parametrize(
    ("digits", "words"),
    [("40", "forty"), ("737", "seven thirty seven"), ("2000", "two thousand"), ("007", "zero zero seven")],
)
def test_numbers_are_spelt_as_in_names(digits, words):
    assert spell_out(digits).split() == words.split()


def test_rarity_orders_words_and_sequences():
    assert rarity("the") < rarity("phone") < rarity("smut") < rarity("reproxalap") == UNKNOWN
    likely, unlikely = surprisals([("phone", "smart", "the"), ("phone", "at", "smut")])
    assert likely < unlikely


def test_noun_phrases_take_one_adjective_and_every_noun():
    words = ["the", "small", "proximity", "sensor", "failed", "quickly", "in", "reproxalap"]
    assert noun_phrases([*map(english_part, words)]) == [range(1, 4), range(7, 8)]
