"""The commands against one local stack, in which each test has meetings of its own."""

import json
import re
import time

import pytest

from minutewise import extract_keywords, limits
from minutewise.cli import live
from minutewise.cli.demo import SAMPLES
from minutewise.service.aws import client
from minutewise.service.queries import export, paging
from tests.cli.meetings import FARM, MINUTES, NOTES, rows, save
from tests.harness import Stack, own_json

VIOLIN = own_json((0, "Cy", "The violin strings snapped."), (65, "Cy", "The violin bridge cracked."))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served")) as stack:
        stack.drop({f"minutes/{name}.txt": text for name, text in MINUTES.items()} | {"team/café #1.json": FARM})
        stack.run()
        yield stack


@pytest.fixture
def stack(running, cli, monkeypatch):
    monkeypatch.setenv("MINUTEWISE_URL", running.link)
    yield running
    running.wait_until_indexed()


def test_list_search_and_catch_up_speak_of_meetings_by_name(cli, stack):
    assert re.search(r"team/café #1 +20[-0-9]{8} +3:15", cli("list").out)
    (hit,) = cli("search", "tracter", "--json").json["hits"]
    assert (hit["meeting"], hit["heard"], hit["speaker"]) == ("team/café #1", "tractor", "Ana")
    expected = stack.get("/meetings/team~2Fcafé ~231/catch-up", since=60)
    for meeting in ("team/café #1", "team~2Fcafé ~231"):
        assert cli("catch-up", meeting, "--since", "1", "--json").json.items() >= expected.items()
    assert "no such meeting" in cli("catch-up", "never").err
    assert "refused the token" in cli("list", "--token", "wrong").err


def test_related_from_the_archive_and_from_a_run_of_its_own(cli, stack):
    assert "tuesday: sensor" in cli("related", "monday").out
    assert "Thread:" in cli("related").out
    assert cli("related", "--entities", "--limit", "2", "--json").json == {
        "entities": stack.get("/entities")["entities"][:2]
    }
    assert cli("related", "--vocabulary").out == stack.call("GET", "/entities/vocabulary").text
    (row,) = rows(cli("related", "monday", "--method", "cos", "--csv", "--among", "monday", "tuesday").out)
    assert (row["name"], row["related_name"]) == ("alert", "sensor")
    assert stack.get("/runs")["runs"][0]["method"] == "cos"


def test_said_before_takes_the_latest_interval_unless_told(cli, stack):
    answer = cli("said-before", "team/café #1", "--json").json
    assert (answer["interval"], answer["related"][0]["name"]) == (3, "alert")
    assert "Nothing is related." in cli("said-before", "team/café #1", "--at", "0:30").out


@pytest.mark.parametrize(("format", "read"), [("json", json.loads), ("csv", rows), ("markdown", str)])
def test_export_equals_the_apis_however_it_is_paged(cli, stack, monkeypatch, format, read):
    served = stack.call("GET", "/meetings/team~2Fcafé ~231/export", params={"format": format})
    assert "filename*=UTF-8''team-caf%C3%A9%20%231." in served.headers["Content-Disposition"]
    assert "tractor" in served.text and "monday" not in served.text
    related = cli("export", "team/café #1", f"--{format}", "--related").out
    assert "monday" in related and "~2F" not in related
    monkeypatch.setattr(export, "_ANSWER_BYTES", 1), monkeypatch.setattr(paging, "PAGE_BYTES", 1)
    assert cli("export", "team/café #1", f"--{format}", "--related").out == related
    assert read(cli("export", "team/café #1", f"--{format}").out) == read(served.content.decode())


def test_an_export_too_large_for_the_api_points_to_the_command(cli, stack, monkeypatch, tmp_path):
    monkeypatch.setattr(export, "_ANSWER_BYTES", 50)
    refusal = stack.call("GET", "/meetings/monday/export")
    assert refusal.status_code == 400 and "minutewise export" in refusal.json()["message"]
    assert cli("export", "monday", "-o", "monday.json").code == 0
    assert json.loads((tmp_path / "monday.json").read_bytes())["minutes"][0]["name"] == "alert"
    entries = stack.get("/audit", meeting="monday")["entries"]
    assert [one["detail"] for one in entries if one["action"] == "export"] == ["too large for one answer"] * 2


