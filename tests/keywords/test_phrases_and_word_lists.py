import msgspec
import pytest

from minutewise import Utterance, extract_keywords
from minutewise.keywords import ScoredInterval, Settings, score_interval, score_intervals, word_graph


def said(text, **options):
    (interval,) = extract_keywords([Utterance(0, 30, "Ana", text)], **options)
    return interval


def words(text, **options):
    return {keyword.word for keyword in said(text, **options).keywords}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The remote control is lost. Is a remote control cheap?", {"remote control"}),
        ("We moved to Amazon Web Services.", {"Amazon Web Services"}),
        ("it has an l. c. d. screen", {"LCD screen"}),
        ("The battery, the battery, that battery and its battery life.", {"battery life"}),
        ("The scroll wheel, or a scroll-wheel.", {"scroll wheel"}),
        ("Valves, sensors", {"Valves", "sensors"}),
        ("We press buttons and the sensor sits there.", {"buttons", "sensor"}),
        ("The radio wakes and we explain the software update.", {"radio", "software update"}),
        ("We control the valve, but the remote is lost.", {"valve", "remote"}),
        ("Our sales team talked about hiring.", {"sales team", "hiring"}),
        ("THE TEAM WILL DESIGN A RUBBER CASE", {"TEAM", "RUBBER CASE"}),
        ("With free cash flow we are free.", {"free cash flow"}),
        ("It broke.", {"broke"}),
        ("えーと、音声認識をGoogle Cloudで試します。", {"音声認識", "Google Cloud"}),
    ],
)
def test_phrases_join_what_belongs_together_and_repeat_nothing(text, expected):
    assert sorted(phrase.text for phrase in said(text).phrases) == sorted(expected)


def test_verbs_among_the_keywords_leave_their_places_to_further_nouns():
    text = "We explain, we explain, we implement, we implement a valve, a pump, a pipe, a tank, a hose and a tap."
    interval = said(text, budget=5)
    assert {"explain", "implement"} <= {keyword.word for keyword in interval.keywords}
    assert len({phrase.text for phrase in interval.phrases} - {"explain", "implement"}) == 5


def test_a_phrase_says_when_and_by_whom_it_was_said_whole():
    speech = [Utterance(0, 4, "Ana", "Is it solar?"), Utterance(5, 9, "Ben", "It has a solar panel.")]
    (phrase,) = extract_keywords(speech)[0].phrases
    assert (phrase.text, phrase.start, phrase.speaker) == ("solar panel", 5, "Ben")


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("at the bank of america", "Bank of America"),
        ("with gpt 4", "GPT-4"),
        ("about minute wise", "minutewise"),
        ("our a/b tests", "A/B test"),
        ("it is in Go", "Go"),
        ("音声認識です", "音声認識"),
    ],
)
def test_a_glossary_term_stays_whole_and_is_spelt_as_listed(text, entry):
    assert words(text, glossary=[entry]) == {entry}


def test_a_glossary_does_not_turn_common_words_into_terms():
    assert words("we go there with no table", glossary=["Go", "Notable"], method="corerank") == {"table"}
    assert words("It is solar. Panels are next.", glossary=["solar panel"]) == {"solar", "Panels"}


def test_ignoring_covers_every_form_and_whole_phrases():
    text = "Acme ships the Acme Cloud to a stand up, and the stand."
    assert words(text, ignore=["acme", "shipping", "stand up", ""], glossary=["Acme Cloud"]) == {"Acme Cloud", "stand"}


def test_stop_words_replace_the_built_in_list():
    assert words("the battery and the remote", stop_words=["Battery", "and"]) == {"the", "remote"}
    assert words("the battery and the remote") == {"battery", "remote"}


def test_long_lists_work_like_short_ones():
    glossary, ignore = [f"part{n} kit" for n in range(3000)], [f"code{n}" for n in range(3000)]
    assert words("the part2999 kit has code17 inside", glossary=glossary, ignore=ignore) == {"part2999 kit"}


MISHEARD = [Utterance(0, 4, "A", "Hello."), Utterance(61, 69, "A", "We finished the post grass migration last week.")]


def test_a_misheard_name_is_put_right_and_what_was_heard_is_kept():
    settings = Settings(glossary=["Postgres"])
    _, scored = score_intervals(MISHEARD, settings)

    assert scored.interval.phrases[0].text == "Postgres migration"
    assert scored.utterances == MISHEARD[1:]
    assert [(one.heard, one.name, one.utterance) for one in scored.corrections] == [("post grass", "Postgres", 0)]
    assert score_interval(1, MISHEARD[1:], settings) == scored.interval
    assert set(word_graph(MISHEARD[1:], settings)) == set(word_graph(scored, settings)) >= {"Postgres"}
    assert msgspec.json.decode(msgspec.json.encode(scored), type=ScoredInterval) == scored


def test_the_papers_methods_take_the_speech_as_heard():
    _, scored = score_intervals(MISHEARD, Settings(method="corerank", glossary=["Postgres"]))
    assert not scored.corrections
    assert "grass" in {keyword.word for keyword in scored.interval.keywords}


def test_a_known_mishearing_always_applies():
    assert words("the banana is ready", glossary=["Zeta Hub = banana"]) == {"Zeta Hub", "ready"}
