import json

import pytest

from minutewise.transcripts import date_in_name, date_of_minutes, parse_transcript, recording_of, to_json
from tests.transcripts.writers import docx

DAY = "2024-03-05"
TURNS = "Ida Brandt   0:03\nWe open on 1 June 2030.\nNoé Roux   0:09\nGood."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2024-03-05 weekly.vtt", DAY),
        ("weekly_2024_03_05.vtt", DAY),
        ("weekly20240305.vtt", DAY),
        ("Sync-20240305_090000-Meeting Recording.docx", DAY),
        ("2024-03-05 10.00.12 Weekly 81234567890/chat.txt", DAY),
        ("2024-03-05 1000-1100.vtt", DAY),
        ("2023-01-01 archive/Board, March 5th, 2024.docx", DAY),
        ("2024/03/05/weekly.vtt", DAY),
        ("5. März 2024.md", DAY),
        ("5 de marzo de 2024.md", DAY),
        ("2024年3月5日 定例.txt", DAY),
        ("25.03.2024.vtt", "2024-03-25"),
        ("03-25-2024.vtt", "2024-03-25"),
        ("03-03-2024.vtt", "2024-03-03"),
        ("GMT20240305-100012_Recording.transcript.vtt", f"{DAY}T10:00:12Z"),
        ("abc-defg-hij (2024-03-05 09_00 GMT+1) - Transcript.docx", f"{DAY}T09:00:00+01:00"),
        ("05.03.2024.vtt", None),
        ("2024-13-05.vtt", None),
        ("Marketing 5 2024.vtt", None),
        ("9f3a20240305be71.vtt", None),
        ("call 81202403051.vtt", None),
    ],
)
def test_dates_in_names(name, expected):
    assert date_in_name(name) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (docx("Sync", "March 5, 2024, 9:00AM", "2m 59s", *TURNS.split("\n")), DAY),
        (f"Sync\n5 de marzo de 2024, 3:04p.m.\n{TURNS}", DAY),
        (
            "abc (2024-03-05 09:00 GMT-5) - Transcript\nAttendees\nIda\nTranscript\nIda: Rye.\nIda: Oat.",
            f"{DAY}T09:00:00-05:00",
        ),
        ("time,text\n1709632812,Rye.\n1709632815,Oat.", f"{DAY}T10:00:12Z"),
        (json.dumps({"held_at": DAY, "utterances": [{"start": 0, "end": 1, "text": "Rye."}]}), DAY),
        (TURNS, None),
        ("We open on 1 June 2030\nand close at noon", None),
    ],
    ids=["Teams", "Teams in Spanish", "Meet", "absolute times", "our own", "no title", "speech"],
)
def test_a_transcript_may_tell_its_date(data, expected):
    transcript = parse_transcript(data)
    assert transcript.held_at == parse_transcript(to_json(transcript)).held_at == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Board, 5 March 2024\nThe oven is cold.", DAY),
        ("# Plans for 1 June 2030\n**Date:** Tuesday, March 5, 2024", DAY),
        ("---\ndate: 2024-03-05\n---\n# Board", DAY),
        ("定例会議\n日時：2024年3月5日 10:00", DAY),
        ("# Board\nNext meeting: 12 March 2024", None),
        ("# Board\nOn 1 June 2030 we open.\n- pay on 2 June 2030", None),
        ("# Plans for 1 June 2030\nDate: 05/03/2024", None),
    ],
)
def test_the_date_line_of_minutes(text, expected):
    assert date_of_minutes(text) == expected


def test_a_recording_is_one_meeting_with_its_transcript_first():
    names = [f"GMT20240305-100012_Recording{end}" for end in (".transcript.vtt", ".cc.vtt", "newChat.txt")]
    folder = "zoom/2024-03-05 10.00.12 Weekly"
    assert [recording_of(f"{folder}/{name}") for name in names] == [(folder, 3), (folder, 2), (folder, 1)]
    assert {recording_of(f"2024-03-05/{name}").meeting for name in names} == {"2024-03-05/GMT20240305-100012_Recording"}
    assert recording_of(f"{folder}/meeting_saved_closed_caption.txt") == (folder, 2)
    assert recording_of(f"{folder}/notes.txt") is recording_of("support/chat.txt") is None
