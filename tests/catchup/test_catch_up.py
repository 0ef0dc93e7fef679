import json
import random
import textwrap

import msgspec
import pytest

from minutewise import InputError, Transcript, Utterance
from minutewise.catchup import Gap, catch_up, passages, summarise
from minutewise.keywords import ScoredInterval, Settings, score_intervals

SUBJECTS = [
    ["forklift", "battery", "charger", "warehouse", "breaker", "cable"],
    ["invoice", "supplier", "refund", "ledger", "payment", "accountant"],
    ["greenhouse", "sensor", "valve", "seedlings", "moisture", "vent"],
]


def talk(subject, start, sentences=12):
    """Invented speech on one subject: ten words every ten seconds."""
    chance = random.Random(start)
    return [
        Utterance(
            at, at + 9, "AB"[at // 10 % 2], "The {} and the {} are with the {} now.".format(*chance.sample(subject, 3))
        )
        for at in range(start, start + 10 * sentences, 10)
    ]


MEETING = talk(SUBJECTS[0], 0) + talk(SUBJECTS[1], 120) + talk(SUBJECTS[2], 240)


def test_a_stretch_lasts_as_long_as_its_subject():
    result = catch_up(MEETING)

    assert [(stretch.start, stretch.end) for stretch in result.stretches] == [(0, 119), (120, 239), (240, 359)]
    for stretch, subject in zip(result.stretches, SUBJECTS, strict=True):
        assert stretch.title.split(", ")[0] in subject
        assert 1 <= len(stretch.utterances) <= 2
        assert all(u in MEETING and stretch.start <= u.start < stretch.end for u in stretch.utterances)
        assert set(result.phrases) & set(subject)
    assert (result.gaps, result.times_estimated) == ([], False)


def test_the_quote_is_the_utterance_with_substance_and_not_the_longest():
    ramble = "Well, you know, if you think that it is like that, then you know, because it is, you see, it is a pity."
    plan = "We should replace the forklift battery and move the warehouse charger."
    texts = ["Okay.", ramble, plan, "Yes, the battery.", "And the charger."]
    (stretch,) = catch_up([Utterance(8 * n, 8 * n + 7, "AB"[n % 2], text) for n, text in enumerate(texts)]).stretches
    assert stretch.utterances == [Utterance(16, 23, "A", plan)]


def test_since_leaves_out_what_came_before():
    result = catch_up(MEETING, since=150)
    assert [stretch.start for stretch in result.stretches] == [150, 240]
    assert not set(result.phrases) & set(SUBJECTS[0])
    assert catch_up(MEETING, since=9999).stretches == []


def test_missing_intervals_are_gaps_that_no_stretch_crosses():
    result = catch_up(talk(SUBJECTS[0], 60, 6) + talk(SUBJECTS[0], 240, 6), live=True)
    assert result.gaps == [Gap(0, 60), Gap(120, 240)]
    assert [(stretch.start, stretch.end) for stretch in result.stretches] == [(60, 119), (240, 299)]


def test_a_live_interval_is_missing_though_the_speaker_before_ran_into_it():
    speech = [Utterance(55, 61, "A", "The forklift battery is flat."), *talk(SUBJECTS[1], 120, 3)]
    assert catch_up(speech, live=True).gaps == [Gap(60, 120)]


def test_silence_in_a_whole_transcript_is_no_gap_but_ends_a_stretch():
    result = catch_up(talk(SUBJECTS[0], 60, 6) + talk(SUBJECTS[0], 240, 6))
    assert result.gaps == []
    assert [(stretch.start, stretch.end) for stretch in result.stretches] == [(60, 119), (240, 299)]


def test_a_long_turn_leaves_no_gap_and_is_quoted_in_part():
    turn = Utterance(0, 200, "A", " ".join(u.text for u in talk(SUBJECTS[0], 0, 40)))
    result = catch_up([turn, *talk(SUBJECTS[1], 240)])

    assert result.gaps == []
    assert all(u.text in turn.text and len(u.text.split()) <= 50 for u in result.stretches[0].utterances)


def test_captions_are_quoted_as_whole_sentences():
    cues = [
        Utterance(u.start + 3 * n, u.start + 3 * n + 3, u.speaker, text)
        for u in MEETING
        for n, text in enumerate(textwrap.wrap(u.text, 28))
    ]
    result = catch_up(cues)
    assert [stretch.start for stretch in result.stretches] == [0, 120, 240]
    assert {u.text for stretch in result.stretches for u in stretch.utterances} <= {u.text for u in MEETING}


@pytest.mark.parametrize("since", [0, 125.5])
def test_stored_intervals_in_any_order_give_the_same_answer(since):
    transcript = Transcript(MEETING, "test", times_estimated=True)
    stored = msgspec.json.decode(
        msgspec.json.encode(score_intervals(transcript, Settings())), type=list[ScoredInterval]
    )

    answer = summarise(reversed(stored), since=since).as_dict()

    assert answer == catch_up(transcript, since=since).as_dict() == json.loads(json.dumps(answer))
    assert answer["times_estimated"]


def test_ignored_words_name_nothing():
    assert "forklift" in catch_up(MEETING[:12]).phrases
    assert "forklift" not in catch_up(MEETING[:12], ignore=["forklift"]).phrases


def test_a_meeting_with_nothing_to_say():
    assert (catch_up([]).stretches, catch_up("").phrases, passages([])) == ([], [], [])
    assert catch_up([Utterance(0, 1, None, "Um, yeah.")]).phrases == []


@pytest.mark.parametrize("since", [-1, float("nan"), float("inf")])
def test_an_impossible_time_is_refused(since):
    with pytest.raises(InputError, match="seconds"):
        catch_up(MEETING, since=since)


def test_passages_are_cut_where_the_subject_changes_and_lose_nothing():
    speech = talk(SUBJECTS[0], 0, 33) + talk(SUBJECTS[1], 330, 48) + talk(SUBJECTS[2], 810, 36)
    found = passages(speech)

    assert [(passage.start, passage.end) for passage in found] == [(0, 329), (330, 809), (810, 1169)]
    assert "\n".join(passage.text for passage in found) == "\n".join(u.text for u in speech)
    assert all(set(p.title.split(", ")) <= set(subject) for p, subject in zip(found, SUBJECTS, strict=True))


@pytest.mark.parametrize("as_one_turn", [False, True])
def test_passages_hold_300_to_500_words_wherever_the_subject_changes(as_one_turn):
    speech = [u for n in range(20) for u in talk(SUBJECTS[n % 3], 130 * n, 13)]
    if as_one_turn:
        speech = [Utterance(0, 2600, None, " ".join(u.text for u in speech))]
    sizes = [len(passage.text.split()) for passage in passages(speech)]
    assert sum(sizes) == 2600
    assert all(300 <= size <= 500 for size in sizes)


def test_a_short_meeting_is_one_passage():
    assert len(passages(MEETING[:30])) == len(passages(MEETING[:1])) == 1


def test_japanese_is_cut_and_titled_by_its_words():
    texts = ["倉庫の電池が切れたので、充電器を交換します。"] * 30 + ["請求書の金額が違うので、返金を依頼します。"] * 30
    speech = [Utterance(6 * n, 6 * n + 5, "AB"[n % 2], text) for n, text in enumerate(texts)]

    for first, second in (passages(speech), catch_up(speech).stretches):
        assert (first.start, second.start) == (0, 180)
        assert all(word in texts[0] for word in first.title.split(", "))
        assert first.title and second.title


def test_phrases_quotes_and_passages_use_the_right_name():
    speech = [Utterance(0, 9, "A", "We finished the post grass migration last week.")]
    result = catch_up(speech, glossary=["Postgres"])

    assert "Postgres migration" in result.phrases
    assert result.stretches[0].utterances[0].text == "We finished the Postgres migration last week."
    assert "Postgres" in passages(speech, glossary=["Postgres"])[0].text
