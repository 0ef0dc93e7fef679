import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise import InputError
from minutewise.minutes import custom_vocabulary


def phrases(names, language=None):
    return [row.split("\t")[0] for row in custom_vocabulary(names, language).splitlines()[1:]]


@pytest.mark.parametrize(
    ("name", "language", "phrase"),
    [
        ("Los Angeles", None, "Los-Angeles"),
        ("DynamoDB", None, "Dynamo-D.B."),
        ("ABCs", None, "A.B.C.-s"),
        ("VX02Q", None, "V.X.-zero-two-Q."),
        ("COVID-19", None, "COVID-nineteen"),
        ("R&D", None, "R.-and-D."),
        ("l.c.d.", None, "L.C.D."),
        ("John F. Kennedy", None, "John-F.-Kennedy"),
        ("Node.js", None, "Node-js"),
        ("O'Brien", None, "O'Brien"),
        ("O’Brien", "da", "OBrien"),
        ("Élodie", None, "Elodie"),
        ("Élodie", "fr", "Élodie"),
        ("Søren", None, "Soren"),
        ("Søren", "da", "Søren"),
        ("Straße", None, "Strasse"),
        ("Straße", "de", "Straße"),
        ("Łódź", "pl", "łódź"),
        ("Нижний Новгород", None, "нижний-новгород"),
        ("近接センサー", None, "近接センサー"),
        ("佐々木", None, "佐佐木"),
    ],
)
def test_a_phrase_follows_transcribes_rules(name, language, phrase):
    table = custom_vocabulary([name, name, "?"], language)
    assert table == f"Phrase\tSoundsLike\tIPA\tDisplayAs\n{phrase}\t\t\t{name}\n"


def test_a_file_holds_one_languages_script():
    names = ["Gardelia", "近接センサー", "Москва", "LCD", "Q3"]
    assert phrases(names) == ["Gardelia", "L.C.D.", "Q.-three"]
    assert phrases(names, "ja") == ["近接センサー", "ＬＣＤ"]
    assert phrases(names, "ru") == ["москва"]
    assert phrases(names, "de") == ["Gardelia", "L.C.D."]


def test_a_language_without_a_character_set_is_refused():
    with pytest.raises(InputError, match="Irish"):
        custom_vocabulary(["Siobhán"], "ga")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aBC .-'’&4øß語\t", max_size=8) | st.text(max_size=8), max_size=5))
def test_any_names_give_english_phrases_that_transcribe_takes(names):
    for phrase in phrases(names, "en"):
        assert re.fullmatch(r"[A-Za-z][A-Za-z'.-]*", phrase)
        assert not re.search(r"--|\.\.|''|-\.|-$", phrase)


def test_the_file_fits_transcribes_quotas_and_stays_text():
    table = custom_vocabulary(["=tab\there", "x" * 300, *(f"Widget {n}" for n in range(5000))])
    assert 49_000 < len(table.encode()) <= 50_000
    assert table.splitlines()[1:3] == ["tab-here\t\t\ttab here", "Widget-zero\t\t\tWidget 0"]
