"""A file supersedes only speech that it holds, and what is stored but not shown is named on its meeting."""

import os
import time

import pytest

from minutewise.filters import instant
from minutewise.keywords import Settings
from minutewise.overlap import covered
from minutewise.service.ingest import reading, rivals
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind, Slot
from tests.harness import Stack
from tests.service.speech import AGENDA, LINES, live, on_disk, said, transcript

MISHEARD = [line.replace("the", "a").replace("kiln", "kill") for line in LINES]
SUMMARY = "We spoke about the kiln, the forklift, an invoice, the greenhouse, the crane and a violin."
EXCERPTS = [line[:38] for line in LINES]


def test_text_is_covered_by_another_hearing_of_it_but_not_by_its_summary():
    assert covered(LINES, "\n".join(MISHEARD)) == [True] * 6
    assert covered(LINES, SUMMARY) == [False] * 6
    assert (
        covered(
            ["倉庫のフォークリフトの充電器が故障しました。", ""], "昨日、倉庫のフォークリフトの充電器が故障しました"
        )
        == [True] * 2
    )


@pytest.mark.parametrize(
    ("older", "newer", "shown"),
    [
        (("b.vtt", transcript()), ("b.md", SUMMARY), "b.vtt"),
        (("b.md", SUMMARY), ("b.vtt", transcript()), "b.vtt"),
        (("b.vtt", transcript()), ("b.srt", transcript(LINES[:3])), "b.vtt"),
        (("b.vtt", transcript()), ("b.srt", transcript(EXCERPTS)), "b.vtt"),
        (("b.vtt", transcript(MISHEARD)), ("b.srt", transcript()), "b.srt"),
        (("b.vtt", transcript()), ("transcripts/b.upload", AGENDA), "transcripts/b.upload"),
        (("b.vtt", transcript()), ("transcripts/b.upload", ""), "b.vtt"),
    ],
    ids=["summary", "older summary", "first half", "excerpts", "better hearing", "chosen", "empty"],
)
def test_of_two_files(older, newer, shown):
    slot = Slot("main", "b", Kind.TRANSCRIPT)
    files = enumerate([older, newer])
    readings = {File(key, "", age, 0): reading.read(slot, text.encode(), Settings()) for age, (key, text) in files}

    assert rivals.choose_file(readings).key == shown


def test_a_piece_of_an_interval_does_not_pass_for_the_whole():
    def choice(lines):
        return rivals.choose_speech(dict(enumerate(lines)), dict(enumerate(LINES)), timed=True, chosen=False)

    assert choice(EXCERPTS).hides_transcript and choice(EXCERPTS[:1]).hides_transcript
    assert choice([*LINES[:3], EXCERPTS[3]]) == (False, {0, 1, 2, 3}, {3})


def test_a_hidden_file_is_named_and_deleting_either_clears_that(stack):
    stack.drop({"b.vtt": transcript()})
    stack.drop({"b.md": SUMMARY})
    assert said(stack, "b") == LINES
    assert stack.get("/meetings/b")["warnings"][0].startswith("b.md is not shown, since b.vtt is.")

    assert stack.call("DELETE", "/files", params={"key": "b.vtt"}).json() == {"deleted": 1, "kept": []}
    assert (said(stack, "b"), stack.get("/meetings/b")["warnings"]) == ([SUMMARY], [])


def test_a_transcript_supersedes_only_the_live_speech_that_it_holds(stack):
    stack.drop(live("board", MISHEARD))
    for key, text in {"board.md": AGENDA, "board.vtt": transcript(LINES[5:])}.items():
        stack.drop({key: text})
        assert said(stack, "board") == MISHEARD
        assert stack.get("/meetings/board")["warnings"][0].startswith(f"{key} is not shown")
        stack.drop({key: None})

    stack.drop({"board.vtt": transcript(LINES[:4])})
    assert said(stack, "board") == LINES[:4] + MISHEARD[4:]
    stack.drop({"board.vtt": transcript()})
    assert said(stack, "board") == LINES
    assert [stack.get("/meetings/board")[name] for name in ("live", "intervals", "warnings")] == [False, 6, []]
    stack.drop({"board.vtt": None})
    assert said(stack, "board") == MISHEARD


def test_an_interval_for_a_meeting_with_a_transcript_is_shown_refused_or_named(stack):
    stack.drop({"board.vtt": transcript()})

    assert stack.call("PUT", "/meetings/board/intervals/2", data=AGENDA).status_code == 409
    assert stack.call("PUT", "/meetings/board/intervals/9", data="The outage came late.").ok
    stack.drop({"intervals/board/2.txt": AGENDA})
    assert said(stack, "board") == [*LINES, "The outage came late."]
    assert "intervals/board/2.txt is not shown" in stack.get("/meetings/board")["warnings"][0]


def test_a_live_name_used_again_the_next_day_never_mixes_the_two(tmp_path):
    for key, text in live("standup").items():
        (path := tmp_path / key).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (time.time() - 86_400,) * 2)
    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        for index in (0, 6):
            refusal = stack.call("PUT", f"/meetings/standup/intervals/{index}", data=AGENDA)
            assert (refusal.status_code, "another name" in refusal.text) == (409, True)

        # A correction of one interval is no new meeting.
        stack.drop({"intervals/standup/0.txt": MISHEARD[0]})
        assert said(stack, "standup") == [MISHEARD[0], *LINES[1:]]

        stack.drop(live("standup", [AGENDA, SUMMARY]))
        assert said(stack, "standup") == [AGENDA, SUMMARY]
        assert time.time() - instant(stack.get("/meetings/standup")["held_at"]) < 3600
        assert "intervals/standup/2.txt and 3 more" in stack.get("/meetings/standup")["warnings"][0]


def test_a_zoom_recordings_folder_is_one_meeting_from_its_best_transcript(stack):
    def captions(lines):
        cues = (f"00:0{n}:01.000 --> 00:0{n}:09.000\nAna: {line}\n" for n, line in enumerate(lines))
        return "WEBVTT\n\n" + "\n".join(cues)

    name = "2024-03-05 10.00.12 Weekly"
    stem = f"{name}/GMT20240305-100012_Recording"
    stack.drop({f"{stem}.transcript.vtt": captions(LINES)})
    stack.drop({f"{stem}.cc.vtt": captions(MISHEARD), f"{stem}newChat.txt": "00:00:05\tBen:\tIs the kiln on?\n"})
    stack.drop({f"{stem}.mp4": b"\0\0\0\x18ftypmp42"})

    (meeting,) = stack.get("/meetings")["meetings"]
    assert (meeting["name"], meeting["held_at"][:10], said(stack, name)) == (name, "2024-03-05", LINES)
    assert [warning.partition(" is not")[0] for warning in meeting["warnings"]] == [f"{stem}newChat.txt"]

    assert stack.call("PATCH", f"/meetings/{name}", json={"name": "weekly"}).ok
    stack.wait_until_indexed()
    assert (said(stack, "weekly"), stack.get("/meetings/weekly")["held_at"][:10]) == (LINES, "2024-03-05")
    assert stack.call("DELETE", "/meetings/weekly").json()["deleted"] == 3
    assert on_disk(stack) == {f"{stem}.mp4"}
