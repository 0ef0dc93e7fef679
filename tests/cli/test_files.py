import json
from pathlib import Path

import pytest

from minutewise import extract_keywords, parse_transcript, read_transcript, relate
from minutewise.catchup import catch_up
from minutewise.cli.commands import COMMANDS
from minutewise.export.text import ESTIMATED
from tests.cli.meetings import FARM, MINUTES, NOTES, rows, save
from tests.harness import own_json

UNTIMED = "Ana: The violin strings snapped and the violin bridge cracked."


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    assert command in cli().out
    assert cli(command, "--help").out.startswith(f"usage: minutewise {command}")


@pytest.mark.parametrize(
    "arguments",
    [["nonsense"], ["keywords"], ["keywords", "a", "--json", "--csv"], ["catch-up", "a", "--since", "1:99"]],
)
def test_wrong_usage_exits_with_2(cli, arguments):
    result = cli(*arguments)
    assert (result.code, result.out) == (2, "")
    assert "error:" in result.err


def test_keywords_equal_the_librarys_with_every_setting(cli):
    save("farm.json", FARM), save("terms.txt", "Engine Gasket\n"), save("dull.txt", "oil\n")
    settings = "--method corerank --budget 4 --interval 100 --window 4 --lambda 0.5 --language en"
    answer = cli(
        "keywords", "farm.json", "--json", "--glossary", "terms.txt", "--ignore", "dull.txt", *settings.split()
    )
    expected = extract_keywords(
        FARM,
        method="corerank",
        budget=4,
        interval_seconds=100,
        window=4,
        density_weight=0.5,
        language="en",
        glossary=["Engine Gasket"],
        ignore=["oil"],
    )
    assert answer.json == {"meetings": [{"meeting": "farm.json", "intervals": [i.as_dict() for i in expected]}]}


def test_keywords_from_standard_input_as_a_table_and_as_csv(cli):
    (first, *_) = extract_keywords(FARM)
    table = cli("keywords", "-", "--words", stdin=FARM.encode()).out.splitlines()
    assert table[1].split(None, 1) == ["0:00", ", ".join(keyword.word for keyword in first.keywords)]
    sheet = rows(cli("keywords", "-", "--csv", stdin=FARM.encode()).out)
    listed = [row["text"] for row in sheet if (row["interval"], row["kind"]) == ("0", "keyword")]
    assert listed == [keyword.word for keyword in first.keywords]


@pytest.mark.parametrize("command", [["keywords"], ["relate"], ["search", "tractor"]])
def test_a_bad_file_is_named_and_loses_no_other(cli, command):
    save("cut.json", FARM[:40]), save("farm.json", FARM)
    result = cli(*command, "cut.json", "--json", "missing.vtt", "farm.json")
    assert result.code == 1
    assert [line.split(": ")[1] for line in result.err.splitlines()] == ["cut.json", "missing.vtt"]
    assert "farm.json" in json.dumps(json.loads(result.out))


def test_a_bad_setting_or_word_list_is_said_once_and_stops_all(cli):
    save("a.json", FARM), save("b.json", FARM)
    for option in (["--budget", "0"], ["--language", "klingon"], ["--glossary", "missing.txt"]):
        result = cli("keywords", "a.json", "b.json", *option)
        assert (result.code, result.out, len(result.err.splitlines())) == (1, "", 1)


@pytest.mark.parametrize("command", ["keywords", "transcript", "catch-up"])
def test_every_output_says_that_times_are_estimated(cli, command):
    save("plain.txt", UNTIMED), save("farm.json", FARM)
    assert ESTIMATED in cli(command, "plain.txt").out
    assert ESTIMATED not in cli(command, "farm.json").out
    assert '"times_estimated": true' in cli(command, "plain.txt", "--json").out
    assert {row["times_estimated"] for row in rows(cli(command, "plain.txt", "--csv").out)} == {"true"}


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
@pytest.mark.parametrize("command", [["keywords"], ["catch-up"], ["relate"], ["search", "ტრაქტორი"]])
def test_every_output_warns_of_an_unsupported_language(cli, command, form):
    georgian = own_json((0, "A", "ტრაქტორი ძალიან ძველია და ახალი ძრავა სჭირდება რადგან ზეთი გაჟონავს ყოველ დღე"))
    (interval,) = extract_keywords(georgian)
    result = cli(*command, save("farm.json", georgian), *form)
    assert interval.warning[:30] in result.out + result.err


