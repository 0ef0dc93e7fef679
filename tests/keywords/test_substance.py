import pytest

from minutewise import Utterance, extract_keywords


def scores(*utterances):
    (interval,) = extract_keywords([Utterance(*utterance) for utterance in utterances], budget=50)
    return {keyword.word: keyword.score for keyword in interval.keywords}


def test_a_word_of_a_long_statement_beats_a_repeated_aside():
    found = scores(
        (0, 0.4, "B", "Coffee?"),
        (1, 1.4, "C", "Coffee."),
        (2, 11, "A", "We should move the billing database to the larger cluster before the audit in the spring."),
    )
    assert found["billing"] > found["Coffee"]


def test_words_that_a_recogniser_wrote_twice_count_for_less_than_words_said_twice():
    first = (0, 4, "A", "we have to order the valve")
    echoed = scores(first, (4, 8, "A", "the valve is what we do not have"))
    repeated = scores(first, (4, 8, "A", "that valve is what we do not have"))
    assert echoed["valve"] < 0.7 * repeated["valve"]


def test_crosstalk_counts_for_less():
    first = (0, 4, "A", "we have to order the valve")
    assert scores(first, (1, 2, "B", "yeah"))["valve"] < scores(first, (5, 6, "B", "yeah"))["valve"]


def test_a_sentence_cut_into_captions_scores_as_the_whole_sentence():
    cues = ["we should move the billing database", "to the larger cluster before the", "audit in spring"]
    captions = [(0, 3, "A", cues[0]), (3, 6, "A", cues[1]), (6, 7.5, "A", cues[2])]
    assert scores(*captions) == pytest.approx(scores((0, 7.5, "A", " ".join(cues))))


def test_a_long_turn_scores_as_its_sentences():
    one, two = "We should move the billing database to the cluster .", "Thanks for the coffee ."
    assert scores((0, 7.5, "A", f"{one} {two}")) == pytest.approx(scores((0, 5, "A", one), (5, 7.5, "A", two)))


def test_utterances_without_duration_are_weighed_by_their_words():
    found = scores((0, 0, None, "sensor"), (0, 0, None, "so what we have to do is to replace the heater in there"))
    assert found["heater"] > found["sensor"] > 0


def test_a_plan_for_the_group_beats_an_aside_to_the_listener():
    found = scores((0, 4, "A", "we should now order our valve"), (5, 9, "B", "because if you like your pumps"))
    assert found["valve"] > 1.5 * found["pumps"]


def test_one_word_that_ends_an_utterance_and_starts_the_next_counts_about_once():
    twice = scores((0, 4, "A", "so then there is the valve"), (5, 9, "A", "valve is still not here yet"))
    apart = scores((0, 4, "A", "so then there is the valve"), (5, 9, "B", "valve is still not here yet"))
    assert twice["valve"] < 0.7 * apart["valve"]
