import json
from pathlib import Path

import pytest
import requests

from minutewise import extract_keywords, limits, parse_transcript
from minutewise.service.access.scope import SYSTEM
from minutewise.service.queries import paging
from tests.harness import own_json

MEETING = own_json(
    (2, "Chair", "The forklift battery fails whenever the warehouse charger overheats."),
    (70, "Buyer", "The supplier sent a duplicate invoice, so the supplier owes a refund."),
    (190, "Chair", "Greenhouse irrigation needs a new moisture sensor."),
)


def test_the_openapi_file_equals_the_routes(stack):
    """To update it: curl <a local stack>/openapi.json > docs/openapi.json"""
    served = requests.get(f"{stack.url}/openapi.json", timeout=30).json()

    assert served == json.loads((Path(__file__).parents[2] / "docs/openapi.json").read_text())


@pytest.mark.parametrize(
    ("identifier", "name"),
    [
        ("team~2Fretro ~231~3F 50~25 ~7E", "team/retro #1? 50% ~"),
        ('“Q1” — a+b, "c" 🎉', '“Q1” — a+b, "c" 🎉'),
        ("बैठक・定例会", "बैठक・定例会"),
    ],
)
def test_any_name_can_be_stored_read_and_deleted(stack, identifier, name):
    assert stack.call("PUT", f"/meetings/{identifier}/transcript", data=MEETING).ok
    stack.wait_until_indexed()

    assert [(m["id"], m["name"]) for m in stack.get("/meetings")["meetings"]] == [(identifier, name)]
    assert "invoice" in stack.keywords(identifier)[1]
    assert stack.call("DELETE", f"/meetings/{identifier}").json() == {"deleted": 1, "kept": []}
    assert stack.call("GET", f"/meetings/{identifier}").status_code == 404


def test_a_summary_is_derived_from_all_of_a_meetings_files(stack):
    stack.call("PUT", "/meetings/board/intervals/1", data=own_json((10, "Buyer", "The invoice is late.")))
    stack.call("PUT", "/meetings/board/intervals/4", data=own_json((250, "Chair", "Pay the invoice.")))
    stack.call("PUT", "/meetings/board/minutes/money", data="The invoice was paid.")
    stack.wait_until_indexed()

    summary = stack.get("/meetings/board")
    assert (summary["intervals"], summary["duration"], summary["minutes"]) == (2, 255, ["money"])
    assert (summary["speakers"], summary["keywords"][0]) == (["Buyer", "Chair"], "invoice")
    assert stack.get("/meetings/board/transcript")["intervals"][0]["utterances"][0]["start"] == 70
    assert stack.get("/meetings/board/catch-up")["gaps"][-1] == {"start": 120, "end": 240}


def test_keywords_of_a_body_are_the_librarys_and_nothing_is_stored(stack):
    answer = stack.call("POST", "/keywords", data=MEETING).json()

    assert answer["intervals"] == [interval.as_dict() for interval in extract_keywords(parse_transcript(MEETING))]
    assert stack.get("/meetings")["meetings"] == []


def test_a_bad_upload_is_refused_and_replaces_nothing(stack):
    stack.call("PUT", "/meetings/board/transcript", data=MEETING)

    for body, cause in ((b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "PDF"), (b"", "no text"), (b"x" * (5 << 20), "/uploads")):
        response = stack.call("PUT", "/meetings/board/transcript", data=body)
        assert response.status_code == 400
        assert cause in response.json()["message"]
    stack.wait_until_indexed()
    assert set(stack.keywords("board")) == {0, 1, 3}


def test_a_large_file_goes_by_presigned_url(stack):
    url = stack.call("POST", "/uploads", json={"meeting": "team~2Fboard", "size": len(MEETING)}).json()["url"]
    assert requests.put(url, data=MEETING, timeout=30).ok
    stack.wait_until_indexed()

    assert "invoice" in stack.keywords("team~2Fboard")[1]
    assert stack.call("POST", "/uploads", json={"meeting": "a", "size": limits.FILE_BYTES + 1}).status_code == 400


