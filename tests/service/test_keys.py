import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise.errors import InputError
from minutewise.service.storage.keys import Kind, Slot, checked_id, id_of, is_hidden, key_of, name_of, parse, slot_of


@pytest.mark.parametrize(
    ("key", "slot"),
    [
        ("transcripts/board.vtt", Slot("main", "board", Kind.TRANSCRIPT)),
        ("Q1 café+review.vtt", Slot("main", "Q1 café+review", Kind.TRANSCRIPT)),
        ("Q1 cafe\u0301.vtt", Slot("main", "Q1 café", Kind.TRANSCRIPT)),
        ("transcripts/team/retro v1.2.srt", Slot("main", "team~2Fretro v1.2", Kind.TRANSCRIPT)),
        ("exports/50% done?.txt", Slot("main", "exports~2F50~25 done~3F", Kind.TRANSCRIPT)),
        ("minutes.txt", Slot("main", "minutes", Kind.TRANSCRIPT)),
        ("intervals/team/live/0012.json", Slot.interval("main", "team~2Flive", 12)),
        ("intervals/live/12.txt", Slot.interval("main", "live", 12)),
        ("minutes/定例会/予算.md", Slot("main", "定例会", Kind.MINUTE, "予算")),
        ("glossary.txt", Slot("main", "", Kind.VOCABULARY, "glossary.txt")),
    ],
)
def test_a_key_names_its_slot(key, slot):
    assert parse(key) == slot


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("notes", "extension"),
        ("intervals/live/first.txt", "<number>"),
        ("intervals/3.txt", "<number>"),
        ("minutes/budget.txt", "meeting's folder"),
        ("team//retro.vtt", "empty folders"),
        ("line\nbreak.vtt", "control characters"),
        ("long" * 70 + ".vtt", "240 bytes"),
    ],
)
def test_a_key_that_fits_no_rule_says_why(key, cause):
    with pytest.raises(InputError, match=cause):
        parse(key)
    assert slot_of(key).kind == Kind.STRAY


@pytest.mark.parametrize(
    "key", ["transcripts/", ".write_access_check_file.temp", "team/.DS_Store", "~$agenda.docx", "team/Thumbs.db"]
)
def test_markers_and_hidden_files_are_passed_over(key):
    assert is_hidden(key)


@settings(derandomize=True, max_examples=300)
@given(st.text(alphabet="ab2F~/?#%. é会", max_size=10) | st.sampled_from(["minutes/a", "intervals/a/1", "glossary"]))
def test_an_upload_lands_in_the_slot_that_it_was_sent_to(name):
    assert name_of(id_of(name)) == name
    assert not set(id_of(name)) & set("/?#%")
    try:
        meeting = checked_id(name)
    except InputError:
        return
    for slot in (
        Slot("main", meeting, Kind.TRANSCRIPT),
        Slot.interval("main", meeting, 7),
        Slot("main", meeting, Kind.MINUTE, "v1.2"),
    ):
        assert parse(key_of(slot)) == slot
        assert not is_hidden(key_of(slot))
