import pytest
from nltk.stem.snowball import EnglishStemmer

from minutewise.language.english import ENGLISH


def candidates(text):
    return [word.text for word in ENGLISH.tokenise([text]) if word.is_candidate]


@pytest.mark.parametrize("term", ["Kubernetes", "S3", "GPT-4", "C++", "C#", "R&D", "café", "Node.js", "CI/CD", "IT"])
def test_names_and_terms_survive_as_written(term):
    assert candidates(f'We use "{term}", and then ({term}).') == [term, term]


@pytest.mark.parametrize("spelt", ["L_C_D_", "l. c. d.", "L.C.D.", "L C D", "l c d", "LCDs", "L_C_D_s", "LCD's"])
def test_an_acronym_is_one_term_however_it_is_spelt(spelt):
    assert [token.term for token, _, _ in ENGLISH.locate(f"with a {spelt} in it") if token.is_content] == ["lcd"]


@pytest.mark.parametrize(
    "noise",
    [
        "[inaudible 00:12] {vocalsound} @reject@ <unk> (laughs) %HESITATION *cough*",
        "Um, uh-huh, ummmm, sooo, o. k.",
        "I I I think we’ll s s see, e.g. at 10:30",
        "twenty-five, 3.5, 40%",
        "https://example.com/page ana@example.com",
        "I THINK IT IS FOR US",
    ],
)
def test_markers_fillers_numbers_and_addresses_are_no_candidates(noise):
    assert candidates(noise) == []


def test_tokens_have_offsets_terms_and_kinds():
    text = "Um, [noise] the 2 t. v. batteries"
    tokens = ENGLISH.locate(text)
    assert [(text[start:end], token.term, token.kind) for token, start, end in tokens] == [
        ("Um", "um", "filler"),
        ("the", "the", "stop"),
        ("2", "2", "number"),
        ("t. v.", "tv", "content"),
        ("batteries", "batteri", "content"),
    ]
    assert [word.term for word in ENGLISH.tokenise([text]) if word.term] == [token.term for token, _, _ in tokens]


def test_a_marker_does_not_reach_into_the_next_utterance():
    assert [w.text for w in ENGLISH.tokenise(["a [valve", "sensor] too"]) if w.is_candidate] == ["valve", "sensor"]


def test_variants_share_a_term():
    assert {ENGLISH.stem(word) for word in ("café", "cafe\u0301", "CAFES", "ｃａｆｅ", "cafe’s")} == {"cafe"}
    assert ENGLISH.stem("e-mail") == ENGLISH.stem("emails")


def test_stems_are_those_of_nltk_but_for_the_newer_rules_of_snowball():
    words = [
        "batteries",
        "designing",
        "controlled",
        "recognition",
        "generously",
        "meetings",
        "happiness",
        "relational",
        "dying",
        "skies",
    ]
    assert list(map(ENGLISH.stem, words)) == list(map(EnglishStemmer().stem, words))
    assert EnglishStemmer().stem("university") == EnglishStemmer().stem("universe")
    assert ENGLISH.stem("university") != ENGLISH.stem("universe")


def test_hyphens_can_be_split_but_not_those_of_a_name_with_digits():
    text = "long-term R&D\ton COVID-19"
    assert [token.text for token, _, _ in ENGLISH.locate(text)] == ["long-term", "R&D", "on", "COVID-19"]
    split = ENGLISH.locate(text, split_hyphens=True)
    assert [text[start:end] for _, start, end in split] == ["long", "term", "R&D", "on", "COVID-19"]