def test_upload_puts_each_kind_in_its_place(cli, stack):
    save("one/v.json", VIOLIN), save("notes.md", NOTES), save("folder/minutes/w/x.txt", "Cellos are dear.")
    cli("upload", "one/v.json"), cli("upload", "folder"), cli("upload", "notes.md", "--minutes", "--meeting", "v")
    cli("upload", "-", "--meeting", "w", "--interval", "2", stdin=b"The cello needs a new bow.")
    stack.wait_until_indexed()
    assert "violin" in stack.keywords("v")[1] and "cello" in stack.keywords("w")[2]
    assert stack.get("/meetings/v")["minutes"] == ["notes: Sensor", "notes: Party"]
    assert stack.get("/meetings/w")["minutes"] == ["x"]
    assert "--run" in cli("related", "monday").err


def test_upload_lets_no_file_replace_another_of_the_same_name(cli, stack):
    result = cli("upload", save("a/twin.json", VIOLIN), save("bad.json", "{"), save("b/twin.txt", "Tubas are loud."))
    stack.wait_until_indexed()
    assert result.code == 1 and "bad.json: " in result.err and "b/twin.txt: It would replace a/twin.json" in result.err
    assert "violin" in stack.keywords("twin")[0]


def test_a_large_file_goes_by_presigned_url_and_a_bad_one_replaces_nothing(cli, stack):
    padding = " " * limits.API_BODY_BYTES
    assert cli("upload", save("large.json", VIOLIN + padding)).code == 0
    assert cli("upload", save("large.json", VIOLIN[:50] + padding), "--replace").code == 1
    stack.wait_until_indexed()
    assert "violin" in stack.keywords("large")[0]


def test_replay_keeps_the_pace_and_gives_the_keywords_of_the_whole_file(cli, stack):
    started = time.monotonic()
    assert cli("replay", save("again.json", VIOLIN), "--speed", "200").code == 0
    assert time.monotonic() - started >= 60 / 200
    stack.wait_until_indexed()
    assert stack.get("/meetings/again/keywords")["intervals"] == [i.as_dict() for i in extract_keywords(VIOLIN)]
    assert "has a transcript" in cli("replay", "again.json", "--speed", "max").err


def test_replay_keeps_times_marked_as_estimated(cli, stack):
    cli("replay", save("untimed.txt", "The oboe reed split."))
    stack.wait_until_indexed()
    assert stack.get("/meetings/untimed")["times_estimated"]


def test_follow_shows_late_and_changed_intervals_until_the_whole_transcript_comes(cli, stack, monkeypatch):
    steps = iter(
        [
            {"intervals/on air/1.txt": "Trumpets."},
            {},
            {"intervals/on air/0.txt": "Drums."},
            {"intervals/on air/1.txt": "Flutes."},
            {"on air.json": VIOLIN},
        ]
    )
    monkeypatch.setattr(live, "time", type("Clock", (), {"sleep": lambda _: stack.drop(next(steps))}))
    result = cli("follow", "on air", "--json")
    shown = [json.loads(line) for line in result.out.splitlines()]
    assert result.code == 0 and [interval["index"] for interval in shown] == [1, 0, 1, 0, 1]
    assert [interval["keywords"][0]["word"].lower() for interval in shown[:3]] == ["trumpets", "drums", "flutes"]
    assert "monday: alert" in cli("follow", "team/café #1", "--said-before").out


def test_delete_asks_first_and_names_the_files(cli, stack):
    stack.drop({"old.txt": "Harps.", "old.py": "import os", "minutes/old/a.txt": "Harps.", "older.txt": "Lutes."})
    assert "--yes" in cli("delete", "old", stdin=b"y\n").err
    refused = cli("delete", "old", typed="\n")
    assert (refused.code, stack.call("GET", "/meetings/old").status_code) == (1, 200)
    assert "  old.txt\n" in refused.err and "  minutes/old/a.txt\n" in refused.err and "  old.py" not in refused.err
    assert (cli("delete", "old", typed="y\n").code, stack.call("GET", "/meetings/old").status_code) == (0, 404)
    result = cli("delete", "never", "older", "--yes")
    assert (result.code, result.out) == (1, "Deleted older (1 file).\n")


def test_delete_names_the_file_that_would_take_a_meetings_place(cli, stack):
    stack.drop({"twice.json": FARM})
    stack.drop({"twice.md": "Agenda: harps."})
    assert "twice.md stays" in cli("delete", "twice", typed="n\n").err
    assert re.search(r"twice.json +Shown.\n", cli("files", "twice").out)


