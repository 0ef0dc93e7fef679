import json

import pytest

from minutewise import extract_keywords, limits, parse_transcript
from minutewise.service.aws import client
from tests.harness import Stack, own_json, soon

MEETING = own_json(
    (2, "Chair", "The forklift battery fails whenever the warehouse charger overheats."),
    (30, "Engineer", "A spare battery would keep the forklift moving."),
    (70, "Buyer", "The supplier sent a duplicate invoice, so the supplier owes a refund."),
    (190, "Chair", "Greenhouse irrigation needs a new moisture sensor."),
)
TRACTOR = "The tractor engine leaks oil, so the tractor needs a gasket."
VIOLIN = "The violin strings snapped and the violin bridge cracked."


def library_keywords(text, **options):
    return [interval.as_dict() for interval in extract_keywords(parse_transcript(text), **options)]


def test_a_dropped_transcript_gives_the_keywords_of_the_library(stack):
    stack.drop({"transcripts/board.json": MEETING})

    assert stack.get("/meetings/board/keywords")["intervals"] == library_keywords(MEETING)


def test_a_meeting_dropped_interval_by_interval_gives_the_same(stack):
    utterances = json.loads(MEETING)["utterances"]
    for index in (3, 0, 1):
        spoken = [utterance for utterance in utterances if utterance["start"] // 60 == index]
        stack.drop({f"intervals/board/{index}.json": json.dumps({"utterances": spoken})})

    assert stack.get("/meetings/board/keywords")["intervals"] == library_keywords(MEETING)
    assert stack.get("/meetings/board")["live"]


def test_the_parameters_of_the_template_reach_the_scoring(tmp_path):
    given = {"KeywordMethod": "corerank", "IntervalSeconds": "120", "Window": "4", "Budget": "3", "DensityWeight": "2"}
    with Stack(tmp_path, parameters=given) as stack:
        stack.drop({"board.json": MEETING})
        found = stack.get("/meetings/board/keywords")["intervals"]

    options = {"method": "corerank", "interval_seconds": 120, "window": 4, "budget": 3, "density_weight": 2}
    assert found == library_keywords(MEETING, **options)


def test_the_table_has_one_readable_item_per_interval(stack):
    stack.drop({"board.json": own_json((0, None, VIOLIN))})
    stack.drop({"board.json": MEETING})

    items = {int(item["interval"]["N"]): item for item in stack.items() if "interval" in item}
    assert sum("interval" in item for item in stack.items()) == len(items) == 3
    assert items[1]["meeting"] == {"S": "board"}
    assert {"S": "invoice"} in items[1]["keywords"]["L"]


def test_an_empty_file_does_not_blank_the_live_interval_beside_it(stack):
    stack.drop({"intervals/live/0.txt": VIOLIN, "intervals/live/0.vtt": ""})
    assert "violin" in stack.keywords("live")[0]


def test_an_unreadable_file_is_a_problem_and_disturbs_nothing_else(stack):
    stack.drop({"board.txt": VIOLIN, "transcripts/board.json": '{"utterances": [{"start": 0, "te', "notes": "x"})

    problems = {problem["key"]: problem["cause"] for problem in stack.get("/problems")["problems"]}
    assert problems.keys() == {"transcripts/board.json", "notes"}
    assert "JSON" in problems["transcripts/board.json"]
    assert "violin" in stack.keywords("board")[0]

    stack.drop({"transcripts/board.json": MEETING})
    assert stack.call("DELETE", "/problems", params={"key": "notes"}).ok
    assert stack.get("/problems")["problems"] == []


@pytest.mark.parametrize(
    ("key", "body", "cause"),
    [
        ("intervals/live/999999.txt", VIOLIN, "past the limit of 48 hours"),
        ("intervals/live/0.txt", f"{VIOLIN} " * 6000, "more text than can be spoken"),
        ("minutes/board/all.md", "".join(f"# Item {n}\n\n{VIOLIN}\n\n" for n in range(501)), "500 sections"),
    ],
    ids=["index", "interval", "sections"],
)
def test_a_file_past_a_limit_is_a_problem(stack, key, body, cause):
    stack.drop({key: body})

    (problem,) = stack.get("/problems")["problems"]
    assert cause in problem["cause"]


def test_a_file_past_the_size_limit_is_a_problem(stack, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    stack.drop({"recording.txt": b"x" * (limits.MEGABYTE + 1)})

    assert "larger than 1 MB" in stack.get("/problems")["problems"][0]["cause"]


def test_the_access_check_of_amazon_transcribe_is_no_problem(stack):
    stack.drop({"transcripts/.write_access_check_file.temp": "", "transcripts/": ""})

    assert stack.get("/problems")["problems"] == stack.get("/meetings")["meetings"] == []


def test_a_change_of_the_word_lists_indexes_everything_again(stack):
    stack.drop({"board.json": MEETING})
    stack.drop({"ignore.txt": "forklift\r\nsupplier\r\n", "glossary.txt": "moisture sensor\n"})

    lists = {"ignore": ["forklift", "supplier"], "glossary": ["moisture sensor"]}
    assert stack.get("/meetings/board/keywords")["intervals"] == library_keywords(MEETING, **lists)
    assert "forklift" not in stack.keywords("board")[0]

    stack.drop({"ignore.txt": None})
    assert "forklift" in stack.keywords("board")[0]


def test_a_document_with_headings_is_one_minute_per_section(stack):
    stack.drop({"minutes/board/notes.md": f"# Farm\n\n{TRACTOR}\n\n# Music\n\n{VIOLIN}\n\n# Farm\n\nHay is dear.\n"})

    minutes = stack.get("/meetings/board/minutes")["minutes"]
    assert [minute["name"] for minute in minutes] == ["notes: Farm", "notes: Music", "notes: Farm (2)"]
    assert VIOLIN in minutes[1]["text"]


def test_new_keywords_finished_runs_and_deletions_reach_eventbridge(stack):
    events, sqs, bus = client("events"), client("sqs"), stack.deployment.environment["MINUTEWISE_BUS"]
    queue = sqs.create_queue(QueueName=stack.deployment.stack)["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=queue, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    events.put_rule(Name="all", EventBusName=bus, EventPattern=json.dumps({"source": ["minutewise"]}))
    events.put_targets(Rule="all", EventBusName=bus, Targets=[{"Id": "queue", "Arn": arn}])

    def next_event():
        return json.loads(soon(lambda: sqs.receive_message(QueueUrl=queue).get("Messages"))[0]["Body"])

    stack.drop({"intervals/team/live/2.txt": TRACTOR})
    event = next_event()
    assert (event["detail-type"], event["detail"]["meeting"]) == ("Keywords Ready", "team~2Flive")
    assert [(i["index"], "tractor" in i["keywords"]) for i in event["detail"]["intervals"]] == [(2, True)]

    run = stack.run()
    event = next_event()
    assert (event["detail-type"], event["detail"]["id"], event["detail"]["status"]) == (
        "Run Finished",
        run["id"],
        "succeeded",
    )

    stack.call("DELETE", "/meetings/team~2Flive")
    event = next_event()
    assert (event["detail-type"], event["detail"]) == (
        "Meeting Deleted",
        {"space": "main", "meeting": "team~2Flive", "name": "team/live"},
    )