def test_transcript_shows_how_a_file_was_read(cli):
    save("a.txt", "WEBVTT\n\n00:01.000 --> 00:04.500\n<v Ana>Fish &amp; chips.\n")
    assert cli("transcript", "a.txt").out.splitlines() == [
        "Read as webvtt: 1 utterance, 1 speaker",
        "0:01-0:04  Ana  Fish & chips.",
    ]
    spoken = [{"start": 1, "end": 4.5, "speaker": "Ana", "text": "Fish & chips.", "times_estimated": False}]
    assert cli("transcript", "a.txt", "--json").json["utterances"] == spoken


@pytest.mark.parametrize(("since", "seconds"), [("1", 60), ("1:30", 90), ("0:03:05", 185)])
def test_catch_up_since_a_time(cli, since, seconds):
    answer = cli("catch-up", save("farm.json", FARM), "--since", since, "--json").json
    assert answer == json.loads(json.dumps(catch_up(FARM, since=seconds).as_dict())) | {"warnings": []}


def test_silence_is_no_gap(cli):
    assert cli("catch-up", save("farm.json", FARM), "--json").json["gaps"] == []
    assert "2:00-3:00" not in cli("catch-up", "farm.json").out


def test_transcript_with_a_glossary_writes_corrected_captions(cli):
    heard = own_json((1, "Ana", "The post grass migration <b> ends --> today."), (9, None, "Fine."))
    arguments = ["transcript", save("a.json", heard), "--glossary", save("names.txt", "Postgres = post grass")]
    captions = cli(*arguments).out
    assert 'NOTE Postgres was heard as "post grass".' in captions
    assert parse_transcript(captions).utterances == parse_transcript(heard.replace("post grass", "Postgres")).utterances
    assert [(c["heard"], c["name"]) for c in cli(*arguments, "--json").json["corrections"]] == [
        ("post grass", "Postgres")
    ]
    assert "post grass" in rows(cli(*arguments, "--csv").out)[0]["heard"]
    assert cli(*arguments, "-o", "a.srt").code == 0
    assert read_transcript("a.srt").utterances[0].text.startswith("The Postgres migration")
    assert "--replace" in cli(*arguments, "-o", "a.json").err and Path("a.json").read_text() == heard


@pytest.mark.parametrize("command", [["keywords"], ["relate"], ["search", "secret"]])
def test_a_folders_other_files_are_passed_over_and_named(cli, command):
    save("all/farm.json", FARM), save("all/deploy.pem", "The secret key."), save("all/farm.json.bak", FARM)
    result = cli(*command, "all", "--json")
    assert result.code == 0 and "deploy.pem" not in result.out and ".bak" not in result.out
    assert "Passed over deploy.pem" in result.err and "to include it" in result.err
    assert "deploy.pem" in cli(*command, "all/deploy.pem", "--json").out


def test_search_filters_files_by_date_and_speaker(cli):
    save("all/2024-03-05 farm.json", FARM), save("all/2024-06-01 farm.json", FARM)

    def dates(*options):
        return [hit["held_at"] for hit in cli("search", "tractor", "all", "--json", *options).json["hits"]]

    assert dates("--order", "date") == ["2024-06-01", "2024-03-05"]
    assert dates("--before", "2024-06-01") == ["2024-03-05"]
    assert dates("--speaker", "Bo") == []
    assert "not a date" in cli("search", "tractor", "all", "--after", "5/3/24").err


