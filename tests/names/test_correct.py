import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise import InputError, Utterance, correct_names
from minutewise.names import Correction, apply_corrections

GLOSSARY = ["Postgres", "Gardelia", "Ann Lee", "Kubernetes", "GitLab", "GPT-4", "Slack", "Notable", "GCP", "José Núñez"]
PIECES = [
    "Guardelia",
    "post grass",
    "Anne Leigh",
    "'s",
    " ",
    " ",
    ", ",
    " = ",
    "-",
    "_",
    "&",
    "4",
    "www.",
    "l. c. d.",
    "高橋",
]
TEXTS = st.lists(st.sampled_from([*PIECES, "\0", "\ud800"]) | st.text(max_size=3), max_size=12).map("".join)


def corrected(text, glossary=GLOSSARY, speaker=None):
    return correct_names([Utterance(0, 5, speaker, text)], glossary).utterances[0].text


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("We finish the post grass migration next week.", "We finish the Postgres migration next week."),
        ("The Guardelia app is late.", "The Gardelia app is late."),
        ("Is that Guardelia's fault?", "Is that Gardelia's fault?"),
        ("I spoke to Anne Leigh, and then left.", "I spoke to Ann Lee, and then left."),
        ("we run it on cooper netties now", "we run it on Kubernetes now"),
        ("I pushed it to get lab.", "I pushed it to GitLab."),
        ("We moved to GPT four in May.", "We moved to GPT-4 in May."),
        ("Ask Jose Nunez about it.", "Ask José Núñez about it."),
    ],
)
def test_a_misheard_name_is_put_right_and_its_neighbours_stay(heard, said):
    assert corrected(heard) == said


@pytest.mark.parametrize(
    "text",
    [
        "The stack is slow, and we lack the time to make progress.",
        "We tried GPT-3, and GPT three was worse than any GPT.",
        "We sold two Gardelias, and nobody was slacking.",
        "Write to ann@guardelia.com or see guardelia.com/help.",
        "We finish the postgres migration.",
        "We go there with no table.",
        "The GDP figures are in.",
        "The garden area has a guard, and they post the graphs.",
        "The post [laughter] grass is long.",
        "",
    ],
)
def test_ordinary_words_numbers_inflections_and_addresses_stay(text):
    assert corrected(text) == text


def test_one_listed_name_never_becomes_another():
    assert corrected("I spoke to Anne Leigh.", ["Ann Lee", "Anne Leigh"]) == "I spoke to Anne Leigh."


@pytest.mark.parametrize(
    ("line", "heard", "said"),
    [
        ("Jira = cheer up", "Put it in Cheer-up, please.", "Put it in Jira, please."),
        ("Ann Lee = Ann", "Ann Lee said that Ann's plan works.", "Ann Lee said that Ann Lee's plan works."),
        ("Wu = woo", "The wood is for Dr. Woo.", "The wood is for Dr. Wu."),
        ("Okta = Oktober", "Wir haben uns mit Oktober angemeldet.", "Wir haben uns mit Okta angemeldet."),
        ("Postgres = ポストグレス", "ポストグレスを使います。", "Postgresを使います。"),
    ],
)
def test_a_known_mishearing_always_applies(line, heard, said):
    assert corrected(heard, [line]) == said


def test_the_speakers_of_an_interval_are_known_names_there_only():
    speech = [
        Utterance(0, 2, "Geoff Hale (he/him)", "Hello."),
        *(Utterance(t, t, "Speaker 2", "Jeff Hale agrees.") for t in (5, 65)),
    ]
    assert [u.text for u in correct_names(speech).utterances] == ["Hello.", "Geoff Hale agrees.", "Jeff Hale agrees."]


def test_a_speakers_first_name_is_spelt_as_they_spell_it():
    speech = [Utterance(0, 2, "Geoff Hale", "That is all."), Utterance(2, 4, "B", "Thanks, Jeff. What is next?")]
    assert correct_names(speech).utterances[1].text == "Thanks, Geoff. What is next?"


def test_a_role_is_no_name():
    assert corrected("Ask the produce manager.", [], "Product manager") == "Ask the produce manager."