def test_one_part_or_one_file_can_be_deleted(cli, stack):
    parts = {"intervals/part/0.txt": "Drums.", "intervals/part/1.txt": "Flutes.", "intervals/part/2.txt": "Oboes."}
    stack.drop(parts | {"minutes/part/a.txt": "Harps."})
    for arguments in (["part", "--interval", "0"], ["part", "--minutes", "a"], ["--file", "intervals/part/2.txt"]):
        assert cli("delete", *arguments, "--yes").code == 0
    stack.wait_until_indexed()
    assert [file["key"] for file in cli("files", "part", "--json").json["files"]] == ["intervals/part/1.txt"]


def test_a_dismissed_problem_keeps_its_file(cli, stack):
    stack.drop({"index.js": "let a;"})
    assert re.search(r"Passed over(.*\n)+index.js .*to include it", cli("problems").out)
    assert "index.js" in cli("problems", "--url", stack.url, "--token", stack.new_token("main", "reader")).out
    assert "index.js" not in cli("problems", "--dismiss", "index.js").out
    assert client("s3").get_object(Bucket=stack.bucket, Key="index.js")["Body"].read() == b"let a;"


def test_upload_leaves_out_what_is_no_transcript_and_keeps_spaces_apart(cli, stack):
    save("f/deploy.pem", "The key."), save("f/spaces/hr/case.json", VIOLIN)
    result = cli("upload", "f")
    assert (result.code, result.out.split()[-1]) == (0, "spaces/hr/transcripts/case.upload.")
    assert "Passed over deploy.pem" in result.err and "--meeting" in cli("upload", "f/deploy.pem").err
    assert not client("s3").list_objects_v2(Bucket=stack.bucket, Prefix="transcripts/deploy")["KeyCount"]


def test_of_a_folders_namesakes_the_transcript_is_uploaded(cli, stack):
    captions = "WEBVTT\n\n00:01.000 --> 00:04.000\n{}\n"
    save("z/GMT20240305-100012_Recording.cc.vtt", captions.format("The rough words of the captions."))
    save("z/GMT20240305-100012_Recording.transcript.vtt", captions.format("Ann: Bassoons."))
    save("y/both.json", VIOLIN), save("y/both.csv", "Agenda")
    assert (cli("upload", "z").code, cli("upload", "y").code) == (0, 1)
    stack.wait_until_indexed()
    assert stack.keywords("GMT20240305-100012_Recording")[0] == {"bassoons"} and "violin" in stack.keywords("both")[0]


@pytest.mark.parametrize("kind", [[], ["--minutes"], ["--interval", "0"]])
def test_upload_to_a_named_meeting_replaces_only_when_told_to(cli, stack, kind):
    arguments = ["upload", "-", "--meeting", f"guarded{len(kind)}", *kind]
    assert cli(*arguments, stdin=b"Harps.").code == 0
    assert "--replace" in cli(*arguments, stdin=b"Lutes.").err
    assert cli(*arguments, "--replace", stdin=b"Lutes.").code == 0


def test_an_export_brings_a_deleted_meeting_back(cli, stack, tmp_path):
    stack.drop({"transcripts/2024-03-05 kept.json": VIOLIN, "minutes/2024-03-05 kept/notes.md": NOTES})
    assert cli("export", "2024-03-05 kept", "-o", "back.json").code == 0
    assert "--replace" in cli("export", "monday", "-o", "back.json").err
    cli("delete", "2024-03-05 kept", "--yes"), cli("upload", "back.json")
    stack.wait_until_indexed()
    before, after = json.loads((tmp_path / "back.json").read_bytes()), cli("export", "back", "--json").json
    assert (after["held_at"], after["utterances"]) == ("2024-03-05", before["utterances"])
    assert sorted(m["text"] for m in after["minutes"]) == sorted(m["text"] for m in before["minutes"]) != []


def test_a_meeting_is_dated_renamed_moved_and_filtered(cli, stack, monkeypatch):
    def listed(*options):
        stack.wait_until_indexed()
        return [(m["name"], m["held_at"]) for m in cli("list", "--json", *options).json["meetings"]]

    cli("upload", save("duet.json", VIOLIN), "--held-at", "2019-01-02")
    assert listed("--before", "2020-01-01", "--speaker", "cy") == [("duet", "2019-01-02")]
    assert cli("date", "duet", "2018-05-06").code == cli("rename", "duet", "music/duo").code == 0
    assert listed("--folder", "music") == [("music/duo", "2018-05-06")]
    cli("spaces", "--create", "music"), cli("move", "music/duo", "music")
    assert listed("--folder", "music") == []
    monkeypatch.setenv("MINUTEWISE_SPACE", "music")
    assert listed() == [("music/duo", "2018-05-06")]


