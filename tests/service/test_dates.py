"""Meetings' dates, the list's filters, moving, and retention."""

import os
from datetime import UTC, datetime, timedelta

from botocore.exceptions import ClientError

from minutewise.service.access.scope import SYSTEM, Scope
from minutewise.service.aws import client
from minutewise.service.changes import retention
from minutewise.service.queries import listing
from minutewise.service.storage import reindexing
from tests.harness import Stack, own_json
from tests.service.speech import AGENDA, LINES, live, on_disk, said, titled, transcript


def dates(stack, **query):
    return {m["id"]: (m["held_at"][:10], m["held_at_source"]) for m in stack.get("/meetings", **query)["meetings"]}


def listed(stack, **query):
    pages = [stack.get("/meetings", **query)]
    while pages[-1]["next"]:
        pages.append(stack.get("/meetings", **query, next=pages[-1]["next"]))
    return [meeting["name"] for page in pages for meeting in page["meetings"]]


def test_a_date_is_given_read_named_or_that_of_the_first_upload_and_survives_a_restart(tmp_path):
    (tmp_path / "plain.txt").write_text(AGENDA)
    os.utime(tmp_path / "plain.txt", (datetime(2020, 1, 6, 12, tzinfo=UTC).timestamp(),) * 2)
    expected = {
        "2024-01-01 a": ("2024-03-03", "given"),
        "2024-01-01 b": ("2024-02-02", "content"),
        "2024-01-01 c": ("2024-01-01", "name"),
        "d": ("2023-05-06", "name"),
        "plain": ("2020-01-06", "upload"),
    }
    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        body = titled("2024-02-02", AGENDA)
        stack.call(
            "PUT", "/meetings/2024-01-01 a/transcript", data=body, params={"held_at": "2024-03-03T09:00:00+01:00"}
        )
        stack.call("PUT", "/meetings/d/transcript", data=AGENDA, params={"filename": "May 6, 2023.txt"})
        stack.call("PUT", "/meetings/d/minutes/notes", data=AGENDA, params={"filename": "Notes 2023-05-09.md"})
        stack.drop({"2024-01-01 b.json": body, "2024-01-01 c.txt": AGENDA, "plain.txt": LINES[0]})
        assert dates(stack) == expected
        assert stack.call("PATCH", "/meetings/d", json={"held_at": "05/06/2023"}).status_code == 400
    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        assert dates(stack) == expected

        # A new meeting does not inherit the date of a deleted one.
        stack.call("DELETE", "/meetings/d")
        stack.drop({"plain.txt": None})
        stack.drop({"d.txt": AGENDA, "plain.txt": AGENDA})
        assert dates(stack)["d"] == dates(stack)["plain"] == (datetime.now(UTC).date().isoformat(), "upload")


def test_a_given_date_shows_before_the_buckets_event_comes(stack, monkeypatch):
    stack.drop({"a.txt": AGENDA})
    with monkeypatch.context() as held:
        held.setattr(stack.runtime._queue, "put", lambda event: None)
        stack.call("PATCH", "/meetings/a", json={"held_at": "2024-03-05"})

    assert dates(stack) == {"a": ("2024-03-05", "given")}


def test_the_list_filters_and_pages_in_either_order(stack, monkeypatch):
    speakers = {"eng/2024-01-10": "Ann Lee", "eng/2024-03-10": "Joanna Fleet", "engine 2024-02-10": "Lee, Ann"}
    stack.drop({f"{name}.json": transcript(LINES[:1], speaker) for name, speaker in speakers.items()})
    january, march, february = speakers
    monkeypatch.setattr(listing, "MOST_EXAMINED", 1)

    assert listed(stack, order="date", limit=1) == [march, february, january]
    for order in ("id", "date"):
        assert sorted(listed(stack, order=order, speaker="Ann Lee")) == [january, february]
        assert sorted(listed(stack, order=order, folder="eng")) == [january, march]
        assert listed(stack, order=order, after="2024-02-10", before="2024-03-10") == [february]
    assert "afterr" in stack.call("GET", "/meetings", params={"afterr": "2024-01-01"}).json()["message"]


def test_a_day_in_a_filter_is_the_day_that_the_meeting_shows(stack):
    times = {"east": "05T08:00:00+11:00", "west": "05T17:00:00-08:00", "next": "06T08:00:00+11:00"}
    stack.drop({f"{name}.json": titled(f"2024-03-{time}", LINES[0]) for name, time in times.items()})
    day = {"after": "2024-03-05", "before": "2024-03-06"}

    assert listed(stack, **day) == listed(stack, order="date", **day)[::-1] == ["east", "west"]
    assert sorted(hit["meeting"] for hit in stack.get("/search", q="kiln", **day)["hits"]) == ["east", "west"]
    assert listed(stack, after="2024-03-05T00:00:00Z", before="2024-03-06T00:00:00Z") == ["next"]


def test_the_list_finds_a_late_speaker_of_a_large_meeting(stack):
    stack.drop({"assembly.json": own_json(*((10 * n, f"Member {n}", f"Item {n} is agreed.") for n in range(120)))})

    assert listed(stack, speaker="Member 119") == ["assembly"]


def test_a_page_of_the_list_reads_only_its_own_records(stack):
    stack.drop({f"m{number}.txt": AGENDA for number in range(12)})
    read = []
    events = client("dynamodb").meta.events
    events.register("after-call.dynamodb.Query", count := lambda parsed, **_: read.append(parsed["Count"]))
    try:
        for order in ("id", "date"):
            assert len(stack.get("/meetings", limit=1, order=order)["meetings"]) == 1
    finally:
        events.unregister("after-call.dynamodb.Query", count)
    assert max(read) == 2