def test_a_list_in_capitals_does_not_shout():
    glossary = ["GARDELIA", "BANK OF KOVALENTA", "IBM = I be em"]
    assert (
        corrected("Guardelia, I be em and the bank of Covalenta.", glossary)
        == "Gardelia, IBM and the Bank of Kovalenta."
    )
    assert corrected("We use in vidia chips.", ["NVIDIA", "Gardelia"]) == "We use NVIDIA chips."


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("ガーデリヤの件です。", "ガーデリアの件です。"),
        ("たかはしさんに聞きます。", "高橋さんに聞きます。"),
        ("砂糖さんが砂糖を買います。", "佐藤さんが砂糖を買います。"),
    ],
)
def test_japanese_is_corrected_by_reading(heard, said):
    assert corrected(heard, ["ガーデリア", "高橋", "佐藤"]) == said


def test_each_utterance_is_read_in_its_own_language():
    texts = [
        "We think that the post grass migration is on time.",
        "それは、たかはしさんに聞いてから決めたいと思います。",
    ]
    result = correct_names([Utterance(n, n, None, text) for n, text in enumerate(texts)], ["Postgres", "高橋"])
    assert [correction.name for correction in result.corrections] == ["Postgres", "高橋"]


def test_other_languages_change_only_what_sounds_the_same():
    heard = "Wir haben mit der Gardellia über die Produkte und das Gartenlied gesprochen."
    assert corrected(heard, ["Gardelia", "Produkt"]) == heard.replace("Gardellia", "Gardelia")


SPEECH = [
    Utterance(61, 65, "B", "Then Guardelia moves to post grass."),
    Utterance(0, 4, "A", "Good morning."),
    Utterance(4, 9, "A", "The Guardelia app is late."),
]


def test_an_interval_is_corrected_alone_and_the_glossarys_order_plays_no_part():
    whole, alone = correct_names(SPEECH, GLOSSARY), correct_names(SPEECH[:1], GLOSSARY[::-1])
    assert [(c.heard, c.name, c.start, c.utterance) for c in whole.corrections] == [
        ("Guardelia", "Gardelia", 4, 2),
        ("Guardelia", "Gardelia", 61, 0),
        ("post grass", "Postgres", 61, 0),
    ]
    assert alone.corrections == whole.corrections[1:]


def test_stored_corrections_apply_again():
    result = correct_names(SPEECH, GLOSSARY)
    stored = msgspec.json.decode(msgspec.json.encode(result.corrections), type=list[Correction])
    assert apply_corrections(SPEECH, stored) == result.utterances
    shown = apply_corrections(SPEECH, stored, show_heard=True)
    assert shown[0].text == "Then Gardelia [Guardelia] moves to Postgres [post grass]."


def test_no_names_load_no_model():
    code = "import sys, minutewise as m; m.correct_names('Hi.'); print({'numpy', 'pocketsphinx'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "arguments",
    [(SPEECH, "Postgres"), (SPEECH, [1]), (["text"], []), (None, []), ([Utterance(float("nan"), 1, None, "a")], [])],
)
def test_bad_arguments_get_a_clear_error(arguments):
    with pytest.raises(InputError):
        correct_names(*arguments)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(TEXTS, max_size=3), st.lists(TEXTS, max_size=3), st.none() | TEXTS)
def test_any_text_changes_only_where_a_correction_says(texts, lines, speaker):
    speech = [Utterance(n, n + 1, speaker, text) for n, text in enumerate(texts)]
    result = correct_names(speech, [*GLOSSARY, *lines])
    assert [(u.start, u.end, u.speaker) for u in result.utterances] == [(u.start, u.end, u.speaker) for u in speech]
    for number, text in enumerate(texts):
        rebuilt, last = "", 0
        for correction in (c for c in result.corrections if c.utterance == number):
            start, end = correction.span
            assert last <= start and text[start:end] == correction.heard != correction.name
            rebuilt, last = rebuilt + text[last:start] + correction.name, end
        assert rebuilt + text[last:] == result.utterances[number].text