def test_a_space_gets_members_tokens_a_retention_and_a_log(cli, stack, monkeypatch):
    assert "board" in cli("spaces", "--create", "board").out
    monkeypatch.setenv("MINUTEWISE_SPACE", "board")
    cli("members", "--add", "Ida@example.org", "--add", "group:people", "--role", "reader")
    assert cli("members", "--remove", "group:people", "--json").json == {"members": {"user:ida@example.org": "reader"}}
    token = cli("tokens", "--create", "bot", "--role", "uploader").out.strip()
    assert cli("upload", save("vote.json", VIOLIN), "--held-at", "2001-01-01", "--token", token).code == 0
    assert cli("list", "--token", token).code == 1
    stack.wait_until_indexed()
    assert "deletes 1 meeting" in cli("retention", "30", typed="n\n").err and "for ever" in cli("retention").out
    assert "for 20,000 days" in cli("retention", "20000").out and "for ever" in cli("retention", "off").out
    cli("export", "vote")
    assert re.search(r"export +vote(.*\n)+.*bot.* vote", cli("audit", "vote").out)
    (made,) = cli("tokens", "--json").json["tokens"]
    assert cli("tokens", "--revoke", made["id"]).code == 0 and cli("tokens").out == "There are no tokens.\n"


def test_problems_retry_reindex_and_word_lists(cli, stack):
    stack.drop({"broken.json": FARM[:40]})
    event = {"Records": [{"eventSource": "aws:s3", "s3": {"object": {"key": "broken.json"}}}]}
    context = {"functionArn": stack.deployment.functions["IngestFunction"].arn}
    client("sqs").send_message(
        QueueUrl=stack.deployment.environment["MINUTEWISE_FAILURES"],
        MessageBody=json.dumps({"requestContext": context, "requestPayload": event}),
    )
    listed = cli("problems").out
    assert "broken.json" in listed and "1 event ran out of retries" in listed
    assert cli("retry").out == "Replayed 1 event.\n"
    assert cli("reindex").code == 0
    assert cli("upload", "--ignore", save("dull.txt", "tractor\n")).code == 0
    stack.wait_until_indexed()
    assert stack.get("/words/ignore")["words"] == ["tractor"]
    assert "--replace" in cli("upload", "--ignore", save("other.txt", "crane\n")).err
    assert cli("upload", "--ignore", save("more.txt", "tractor\ncrane\n")).code == 0


def test_list_names_the_meeting_that_a_warning_is_about(cli, stack):
    stack.drop({"beijing.json": own_json((0, "Li", "我们今天需要讨论一下新产品的预算问题。"))})
    stack.wait_until_indexed()
    assert "beijing: Chinese is unsupported" in cli("list").out
    assert "Chinese is unsupported" in cli("list", "--csv").out


def test_a_file_that_shares_a_meetings_name_replaces_it_only_when_told_to(cli, stack):
    assert cli("upload", save("may/captions.json", VIOLIN)).code == 0
    stack.wait_until_indexed()
    refused = cli("upload", save("june/captions.json", FARM))
    assert (refused.code, "--replace" in refused.err, "violin" in stack.keywords("captions")[0]) == (1, True, True)

    assert cli("upload", "june/captions.json", "--replace").code == 0
    stack.wait_until_indexed()
    assert "engine" in stack.keywords("captions")[0]


def test_an_export_is_not_written_under_another_formats_extension(cli, stack, tmp_path):
    refused = cli("export", "monday", "-o", str(tmp_path / "monday.docx"))
    assert (refused.code, ".md" in refused.err, (tmp_path / "monday.docx").exists()) == (1, True, False)


def test_a_proposed_name_is_accepted_in_its_right_spelling_or_rejected(cli, stack, monkeypatch):
    stack.drop({f"spaces/lab/{file.relative_to(SAMPLES)}": file.read_bytes() for file in SAMPLES.glob("minutes/*/*")})
    monkeypatch.setenv("MINUTEWISE_SPACE", "lab")
    cli("related", "--run")
    first, second, *others = cli("names", "--json").json["proposals"]
    assert cli("names", "--accept", first["name"].lower(), "--as", "Right", "--reject", second["name"]).code == 0
    assert cli("names", "--json").json["proposals"] == others
    assert stack.get("/words/glossary", space="lab")["words"] == [
        f"Right = {' | '.join([first['name'], *first['heard_as']])}"
    ]
    assert "No such name" in cli("names", "--accept", "Nobody").err
