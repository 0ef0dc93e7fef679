import itertools
import json

import pytest

from minutewise import limits, relate
from minutewise.minutes import METHODS
from minutewise.service.aws import client
from minutewise.service.runs import answers, garbage, names, planning
from tests.faults.library import unpacked
from tests.harness import own_json

MINUTES = {
    "monday/alert": "The app raises an alert whenever the proximity sensor of the smartphone is covered.",
    "tuesday/party": "The summer party needs a singer, a cake and a bigger room.",
    "tuesday/sensor": "We measured the range of the proximity sensor on the smart foam.",
}
DATABASE = {
    "2024-03-05 plan/database": "We will move the billing database to Postgres once the backup is done.",
    "2024-01-09 trial/database": "The backup of the billing database on post grass took nine hours.",
    "2024-02-01 party/party": "The summer party needs a singer, a cake and a bigger room.",
}
THEMES = [
    "tractor engine gasket diesel piston",
    "violin string bridge rosin concerto",
    "harbor crane anchor ferry cargo",
    "bakery oven yeast flour pastry",
]


def drop_minutes(stack, minutes):
    stack.drop({f"minutes/{name}.txt": text for name, text in minutes.items()})


def as_names(minutes):
    return {
        f"{minute['meeting']}/{minute['name']}": [
            (f"{other['meeting']}/{other['name']}", pytest.approx(other["score"])) for other in minute["related"]
        ]
        for minute in minutes
    }


def library(minutes, **options):
    result = relate(minutes, **options)
    return {name: [(match.id, match.score) for match in result.related(name)] for name in minutes}


def test_a_run_relates_minutes_and_says_why(stack):
    drop_minutes(stack, MINUTES)
    run = stack.run()

    answer = stack.get("/meetings/monday/related")
    assert (run["status"], run["texts"], answer["run"], answer["stale"]) == ("succeeded", 3, run["id"], False)
    ((relation,),) = [minute["related"] for minute in answer["minutes"]]
    assert (relation["meeting"], relation["name"]) == ("tuesday", "sensor")
    assert {
        "name": "smartphone",
        "here": ["smartphone"],
        "there": ["smart foam"],
        "heard_as": ["smart foam"],
    } in relation["shared"]
    (thread,) = stack.get("/threads")["threads"]
    assert {minute["name"] for minute in thread["minutes"]} == {"alert", "sensor"}


def test_the_three_stages_are_visible_in_order(stack):
    drop_minutes(stack, MINUTES)
    arn = stack.execution(stack.run()["id"])["executionArn"]

    history = client("stepfunctions").get_execution_history(executionArn=arn)["events"]
    entered = [event["stateEnteredEventDetails"]["name"] for event in history if "stateEnteredEventDetails" in event]
    stages_of_the_paper = ["Stop-word elimination", "Clustering", "Similarity"]
    assert [name for name in entered if name in stages_of_the_paper] == stages_of_the_paper


@pytest.mark.parametrize("method", [METHODS[0], "tfidf-jac"])
def test_batches_shards_and_pages_give_the_result_of_the_library(stack, monkeypatch, method):
    monkeypatch.setattr(planning, "TEXTS_PER_BATCH", 5)
    monkeypatch.setattr(planning, "TEXTS_PER_SHARD", 6)
    monkeypatch.setattr(answers, "PER_PAGE", 4)
    minutes = {
        f"day{day}/item{number}": f"We discussed the {' and the '.join(words)}."
        for number, theme in enumerate(THEMES)
        for day, words in enumerate(itertools.combinations(theme.split(), 4))
    }
    drop_minutes(stack, minutes)
    run = stack.run(method=method)

    page, found = run["result"], []
    while found.extend(page["minutes"]) or page["next"]:
        page = stack.get(f"/runs/{run['id']}", next=page["next"])["result"]
    assert len(found) == len(minutes)
    assert {name: dict(related) for name, related in as_names(found).items()} == {
        name: dict(related) for name, related in library(minutes, method=method).items()
    }
    assert any(minute["related"] for minute in found)


