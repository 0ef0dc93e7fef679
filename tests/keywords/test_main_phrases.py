import random
import subprocess
import sys

import msgspec

from minutewise import Utterance
from minutewise.catchup import catch_up
from minutewise.keywords import PhraseCounts, Settings, count_phrases, main_phrases, merge_counts, score_intervals


def counts(*texts, **options):
    speech = [Utterance(20 * n, 20 * n + 8, "A", text) for n, text in enumerate(texts)]
    return count_phrases(score_intervals(speech, Settings(**options)))


def test_a_specific_word_beats_a_commoner_everyday_one():
    found = main_phrases([counts(*["It is about the people."] * 9, *["It is about the turbine."] * 5)])
    assert found == ["turbine", "people"]


def test_a_rare_word_that_is_said_once_does_not_name_the_meeting():
    assert main_phrases([counts(*["It is about the budget."] * 5, "It is about the mosque.")], 1) == ["budget"]


def test_no_two_phrases_share_a_word_in_any_form():
    found = main_phrases([counts(*["It has a rubber button."] * 3, *["It has buttons."] * 3, "It is rubber.")])
    assert found == ["rubber button"]


def test_a_glossary_term_counts_however_it_was_written():
    assert main_phrases([counts("we moved to gpt 4", "it is in Go", glossary=["GPT-4", "Go"])]) in (
        ["GPT-4", "Go"],
        ["Go", "GPT-4"],
    )


def test_a_part_is_named_by_what_sets_it_apart():
    part = counts(*["The turbine and the gasket."] * 4)
    assert main_phrases([part], 1, within=counts(*["The turbine."] * 30)) == ["gasket"]
    assert main_phrases([part], 1, within=counts(*["The gasket."] * 30)) == ["turbine"]


def test_the_files_of_a_live_meeting_give_the_phrases_of_the_whole_and_of_catch_up():
    draw = random.Random(0)
    nouns = [
        f"{a}{b}"
        for a in ("val", "gas", "tur", "pis", "rot", "bol", "cam", "fil")
        for b in ("ve", "ket", "on", "ter", "tor", "pod")
    ]
    speech = [
        Utterance(at, at + draw.uniform(1, 9), "A", "The {} {} is on the {}.".format(*draw.sample(nouns, 3)))
        for at in range(0, 1800, 10)
    ]
    scored = score_intervals(speech, Settings())
    files = [msgspec.json.decode(msgspec.json.encode(count_phrases([one])), type=PhraseCounts) for one in scored]
    draw.shuffle(files)

    assert merge_counts(files) == count_phrases(scored)
    assert main_phrases(files) == main_phrases([count_phrases(scored)]) == catch_up(speech).phrases
    assert len(main_phrases(files)) == 10
    assert len(msgspec.json.encode(merge_counts(files))) < 6000


def test_nothing_said_has_no_phrases():
    assert main_phrases([]) == main_phrases([counts(), counts("Um, yes.")]) == []


def test_counting_loads_no_language_model():
    script = """
import sys
from minutewise.keywords import *
assert merge_counts([count_phrases(score_intervals("The valve is stuck.", Settings()))]).phrases
assert not {"numpy", "pocketsphinx", "textblob"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_british_spelling_is_no_rarer_than_the_american():
    assert main_phrases([counts(*["It is about the colour.", "It is about the battery."] * 6)], 1) == ["battery"]