def test_relate_gives_the_librarys_scores_and_reasons(cli):
    for name, text in MINUTES.items():
        save(f"notes/{name}.txt", text)
    save("notes/.hidden/secret.txt", "Hidden files are passed over.")
    minutes = cli("relate", "notes", "notes/monday/alert.txt", "--method", "tfidf-cos", "--json").json["minutes"]
    (match,) = relate(MINUTES, method="tfidf-cos").related("monday/alert")
    assert len(minutes) == 3
    (found,) = minutes[0]["related"]
    assert (found["meeting"], found["score"]) == (f"notes/{match.id}.txt", match.score)
    assert [shared["name"] for shared in found["shared"]] == [shared.name for shared in match.shared]


def test_sections_and_passages_take_part(cli):
    save("all/notes.md", NOTES), save("all/farm.json", FARM), save("all/alert.txt", MINUTES["monday/alert"])
    alert, passage, sensor, party = cli("relate", "all", "--json").json["minutes"]
    assert [(m["name"], m["start"]) for m in (alert, sensor, party)] == [("", None), ("Sensor", None), ("Party", None)]
    assert (passage["start"], passage["end"]) == (0, 195)
    assert "Sensor" in [other["name"] for other in alert["related"]]
    assert party["related"] == []
    assert "notes.md: Party\n  Nothing is related." in cli("relate", "all").out


def test_an_agenda_with_times_is_a_minute_and_an_empty_file_is_mentioned(cli):
    save("agenda.txt", "10:15 Flour prices\n10:30 The new oven\n10:45 Holidays\n"), save("empty.txt", "")
    result = cli("relate", "agenda.txt", "empty.txt", "--json")
    assert [minute["start"] for minute in result.json["minutes"]] == [None]
    assert result.err == "empty.txt: The file holds no text.\n"


def test_a_folder_laid_out_like_the_bucket_is_read_like_it(cli):
    save("b/transcripts/monday.json", FARM), save("b/transcripts/sunday.json", FARM)
    save("b/minutes/sunday/all.txt", "\n".join(utterance.text for utterance in parse_transcript(FARM).utterances))
    save("b/minutes/monday/alert.txt", MINUTES["monday/alert"]), save("b/ignore.txt", "tractor\n")
    minutes = cli("relate", "b", "--json").json["minutes"]
    files = ["minutes/monday/alert.txt", "minutes/sunday/all.txt", "transcripts/monday.json"]
    assert [minute["meeting"] for minute in minutes] == [f"b/{name}" for name in files]
    assert "tractor" not in cli("keywords", "b").out


def test_entities_threads_and_vocabulary(cli):
    save("a.txt", "The Kovalenta cells hold their voltage. We order the cells from Kovalenta on Monday.")
    save("b.txt", "The Covalenta cells arrived, and Covalenta measured their voltage.")
    arguments = ["relate", "a.txt", "b.txt", save("c.txt", MINUTES["tuesday/party"])]
    arguments += ["--glossary", save("names.txt", "Kovalenta")]
    assert 'Kovalenta (heard as "Covalenta")' in cli(*arguments).out
    entities = {row["name"]: row for row in rows(cli(*arguments, "--entities", "--csv").out)}
    assert entities["Kovalenta"] == {"name": "Kovalenta", "mentions": "4", "heard_as": "Covalenta"}
    assert [row["meeting"] for row in rows(cli(*arguments, "--threads", "--csv").out)] == ["a.txt", "b.txt"]
    assert "Kovalenta\t\t\tKovalenta" in cli(*arguments, "--vocabulary").out.splitlines()


def test_search_finds_speech_and_sections(cli):
    save("farm.json", FARM), save("notes.md", NOTES)
    hits = cli("search", "proximaty sensors", "--json", "farm.json", "notes.md").json["hits"]
    assert {(hit["meeting"], hit["start"], hit["minute"]) for hit in hits} == {
        ("farm.json", 190, None),
        ("notes.md", None, "Sensor"),
    }
    assert len(rows(cli("search", "sensor", "farm.json", "notes.md", "--csv", "--limit", "1").out)) == 1
    assert cli("search", "xylophone", "farm.json") == (0, "Nothing was found.\n", "")
