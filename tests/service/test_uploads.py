"""Nothing that was acknowledged is replaced, unless that was meant."""

import codecs
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from minutewise.service.changes import word_lists
from minutewise.service.ingest import rivals
from minutewise.service.storage import reindexing, table
from tests.service.speech import AGENDA, LINES, live, on_disk, said, transcript

PDF = b"%PDF-1.7\n" + bytes(range(256)) * 100


def send_large(stack, body, **request):
    permit = stack.call("POST", "/uploads", json=request | {"size": len(body)}).json()
    assert requests.put(permit["url"], data=body, timeout=30).ok
    stack.wait_until_indexed()
    return permit


def test_the_guard_against_replacing_asks_the_bucket_and_answers_say_that_indexing_goes_on(stack):
    stack.drop({"weekly.vtt": transcript(), "transcripts/board.upload": transcript()})
    table.delete_all((item["pk"]["S"], item["sk"]["S"]) for item in stack.items())
    reindexing.begin(reindexing.ALL_SPACES)

    for meeting in ("weekly", "board"):
        refusal = stack.call("PUT", f"/meetings/{meeting}/transcript", data=AGENDA, params={"replace": "false"})
        assert refusal.status_code == 409
        assert stack.call("POST", "/uploads", json={"meeting": meeting, "size": 9, "replace": False}).status_code == 409
    assert stack.get("/meetings")["indexing"] and stack.get("/search", q="xylophone")["indexing"]
    assert "still indexing" in stack.call("GET", "/meetings/weekly").json()["message"]

    stack.call("POST", "/reindex")
    stack.wait_until_indexed()
    assert said(stack, "weekly") == said(stack, "board") == LINES
    assert not stack.get("/meetings")["indexing"]


def test_the_guards_of_live_speech_ask_the_bucket_too(stack, monkeypatch):
    stack.drop({"weekly.vtt": transcript()} | live("board"))
    table.delete_all((item["pk"]["S"], item["sk"]["S"]) for item in stack.items())

    assert "still indexing" in stack.call("GET", "/meetings/weekly").text
    assert "still indexing" not in stack.call("GET", "/meetings/monthly").text
    assert stack.call("PUT", "/meetings/weekly/intervals/2", data=AGENDA).status_code == 409
    assert stack.call("PUT", "/meetings/board/transcript", data=AGENDA).status_code == 409
    monkeypatch.setattr(rivals, "SITTING_SECONDS", -1)
    assert "six hours" in stack.call("PUT", "/meetings/board/intervals/6", data=AGENDA).text


def test_live_speech_is_neither_blanked_nor_hidden_by_an_upload(stack):
    stack.drop(live("board"))
    assert stack.call("PUT", "/meetings/board/intervals/6", data="One more thing.").ok

    for index in (5, 6):
        refusal = stack.call("PUT", f"/meetings/board/intervals/{index}", data=b"", params={"replace": "true"})
        assert (refusal.status_code, "delete it" in refusal.text) == (409, True)
    assert stack.call("PUT", "/meetings/board/intervals/7", data=b"").ok
    assert stack.call("PUT", "/meetings/board/transcript", data=AGENDA).status_code == 409
    stack.wait_until_indexed()
    assert said(stack, "board") == [*LINES, "One more thing."]

    assert stack.call("PUT", "/meetings/board/transcript", data=AGENDA, params={"replace": "true"}).ok
    stack.wait_until_indexed()
    assert said(stack, "board") == [AGENDA, *LINES[1:], "One more thing."]
    assert "intervals/board/0.txt is not shown" in stack.get("/meetings/board")["warnings"][0]


def test_a_long_transcript_of_another_meeting_does_not_hide_a_short_live_one(stack):
    stack.drop(live("board", [AGENDA]))

    assert stack.call("PUT", "/meetings/board/transcript", data=transcript()).status_code == 409
    assert stack.call("PUT", "/meetings/board/transcript", data=transcript([AGENDA, *LINES])).ok


def test_a_large_file_replaces_nothing_until_it_has_been_read(stack):
    good = send_large(stack, transcript(), meeting="team~2Fboard", held_at="2024-03-05")
    bad = send_large(stack, PDF, meeting="team~2Fboard", replace=True)

    assert stack.get(f"/uploads/{good['id']}")["status"] == "stored"
    outcome = stack.get(f"/uploads/{bad['id']}")
    assert (outcome["status"], "PDF" in outcome["cause"]) == ("refused", True)
    assert (said(stack, "team~2Fboard"), stack.get("/meetings/team~2Fboard")["held_at"]) == (LINES, "2024-03-05")
    assert not list(stack.folder.glob(".minutewise/uploads/*.upload"))
    assert stack.call("GET", f"/uploads/{good['id']}", params={"space": "other"}).status_code == 404


