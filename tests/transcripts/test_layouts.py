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


@pytest.mark.parametrize(
    "turn",
    [
        "[{start}] {text}",
        "{start}.0 - {start}.5: Ida: {text}",
        "Speaker: Ida\nTime: {clock}\nText: {text}",
        "- speaker: Ida\n  start: {start}.5\n  text: {text}",
    ],
)
def test_times_are_refused_before_they_become_names(turn):
    lines = (turn.format(start=start, clock=clock(start)[:8], text=f"Tray {start} is in.") for start in STARTS)
    with pytest.raises(TranscriptError, match="hold times"):
        parse_transcript("\n".join(lines))


@pytest.mark.parametrize(
    "lines",
    [
        [f"The board heard item {n} at 7:{10 + 7 * n} p.m." for n in range(6)],
        [
            f"{name} costs {10 + 3 * n}.50 {rest}."
            for n, (name, rest) in enumerate(zip("ABCDEF", "abcdef", strict=True))
        ],
        [f"We closed ticket {4101 + 3 * n}." for n in range(6)],
        [f"#{4101 + 3 * n} Oven is cold" for n in range(6)],
        [f"{section}.0{item} Flour prices" for section in (1, 2, 3) for item in (1, 2)],
        [f"{10 + 3 * n}.03.2024 Oven serviced" for n in range(6)],
        ["So", "the oven is cold.", "Okay", "and late", "Hm", "We wait.", "Okay", "for now", "So", "Fine."] * 3,
    ],
)
def test_numbers_and_short_lines_in_prose_are_speech(lines):
    assert [(speaker, text) for _, speaker, text in read("\n".join(lines))] == [(None, line) for line in lines]


@pytest.mark.parametrize(
    "turn",
    [
        "{name}\n({time}) {text}",
        "`{time}` *{name}*: {text}",
        "__{name}__ _{time}_\n{text}\n\n&nbsp;\n",
        '![](media/image1.png){{width="1in"}}**\\\n{name}** {time}\\\n{text}\n',
        "[{time}] {name}: {text}\n\n## Chapter\n",
        "[{time}] <{name}> {text}\n=== sam is now known as sam_away",
    ],
)
def test_what_stands_around_turns_is_no_speech(turn):
    said = list(zip(STARTS, itertools.cycle(NAMES[0]), SAID, strict=False))
    turns = [turn.format(time=clock(start)[:8], name=name, text=text) for start, name, text in said]
    assert read("\n".join(turns)) == said


@pytest.mark.parametrize(
    "turn",
    [
        "{name}. {text}",
        "{name}\n\n{text}\n",
        "{name} -- Baker\n\n{text}\n",
        ">> {name}: {text}",
        "<b>{name}:</b> {text}",
    ],
)
@pytest.mark.parametrize("top", ["", "---\ntitle: Sync\nlayout: post\n---\n"])
def test_names_without_times(turn, top):
    said = list(zip(itertools.cycle(["Ida Brandt", "Noé Roux"]), SAID, strict=False))
    text = top + "\n".join(turn.format(name=name, text=text) for name, text in said)
    assert [(speaker, text) for _, speaker, text in read(text)] == said


def test_a_court_numbers_its_lines():
    said = list(zip(itertools.cycle(["MS. BRANDT", "THE COURT"]), SAID * 2, strict=False))
    text = "\n".join(f"{n} {name}: {text}" for n, (name, text) in enumerate(said, 1))
    assert [(speaker, text) for _, speaker, text in read(text)] == said


def test_times_under_their_turns_lose_no_speech():
    text = "\n\n".join(f"{text}\n{short_clock(start)}" for start, text in zip(STARTS, SAID, strict=True))
    assert [text for _, _, text in read(text)] == SAID


@pytest.mark.parametrize(
    "message",
    [
        "{name} to Everyone 10:{minute} AM\n{text}",
        "{name} (to Everyone): 10:{minute} AM: {text}",
        "{name} — Today at 10:{minute} AM\n{text}",
        "[3/5 10:{minute} AM] {name}\n{text}",
        "17.08.25, 10:{minute} - {name}: {text}",
        "10:{minute}:00 From {name} to Everyone:\n\t{text}\n\tSam, Ota:👍",
    ],
)
def test_chats_by_the_clock(message):
    said = list(zip(range(0, 720, 120), itertools.cycle(NAMES[0]), SAID, strict=False))
    assert (
        read("\n".join(message.format(minute=10 + at // 60, name=name, text=text) for at, name, text in said)) == said
    )


@pytest.mark.parametrize("speaker", ['"speaker": {"display_name": "Ida"}', '"users": [{"username": "Ida"}]'])
def test_a_speaker_may_be_a_record(speaker):
    assert read(f'{{"segments": [{{{speaker}, "body": "Rye.", "startTime": 3.5}}]}}') == [(3.5, "Ida", "Rye.")]


def test_who_spoke_when_is_no_transcript():
    with pytest.raises(TranscriptError, match="holds no words"):
        parse_transcript("SPEAKER sync 1 3.10 3.20 <NA> <NA> ida <NA> <NA>")
