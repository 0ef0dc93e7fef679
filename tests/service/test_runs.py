import itertools
import json

import pytest

from minutewise import limits, relate
from minutewise.minutes import METHODS
from minutewise.service.aws import client
from minutewise.service.runs import answers, results, stages
from tests.harness import own_json

MINUTES = {
    "monday/alert": "The app raises an alert whenever the proximity sensor of the smartphone is covered.",
    "tuesday/party": "The summer party needs a singer, a cake and a bigger room.",
    "tuesday/sensor": "We measured the range of the proximity sensor on the smart foam.",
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
    assert {"name": "smartphone", "here": ["smartphone"], "there": ["smart foam"]} in relation["shared"]
    (thread,) = stack.get("/threads")["threads"]
    assert {minute["name"] for minute in thread["minutes"]} == {"alert", "sensor"}
    assert "smartphone" in stack.call("GET", "/entities/vocabulary").text


def test_the_three_stages_are_visible_in_order(stack):
    drop_minutes(stack, MINUTES)
    arn = stack.execution(stack.run()["id"])["executionArn"]

    history = client("stepfunctions").get_execution_history(executionArn=arn)["events"]
    entered = [event["stateEnteredEventDetails"]["name"] for event in history if "stateEnteredEventDetails" in event]
    stages_of_the_paper = ["Stop-word elimination", "Clustering", "Similarity"]
    assert [name for name in entered if name in stages_of_the_paper] == stages_of_the_paper


@pytest.mark.parametrize("method", [METHODS[0], "tfidf-jac"])
def test_batches_blocks_shelves_and_pages_give_the_result_of_the_library(stack, monkeypatch, method):
    monkeypatch.setattr(stages, "TEXTS_PER_BATCH", 5)
    monkeypatch.setattr(stages, "TEXTS_PER_BLOCK", 7)
    monkeypatch.setattr(results, "TEXTS_PER_SHELF", 6)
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
    assert stack.get("/meetings/monday/related") == {"minutes": [], "run": None, "stale": True, "next": None}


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
        ({}, 400, "name the meetings"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(stack, monkeypatch, request_body, status, cause):
    monkeypatch.setattr(limits, "RUN_TEXTS", 2)
    drop_minutes(stack, MINUTES)

    response = stack.call("POST", "/runs", json=request_body)
    assert response.status_code == status
    assert cause in response.json()["message"]
    assert stack.get("/runs")["runs"] == []


def test_old_runs_are_forgotten_but_the_published_one_stays(stack, monkeypatch):
    monkeypatch.setattr(results, "KEPT_RUNS", 1)
    drop_minutes(stack, MINUTES)
    published, old, _ = stack.run(), stack.run(meetings=["monday"]), stack.run(meetings=["tuesday"])

    assert stack.call("GET", f"/runs/{old['id']}").status_code == 404
    assert old["id"] not in str(client("s3").list_objects_v2(Bucket=stack.work_bucket)["Contents"])
    assert stack.get("/meetings/monday/related")["run"] == published["id"]