def test_only_a_default_run_over_all_meetings_is_published(stack):
    drop_minutes(stack, MINUTES)
    partial = stack.run(meetings=["tuesday"])

    assert as_names(partial["result"]["minutes"]).keys() == {"tuesday/party", "tuesday/sensor"}
    assert stack.get("/meetings/monday/related") == {
        "minutes": [],
        "run": None,
        "stale": True,
        "failure": None,
        "next": None,
    }


def test_a_change_makes_the_answer_stale_and_a_deletion_shows_at_once(stack):
    drop_minutes(stack, MINUTES)
    stack.run()

    drop_minutes(stack, {"friday/cake": "The cake was late."})
    answer = stack.get("/meetings/monday/related")
    assert answer["stale"]
    assert len(answer["minutes"][0]["related"]) == 1

    stack.call("DELETE", "/meetings/tuesday")
    assert stack.get("/meetings/monday/related")["minutes"][0]["related"] == []
    assert stack.get("/threads")["threads"] == []
    assert "foam" not in json.dumps(stack.get("/entities"))


def test_a_meeting_without_minutes_takes_part_as_passages(stack):
    drop_minutes(stack, MINUTES)
    stack.drop({"friday.json": own_json((65, "Tester", "The proximity sensor of the smartphone failed its test."))})
    stack.run()

    (passage,) = stack.get("/meetings/friday/related")["minutes"]
    assert (passage["start"], passage["end"]) == (65, 70)
    assert "sensor" in passage["name"]
    assert {other["name"] for other in passage["related"]} == {"alert", "sensor"}


def test_japanese_minutes_relate(stack):
    minutes = {
        "月曜/倉庫": "倉庫のフォークリフトの充電器が故障したので、バッテリーを交換します。",
        "火曜/整備": "フォークリフトのバッテリーと充電器を倉庫で点検しました。",
        "火曜/宴会": "夏の宴会には歌手とケーキと広い部屋が必要です。",
    }
    drop_minutes(stack, minutes)
    stack.run()

    assert [other["name"] for other in stack.get("/meetings/月曜/related")["minutes"][0]["related"]] == ["整備"]


def test_a_run_waits_for_files_that_have_just_landed(stack):
    for name, text in MINUTES.items():
        client("s3").put_object(Bucket=stack.bucket, Key=f"minutes/{name}.txt", Body=text)

    assert stack.run()["texts"] == 3


def test_a_run_over_nothing_succeeds(stack):
    run = stack.run()

    assert (run["status"], run["result"]["minutes"]) == ("succeeded", [])


