"""A deletion takes what was meant, and nothing else."""

import io

import pytest
from botocore.exceptions import ClientError

from minutewise.service.aws import client
from tests.service.speech import AGENDA, LINES, live, on_disk, said, transcript


def problems(stack):
    return {problem["key"]: problem for problem in stack.get("/problems")["problems"]}


def test_a_deletion_takes_only_the_meetings_own_files_and_says_so_beforehand(stack):
    own = {"a.vtt": transcript(), "minutes/a/notes.md": AGENDA, "intervals/a/9.json": '{"cut o'}
    namesakes = {"a.md": AGENDA, "a.json": '{"budget": 1}', "minutes/a/slides.pdf": b"%PDF-1.7"}
    others = {"a.py": "import os", "a.tex": "My thesis on soil.", "a.eml": "Dear Ana", "a.mp3": b"ID3\x04\0\0"}
    stack.drop(own | namesakes | others)

    beforehand = stack.get("/meetings/a/files")
    assert {file["key"] for file in beforehand["files"] if file["own"]} == own.keys()
    assert beforehand["successors"] == ["a.md"]
    assert stack.call("DELETE", "/meetings/a").json() == {"deleted": 3, "kept": sorted(namesakes)}
    stack.wait_until_indexed()
    assert on_disk(stack) == namesakes.keys() | others.keys()
    assert said(stack, "a") == [AGENDA]


def test_code_keys_and_backups_are_no_meetings_and_say_how_to_include_them(stack):
    passed_over = ["deploy.pem", "index.js", "c.vtt.bak", "c.vtt~", "transcripts/c.vtt.bak", "minutes/c/~WRL01.tmp"]
    stack.drop(dict.fromkeys([*passed_over, "transcripts/d.log"], LINES[0]))

    assert [meeting["id"] for meeting in stack.get("/meetings")["meetings"]] == ["d"]
    assert [hit["meeting"] for hit in stack.get("/search", q="kiln")["hits"]] == ["d"]
    assert problems(stack).keys() == set(passed_over)
    assert all(problem["passed_over"] and "to include it" in problem["cause"] for problem in problems(stack).values())


def test_dismissing_a_problem_keeps_its_file_and_lasts_until_that_changes(stack):
    stack.drop({"a.mp4": b"\0\0\0\x18ftypmp42", "transcripts/b.json": "{", "a\x01b.txt": AGENDA})

    for key in list(problems(stack)):
        assert stack.call("DELETE", "/problems", params={"key": key}).json() == {"deleted": 0, "kept": [key]}
    assert problems(stack) == {}
    stack.call("POST", "/reindex")
    stack.drop({"transcripts/b.json": '{"cut'})
    assert problems(stack).keys() == {"transcripts/b.json"}

    assert stack.call("DELETE", "/files", params={"key": "a\x01b.txt"}).ok
    assert on_disk(stack) == {"a.mp4", "transcripts/b.json"}


def test_one_interval_or_file_of_minutes_is_deleted_alone(stack):
    stack.drop(
        live("a")
        | {"minutes/a/one.md": AGENDA, "minutes/a/two.md": "# X\n\nKiln.\n\n# Y\n\nGlaze.", "b.vtt": transcript()}
    )

    assert stack.call("DELETE", "/meetings/a/intervals/1").ok and stack.call("DELETE", "/meetings/a/minutes/one").ok
    assert (said(stack, "a"), stack.get("/meetings/a")["minutes"]) == ([LINES[0], *LINES[2:]], ["two: X", "two: Y"])
    assert stack.get("/meetings/a/catch-up")["gaps"] == [{"start": 60, "end": 120}]
    for part, file in (("a/minutes/two: X", "minutes/a/two.md"), ("b/intervals/1", "b.vtt")):
        refusal = stack.call("DELETE", f"/meetings/{part}")
        assert (refusal.status_code, file in refusal.text) == (409, True)


@pytest.mark.parametrize(("code", "cause"), [("InvalidObjectState", "archived"), ("KMS.DisabledException", "decrypt")])
def test_a_file_that_s3_will_not_give_is_its_own_problem(stack, monkeypatch, code, cause):
    get = client("s3").get_object

    def refuse(**request):
        if request["Key"] == "transcripts/a.srt":
            raise ClientError({"Error": {"Code": code}}, "GetObject")
        return get(**request)

    monkeypatch.setattr(client("s3"), "get_object", refuse)
    stack.drop({"transcripts/a.srt": AGENDA, "a.vtt": transcript()})

    assert (said(stack, "a"), cause in problems(stack)["transcripts/a.srt"]["cause"]) == (LINES, True)
    assert stack.call("DELETE", "/meetings/a").json() == {"deleted": 2, "kept": []}


def test_a_recording_is_not_downloaded(stack, monkeypatch):
    get, taken = client("s3").get_object, []

    class Counted(io.BytesIO):
        def close(self):
            taken.append(self.tell())

    def counted(**request):
        response = get(**request)
        return response | {"Body": Counted(response["Body"].read())} if request["Key"].endswith("mp3") else response

    monkeypatch.setattr(client("s3"), "get_object", counted)
    stack.drop({"transcripts/a.mp3": b"ID3\x04" + bytes(1_000_000)})

    assert "audio" in problems(stack)["transcripts/a.mp3"]["cause"]
    assert 0 < max(taken) <= 4096
