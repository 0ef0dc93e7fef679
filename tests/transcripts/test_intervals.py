import pytest

from minutewise.transcripts import TranscriptError, Utterance, parse_interval
from tests.transcripts.writers import srt


def starts(text, index, length=60):
    return [u.start for u in parse_interval(text.encode(), index, length).utterances]


@pytest.mark.parametrize(
    ("written", "index", "expected"),
    [
        ([125, 170], 2, [125, 170]),
        ([5, 50], 2, [125, 170]),
        ([119.5, 170], 2, [120, 170]),
        ([119.5], 2, [120]),
        ([5, 30, 61], 1, [65, 90, 119.999]),
        ([905, 950], 2, [120, 165]),
    ],
    ids=["the meeting's", "offsets", "one begins early", "the only one begins early", "offsets overrun", "neither"],
)
def test_times_land_in_the_interval(written, index, expected):
    assert starts(srt([Utterance(start, start + 2, "Ida", f"Loaf {start}.") for start in written]), index) == expected


def test_times_that_straddle_an_edge_keep_their_spacing():
    assert starts("[02:30] Ida: Rye.\n[03:10] Noé: Oat.\n[03:20] Ida: Spelt.", 2) == [120, 160, 170]


def test_a_chunk_of_five_minutes_is_refused():
    with pytest.raises(TranscriptError, match="spans 280 seconds, but an interval holds 60; send one file"):
        starts(srt([Utterance(start, start + 2, "Ida", f"Loaf {start}.") for start in (305, 420, 585)]), 1)


def test_only_estimated_times_are_squeezed():
    placed = starts("[00:05] Ida: Rye.\n[00:40] Noé: " + "The rye needs more time. " * 100, 0)
    assert placed[:2] == [5, 40]
    assert 40 < placed[2] < placed[-1] < 60


def test_times_of_day_are_offsets_from_the_first():
    assert starts("[Ida] 14:02:10\nRye.\n[Noé] 14:02:40\nOat.", 2) == [120, 150]


def test_late_times_may_be_the_meetings_own():
    assert starts("[06:00:10] Ida: Rye.\n[06:00:40] Noé: Oat.", 360) == [21610, 21640]


@pytest.mark.parametrize(("index", "length"), [(1, 60), (3, 0.1), (7, 7.7)])
def test_long_plain_text_is_squeezed_in(index, length):
    placed = starts("The rye needs more time. " * 200, index, length)
    assert {start // length for start in placed} == {index}
    assert len(set(placed)) == len(placed) > 1


def test_an_empty_interval():
    assert starts("", 4) == []


def test_an_interval_past_the_longest_meeting_is_refused():
    with pytest.raises(TranscriptError, match="48 hours"):
        starts("Rye.", 10**400)