@pytest.mark.parametrize(
    ("request_body", "status", "cause"),
    [
        ({"method": "magic"}, 400, "tfidf-jac"),
        ({"meetings": ["sunday"]}, 404, "sunday"),
        ({"meeting": "monday"}, 400, "meeting"),
        ({"meetings": ["monday", "tuesday"]}, 400, "name the meetings"),
        ({}, 400, "another space"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(stack, monkeypatch, request_body, status, cause):
    monkeypatch.setattr(limits, "RUN_TEXTS", 2)
    monkeypatch.setattr(limits, "SPACE_TEXTS", 2)
    drop_minutes(stack, MINUTES)

    response = stack.call("POST", "/runs", json=request_body)
    assert response.status_code == status
    assert cause in response.json()["message"]
    assert stack.get("/runs")["runs"] == []


def test_old_runs_are_forgotten_but_the_published_one_stays(stack, monkeypatch):
    monkeypatch.setattr(garbage, "KEPT_RUNS", 1)
    drop_minutes(stack, MINUTES)
    published, old, _ = stack.run(), stack.run(meetings=["monday"]), stack.run(meetings=["tuesday"])

    assert stack.call("GET", f"/runs/{old['id']}").status_code == 404
    assert old["id"] not in str(client("s3").list_objects_v2(Bucket=stack.work_bucket)["Contents"])
    assert stack.get("/meetings/monday/related")["run"] == published["id"]


def test_relations_say_which_came_first_and_a_thread_is_in_date_order(stack):
    drop_minutes(stack, DATABASE)
    stack.run()

    earlier = {
        one["held_at"]: [other["earlier"] for other in one["related"]] for one in stack.get("/related")["minutes"]
    }
    assert earlier == {"2024-03-05": [True], "2024-01-09": [False], "2024-02-01": []}
    (thread,) = stack.get("/threads")["threads"]
    assert [minute["held_at"] for minute in thread["minutes"]] == ["2024-01-09", "2024-03-05"]


def test_an_accepted_proposal_joins_the_glossary_and_the_vocabulary(stack):
    drop_minutes(stack, DATABASE)
    stack.run()

    assert stack.get("/proposals")["proposals"] == [{"name": "Postgres", "heard_as": ["post grass"], "mentions": 2}]
    assert "post grass" in names.spellings_of("main", "POSTGRES")
    assert stack.call("POST", "/proposals/accept", json={"name": "postgres"}).status_code == 200
    assert stack.get("/proposals")["proposals"] == []
    assert stack.call("POST", "/proposals/accept", json={"name": "Søren"}).status_code == 404
    stack.call("POST", "/proposals/accept", json={"name": "Søren", "heard_as": []})
    assert stack.get("/words/glossary")["words"] == ["Postgres = post grass", "Søren"]
    rows = stack.call("GET", "/entities/vocabulary", params={"language": "da"}).text.splitlines()
    assert [row.split("\t")[0] for row in rows[1:]] == ["Postgres", "Søren"]


def test_a_rejected_name_is_neither_proposed_nor_taught(stack):
    drop_minutes(stack, DATABASE)
    stack.run()
    stack.call("POST", "/proposals/reject", json={"name": "Postgres"})

    assert stack.get("/proposals")["proposals"] == []
    assert "Postgres" not in stack.call("GET", "/entities/vocabulary").text


def test_a_large_space_relates_only_what_changed_and_forgets_what_was_deleted(stack, monkeypatch):
    def relations_of(meeting):
        return {
            other["meeting"]
            for minute in stack.get(f"/meetings/{meeting}/related")["minutes"]
            for other in minute["related"]
        }

    def stored(run):
        listed = client("s3").list_objects_v2(Bucket=stack.work_bucket, Prefix=f"spaces/main/results/{run['id']}/shard")
        return listed["KeyCount"]

    monkeypatch.setattr(limits, "FRESH_RUN_TEXTS", 5)
    monkeypatch.setattr(planning, "TEXTS_PER_SHARD", 1)
    drop_minutes(stack, {f"{theme.split()[0]}{day}/item": f"The {theme}." for theme in THEMES for day in range(3)})
    first = stack.run()
    drop_minutes(stack, {"today/item": "Kovalenta tuned the violin, and the string needs rosin before the concerto."})
    second = stack.run()

    assert (second["texts"], stored(second) < stored(first)) == (13, True)
    assert relations_of("today") == {"violin0", "violin1", "violin2"}
    assert relations_of("violin0") == {"today", "violin1", "violin2"}
    assert relations_of("harbor0") == {"harbor1", "harbor2"}
    assert [len(thread["minutes"]) for thread in stack.get("/threads")["threads"]] == [4, 3, 3, 3]
    assert {entity["name"]: entity["mentions"] for entity in stack.get("/entities")["entities"]}["rosin"] == 4

    stack.call("DELETE", "/meetings/today")
    assert relations_of("violin0") == {"violin1", "violin2"}
    stack.run()
    assert {entity["name"]: entity["mentions"] for entity in stack.get("/entities")["entities"]}["rosin"] == 3
    for entry in client("s3").list_objects_v2(Bucket=stack.work_bucket)["Contents"]:
        body = client("s3").get_object(Bucket=stack.work_bucket, Key=entry["Key"])["Body"].read()
        assert "ovalenta" not in unpacked(entry["Key"], body)