def test_json_is_understood_when_curl_calls_it_a_form(stack):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    response = stack.call("POST", "/runs", data='{"meetings": ["absent"]}', headers=form)

    assert response.status_code == 404


@pytest.mark.parametrize(
    ("path", "name", "field", "expected"),
    [
        ("/meetings", "meetings", "id", ["a", "a b", "ab", "a~2Fb"]),
        ("/meetings/a/keywords", "intervals", "index", [0, 1, 3]),
        ("/problems", "problems", "key", ["x.json", "y.json"]),
    ],
)
def test_lists_page_with_next_when_an_answer_would_grow_too_large(stack, monkeypatch, path, name, field, expected):
    monkeypatch.setattr(paging, "PAGE_BYTES", 1)
    stack.drop({f"{meeting}.json": MEETING for meeting in ("a", "ab", "a b", "a/b")} | {"x.json": "{", "y.json": "{"})

    pages = [stack.get(path)]
    while pages[-1]["next"]:
        pages.append(stack.get(path, next=pages[-1]["next"]))
    assert [[entry[field] for entry in page[name]] for page in pages] == [[value] for value in expected]


def test_an_interval_has_a_graph_of_words_with_its_keywords_marked(stack):
    stack.drop({"board.json": MEETING})

    graph = stack.get("/meetings/board/intervals/1/graph")
    assert {node["word"] for node in graph["nodes"] if node["keyword"]} == stack.keywords("board")[1]
    assert {"duplicate", "invoice"} in [{edge["source"], edge["target"]} for edge in graph["edges"]]


def test_word_lists_can_be_set_through_the_api(stack):
    stack.drop({"board.json": MEETING})
    stack.call("PUT", "/words/ignore", data="invoice\n")
    stack.wait_until_indexed()

    assert stack.get("/words/ignore")["words"] == ["invoice"]
    assert "invoice" not in stack.keywords("board")[1]


@pytest.mark.parametrize(
    ("method", "path", "status", "cause"),
    [
        ("GET", "/meetings/absent/keywords", 404, "no such meeting"),
        ("GET", "/runs/absent", 404, "no such run"),
        ("GET", "/nowhere", 404, "no such route"),
        ("PUT", "/meetings/a/intervals/first", 400, "integer"),
        ("PUT", "/meetings/..~2Fa/transcript", 400, "hidden"),
    ],
)
def test_errors_are_json_that_names_the_cause(stack, method, path, status, cause):
    response = stack.call(method, path)

    assert response.status_code == status
    assert cause in response.json()["message"]


def test_a_language_without_stop_words_is_said_in_the_summary(stack):
    welsh = "Mae angen i ni drafod y gyllideb ar gyfer y flwyddyn nesaf, ac mae hi wedi bod yn anodd iawn i bawb. "
    stack.drop({"cyfarfod.txt": welsh * 2, "board.json": MEETING})

    assert stack.get("/meetings/cyfarfod")["warnings"] == [
        stack.get("/meetings/cyfarfod/keywords")["intervals"][0]["warning"]
    ]
    assert stack.get("/meetings/board")["warnings"] == []


def test_a_body_that_api_gateway_has_garbled_as_text_is_refused(stack):
    event = json.loads((Path(__file__).parents[2] / "events/api.json").read_text())
    event |= {"rawPath": "/keywords", "isBase64Encoded": False, "queryStringParameters": {}}
    event["requestContext"]["authorizer"] = {"lambda": SYSTEM.to_context()}
    event["requestContext"]["http"] |= {"method": "POST", "path": "/keywords"}

    def answer(encoding):
        body = "The café needs a new oven.".encode(encoding).decode(errors="replace")
        return stack.runtime.invoke(stack.deployment.functions["ApiFunction"], event | {"body": body})

    assert "café" in [k["word"] for k in json.loads(answer("utf-8")["body"])["intervals"][0]["keywords"]]
    assert answer("cp1252")["statusCode"] == 400
    assert "application/octet-stream" in answer("cp1252")["body"]
