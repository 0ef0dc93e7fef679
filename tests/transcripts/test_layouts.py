"""Layouts that no tool is known for are inferred from what recurs, or refused."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise.transcripts import TranscriptError, parse_transcript
from tests.transcripts.test_properties import check_any_input
from tests.transcripts.writers import clock, read, short_clock

STARTS = [3, 21, 64, 95, 120, 140]
SAID = [
    "The oven drifts by ten degrees.",
    "We open at 10:30, so that is late.",
    "Yes.",
    "Here is the plan: call the fitter - today.",
    "The van (the blue one) is booked.",
    "Then we are done.",
]
NAMES = [("Ida Brandt", "Noé Roux"), ("ida", "noe_r"), ("Speaker 1", "Speaker 2"), ("Ида", "森 葵")]
TIMES = [short_clock, clock, lambda start: clock(start)[:8], lambda start: f"{start // 60}m{start % 60:02}s"]
BRACKETS = ["{}", "[{}]", "({})", "<{}>"]
SEPARATORS = [" - ", " | ", "\t", "  ", " — ", " · "]
TITLES = ["", "Weekly sync\nRecorded on May 6, 2025\n\nParticipants\nIda Brandt, Baker\n\nTranscript\n\n"]
TURNS = [
    "{time}{gap}{name}\n{text}\n",
    "{name}{gap}{time}\n{text}\n",
    "{time} {name}: {text}",
    "{time}{gap}{name}{gap}{text}",
    "{name}{gap}{time}{gap}{text}",
    "{time} <{name}> {text}",
    "- {time} **{name}:** {text}",
    "[{name}{gap}{bare}] {text}",
    "[{bare}{gap}{name}] {text}",
    "{name}\n{time}\n{text}\n",
    "{time}\n{name}\n{text}\n",
    "{name}: {text}{gap}{time}",
    "{text} ({name}, {bare})",
    "{text} [{bare}{gap}{name}]",
    "{text}\n{name}{gap}{time}\n",
]
CHOICES = (TURNS, NAMES, TIMES, BRACKETS, SEPARATORS, TITLES)


def written(turn, names, time, bracket, gap, title):
    said = list(zip(STARTS, itertools.cycle(names), SAID, strict=False))
    turns = (
        turn.format(time=bracket.format(time(start)), bare=time(start), name=name, text=text, gap=gap)
        for start, name, text in said
    )
    return title + "\n".join(turns), said


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.tuples(*map(st.sampled_from, CHOICES)), st.randoms(use_true_random=True))
def test_a_generated_layout_reads_back_and_its_damage_raises_only_our_error(choices, chance):
    text, said = written(*choices)
    assert read(text) == said
    at = chance.randrange(len(text))
    check_any_input(
        (text[:at] + chance.choice(["", "\n", ":", "99:", "]", '"']) + text[at + chance.randrange(9) :]).encode()
    )


@pytest.mark.parametrize("turn", ["at={start}.50 by={name} said={text}", "{name} said at {clock} that {text}"])
def test_times_that_recur_in_an_unreadable_layout_are_refused(turn):
    lines = (turn.format(start=start, clock=short_clock(start), name="ida", text="it is cold") for start in STARTS)
    with pytest.raises(TranscriptError, match="Line 2 and those after it hold times"):
        parse_transcript("\n".join(["Sync", *lines]))
