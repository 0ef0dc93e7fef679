import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise import Utterance
from minutewise.catchup import catch_up
from minutewise.catchup.fluency import fluent
from minutewise.language import language_named


def quotes(*lines, **options):
    speech = [Utterance(start, end, speaker, text) for start, end, speaker, text in lines]
    return [quote for stretch in catch_up(speech, **options).stretches for quote in stretch.utterances]


@pytest.mark.parametrize(
    ("language", "said", "printed"),
    [
        ("en", "Um maybe we could t th think about a concept", "Maybe we could think about a concept"),
        ("en", "So we need, we need the, uh, the valve {vocalsound} , um.", "So we need the valve."),
        ("en", "It works. Um. The pu- pump is off.", "It works. The pump is off."),
        ("en", "the l. c. d. on the T_V_ and L E D", "the LCD on the TV and LED"),
        ("en", "No, um, it is, uh, pumps, er, valves.", "No, it is pumps, valves."),
        ("de", "Äh, es geht um die Leute, die die Pumpe bauen.", "Es geht um die Leute, die die Pumpe bauen."),
        ("ja", "えーと、はい、電池を交換します。", "はい、電池を交換します。"),
    ],
)
def test_hesitations_and_stutters_are_dropped(language, said, printed):
    assert fluent(said, language_named(language)) == printed


@pytest.mark.parametrize(
    "text",
    [
        "Yes, sorry, no: in twenty twenty we had had 5 mm in Bora Bora.",
        "Take plan b because the theme is a app in India.",
        "it 's still there",
        "Stop it. It went to the ER [inaudible] in the U.S. today.",
        "Set max_size to 1 1, see https://example.com/a_b.",
    ],
)
def test_what_has_a_meaning_stays(text):
    assert fluent(text, language_named("english")) == text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["um", "Uh,", "the", "th", "valve", "pump.", "t.", "{gap}", "[x]", ",", "7"])))
def test_no_content_word_is_lost_or_made_up(words):
    edited = fluent(" ".join(words), language_named("english")).lower()
    assert all((word in edited) == (word in " ".join(words)) for word in ("valve", "pump", "7"))


def test_a_quote_runs_from_the_start_of_its_sentence_to_the_end():
    found = quotes(
        (0, 2, "A", "Right. So, um, next"),
        (2, 12, "A", "we should replace the forklift battery and the warehouse charger before the"),
        (11, 12, "B", "Mm-hmm."),
        (13, 15, "A", "the audit. That is all from me."),
    )
    text = "So, next we should replace the forklift battery and the warehouse charger before the audit."
    assert found == [Utterance(0, 15, "A", text)]


def test_without_full_stops_a_quote_goes_on_only_where_it_breaks_off():
    found = quotes(
        (0, 10, "A", "we should replace the forklift battery and the charger before the"),
        (10, 11, "A", "audit"),
        (11, 13, "A", "that is all from me"),
    )
    assert [quote.text for quote in found] == [
        "we should replace the forklift battery and the charger before the audit"
    ]


def test_a_sentence_that_is_never_finished_gives_way_to_a_whole_one():
    found = quotes(
        (0, 10, "A", "We should replace the forklift battery and the warehouse charger with the"),
        (10, 14, "B", "The battery drains by noon."),
    )
    assert [quote.speaker for quote in found] == ["B"]


def test_a_quote_is_verbatim_when_asked():
    line = (0, 5, "A", "Um, the the battery is flat.")
    assert quotes(line)[0].text == "The battery is flat."
    assert quotes(line, verbatim=True)[0].text == line[3]