def test_a_meeting_moves_whole_with_its_date_and_replaces_nothing(stack):
    stack.drop(live("2024-03-05 a") | {"minutes/2024-03-05 a/notes.md": AGENDA, "spaces/hr/taken.txt": AGENDA})

    assert stack.call("PATCH", "/meetings/2024-03-05 a", json={"space": "hr", "name": "taken"}).status_code == 409
    moved = stack.call("PATCH", "/meetings/2024-03-05 a", json={"space": "hr", "name": "team/b"}).json()
    assert moved == {"space": "hr", "id": "team~2Fb", "name": "team/b"}
    assert dates(stack) == {} and stack.get("/search", q="kiln")["hits"] == []
    stack.wait_until_indexed()
    assert dates(stack, space="hr")["team~2Fb"] == ("2024-03-05", "name")
    assert said(stack, "team~2Fb", space="hr") == LINES
    assert stack.get("/meetings/team~2Fb", space="hr")["minutes"] == ["notes"]
    assert all(key.startswith("spaces/hr/") for key in on_disk(stack))


def test_a_moved_meeting_shows_the_same_of_two_rivals(stack):
    stack.drop({"transcripts/a.srt": transcript(LINES[:3])})
    stack.drop({"transcripts/a.vtt": transcript(LINES[3:])})
    stem = "GMT20240305-100012_Recording"
    stack.drop({f"{stem}.transcript.vtt": transcript(), f"{stem}.cc.vtt": transcript([*map(str.upper, LINES)])})

    for meeting, lines in {"a": LINES[:3], stem: LINES}.items():
        assert stack.call("PATCH", f"/meetings/{meeting}", json={"space": "hr"}).ok
        stack.wait_until_indexed()
        assert said(stack, meeting, space="hr") == lines


def test_a_file_that_cannot_be_moved_is_named_before_anything_is_copied(stack):
    stack.drop(
        stored := {"minutes/a/notes.md": AGENDA, "transcripts/a.vtt": transcript(), "minutes/a/x.txt": "%PDF-1.7"}
    )

    refusal = stack.call("PATCH", "/meetings/a", json={"space": "hr"})
    assert (refusal.status_code, "minutes/a/x.txt" in refusal.text) == (409, True)
    assert on_disk(stack) == stored.keys() and not (stack.folder / "spaces").exists()


def test_a_meeting_leaves_no_earlier_copy_behind_in_its_old_space(stack):
    stack.drop({"a.json": transcript()})
    stack.drop({"transcripts/a.upload": transcript()})

    refusal = stack.call("PATCH", "/meetings/a", json={"space": "hr"})
    assert (refusal.status_code, "a.json would stay" in refusal.text) == (409, True)
    assert stack.call("PATCH", "/meetings/a", json={"name": "b"}).ok


def test_a_new_name_does_not_put_a_transcript_into_another_meeting(stack):
    stack.drop({"a.vtt": transcript()})

    assert stack.call("PATCH", "/meetings/a", json={"name": "GMT20240305-100012_Recording.cc"}).status_code == 400
    assert on_disk(stack) == {"a.vtt"}


def test_a_misnamed_spaces_files_are_no_meetings_of_the_main_space(stack):
    stack.drop({"spaces/HR/grievance.txt": AGENDA, "spaces/main/a.txt": AGENDA})

    assert dates(stack) == {}
    assert ["lower-case" in problem["cause"] for problem in stack.get("/problems")["problems"]] == [True, True]


def test_retention_deletes_what_is_older_and_nothing_in_another_space(stack):
    def days_ago(days):
        return (datetime.now(UTC) - timedelta(days)).date().isoformat()

    ages = {"spaces/hr/old": 31, "spaces/hr/due": 30, "spaces/hr/new": 0, "other": 400}
    stack.drop({f"{name}.json": titled(days_ago(days), AGENDA) for name, days in ages.items()})
    scope = Scope("hr", SYSTEM)

    assert retention.count_expiring(scope, 30) == 1
    assert list(retention.expire(scope, 30, lambda: True)) == ["old"]
    assert on_disk(stack) == {"spaces/hr/due.json", "spaces/hr/new.json", "other.json"}
    assert dates(stack, space="hr").keys() == {"due", "new"}


def test_a_meeting_that_cannot_be_deleted_does_not_stop_retention(stack):
    stack.drop({"held/2020-02-02.txt": AGENDA, "2020-01-01.txt": AGENDA})

    def refuse(params, **_):
        if params["Key"].startswith("held/"):
            raise ClientError({"Error": {"Code": "AccessDenied"}}, "DeleteObject")

    client("s3").meta.events.register(event := "before-parameter-build.s3.DeleteObject", refuse)
    try:
        assert list(retention.expire(Scope("main", SYSTEM), 30, lambda: True)) == ["2020-01-01"]
    finally:
        client("s3").meta.events.unregister(event, refuse)


def test_retention_cannot_be_set_while_its_count_would_be_short(stack):
    reindexing.begin(reindexing.ALL_SPACES)

    assert stack.call("PUT", "/spaces/main", json={"retention_days": 30}).status_code == 503
    assert stack.call("PUT", "/spaces/main", json={"retention_days": None}).ok


def test_whoever_may_only_add_cannot_have_retention_delete_a_meeting(stack):
    stack.drop({"spaces/hr/a.txt": AGENDA})
    stack.call("PUT", "/spaces/hr", json={"retention_days": 30})
    token, before = stack.new_token("hr", "uploader"), dates(stack, space="hr")

    def add(name, **query):
        return stack.call("PUT", f"/meetings/a/minutes/{name}", token, data=LINES[0], params={"space": "hr", **query})

    assert add("2001-01-01").status_code == 403
    assert add("notes", held_at="2001-01-01").ok
    stack.wait_until_indexed()
    assert dates(stack, space="hr") == before
