import pytest

from minutewise.language.numerals import read_number


@pytest.mark.parametrize(
    ("said", "digits", "words"),
    [
        ("twenty five euros", "25", 2),
        ("two five", "2", 1),
        ("point two five", "0.25", 3),
        ("point taken", "", 0),
        ("hundred and ten", "110", 3),
        ("two hundred and the rest", "200", 2),
        ("two hundred three hundred", "200", 2),
        ("three hundred twenty thousand five hundred six", "320506", 7),
        ("one million two million", "1000000", 2),
        ("nineteen oh five", "1905", 3),
        ("twenty thirty thousand", "20", 1),
        ("1.5 billion", "1500000000", 2),
        ("zero", "0", 1),
    ],
)
def test_the_number_at_the_start_is_read(said, digits, words):
    number, length = read_number(said.split())
    assert (number if length else "", length) == (digits, words)