def test_no_upload_url_brings_back_a_deleted_meeting(stack):
    used = send_large(stack, transcript(), meeting="board")
    unused = stack.call("POST", "/uploads", json={"meeting": "board", "size": len(transcript())}).json()
    stack.call("DELETE", "/meetings/board")

    for permit in (used, unused):
        requests.put(permit["url"], data=transcript(), timeout=30)
    stack.wait_until_indexed()
    assert stack.get("/meetings")["meetings"] == []
    assert not [path for path in stack.folder.rglob("*") if path.is_file() and b"kiln" in path.read_bytes()]


def test_an_export_restores_the_whole_meeting(stack):
    stack.drop(
        {
            "2024-03-05 board.vtt": transcript(),
            "minutes/2024-03-05 board/notes.md": "# Kiln\n\nHot.\n\n# A/B\n\nTested.",
        }
    )
    exported = stack.call("GET", "/meetings/2024-03-05 board/export").content
    minutes = [minute["text"] for minute in stack.get("/meetings/2024-03-05 board/minutes")["minutes"]]
    stack.call("DELETE", "/meetings/2024-03-05 board")

    assert stack.call("PUT", "/meetings/back/transcript", data=exported).ok
    stack.wait_until_indexed()
    assert (said(stack, "back"), stack.get("/meetings/back")["held_at"]) == (LINES, "2024-03-05")
    assert sorted(minute["text"] for minute in stack.get("/meetings/back/minutes")["minutes"]) == sorted(minutes)


def test_an_export_of_minutes_alone_keeps_its_date(stack):
    stack.drop({"minutes/2024-03-05 board/notes.md": AGENDA})
    stack.call("PUT", "/meetings/back/transcript", data=stack.call("GET", "/meetings/2024-03-05 board/export").content)
    stack.wait_until_indexed()

    assert [stack.get("/meetings/back")[name] for name in ("held_at", "minutes")] == ["2024-03-05", ["notes"]]


def test_the_minutes_in_an_export_are_guarded_like_any_upload(stack):
    stack.drop({"a.vtt": transcript(), "minutes/a/notes.md": AGENDA})
    stack.call("PUT", "/spaces/main", json={"retention_days": 30})
    token = stack.new_token("main", "uploader")

    for name, status in {"notes": 409, "2001-01-01": 403, "actions": 200}.items():
        export = {
            "meeting": "a",
            "times_estimated": False,
            "utterances": [],
            "minutes": [{"name": name, "text": LINES[0]}],
        }
        assert stack.call("PUT", "/meetings/a/transcript", token, json=export).status_code == status
    assert on_disk(stack) == {"a.vtt", "minutes/a/notes.md", "minutes/a/actions.upload"}


def test_two_peoples_edits_of_a_word_list_merge_or_conflict(stack):
    stack.drop({"glossary.txt": "Fernwick\n"})
    version = stack.get("/words/glossary")["version"]
    with ThreadPoolExecutor() as people:
        list(people.map(lambda name: stack.call("PATCH", "/words/glossary", json={"add": [name]}), ["Ada", "Bo"]))

    assert stack.call("PUT", "/words/glossary", data="Cy\n", params={"version": version}).status_code == 409
    assert sorted(stack.get("/words/glossary")["words"]) == ["Ada", "Bo", "Fernwick"]
    assert on_disk(stack) == {"glossary.txt"}


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (
            b"Ada,person,2021\r\nBo,tool,2022\r\nCy,firm,\r\n",
            {"remove": ["Bo"], "add": ["Di"]},
            b"Ada,person,2021\r\nCy,firm,\r\nDi\r\n",
        ),
        (b"Ada;person\nBo;tool\n", {"remove": ["Bo"]}, b"Ada;person\nAda;person\n"),
        (b"Ada,Bo", {"add": ["a,b"]}, b'Ada\nBo\n"a,b"\n'),
        (codecs.BOM_UTF8 + "Søren\n".encode(), {"add": ["Zoë"]}, codecs.BOM_UTF8 + "Søren\nZoë\n".encode()),
        (b"", {"add": ["Ada", "Ada"]}, b"Ada\n"),
    ],
)
def test_an_edit_keeps_the_rest_of_the_file(before, edit, after):
    assert word_lists._edited(before, word_lists.Edit(**edit)) == after
