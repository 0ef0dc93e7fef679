from minutewise import limits, parse_transcript
from minutewise.search import Archive
from minutewise.service.aws import client
from minutewise.service.index import merging, opening, stored
from minutewise.service.index.stored import read_manifest
from tests.harness import own_json

BOARD = own_json(
    (5, "Maren", "The forklift battery drains by noon, and the forklift charger trips the breaker."),
    (65, "Priya", "The supplier sent a duplicate invoice, so hold the invoices in S3."),
    (130, "Tomas", "I will recalibrate the proximity sensor of the smart phone."),
)
RETRO = own_json((70, "Ana", "A fork lift blocked the gate, and the invoyce for the smartphone is late."))
MINUTES = {
    "sensor": "We measured the proximity censor on the smut at phone.",
    "kaigi": "近接センサーの機会について話した。",
}
QUERIES = ["invoices", "forklyft", "fork lift", "smartphone", "proximity sensor", "s3", '"invoice"', "機械", "violin"]


def pages(stack, query, **options):
    page = stack.get("/search", q=query, **options)
    yield page["hits"]
    while page["next"]:
        page = stack.get("/search", q=query, next=page["next"], **options)
        yield page["hits"]


def places(stack, query, **options):
    return [(hit["meeting"], hit["interval"]) for hits in pages(stack, query, **options) for hit in hits]


def test_the_service_gives_the_hits_of_the_library_before_and_after_a_merge(stack):
    stack.drop({"board.json": BOARD, "retro.json": RETRO})
    stack.drop({f"minutes/lab/{name}.txt": text.encode() for name, text in sorted(MINUTES.items())})
    dates = {meeting["id"]: meeting["held_at"] for meeting in stack.get("/meetings")["meetings"]}
    speech = {"board": parse_transcript(BOARD), "retro": parse_transcript(RETRO)}
    archive = Archive(speech, {"lab": dict(sorted(MINUTES.items()))}, dates)

    for _ in range(2):
        for query in QUERIES:
            expected = [hit.as_dict() | {"space": "main"} for hit in archive.search(query)]
            assert stack.get("/search", q=query) == {"hits": expected, "next": None, "indexing": False}
            assert bool(expected) == (query != "violin")
        merging.merge("main")


def test_only_what_counts_now_is_found_whatever_the_segments_hold(stack):
    stack.drop({"intervals/live/3.txt": "The tractor leaks oil.", "intervals/live/4.txt": "The violin is cracked."})
    assert places(stack, "tractor") == places(stack, "leak") == [("live", 3)]
    merging.merge("main")

    stack.drop({"intervals/live/3.txt": "The harbour crane leaks."})
    assert (places(stack, "tractor"), places(stack, "leak")) == ([], [("live", 3)])
    merging.merge("main")

    stack.call("PATCH", "/meetings/live", json={"held_at": "2020-01-06"})
    stack.wait_until_indexed()
    assert places(stack, "violin", before="2021-01-01") == [("live", 4)]

    stack.call("DELETE", "/meetings/live")
    assert places(stack, "violin") == []


def test_filters_and_order_and_a_search_of_every_space(stack):
    stack.drop({"sales/2024-03-05.json": BOARD, "2024-06-04 retro.json": RETRO, "spaces/hr/2024-05-01.json": BOARD})
    march, may, june = ("sales~2F2024-03-05", 1), ("2024-05-01", 1), ("2024-06-04 retro", 1)

    assert places(stack, "invoice") == [march, june]
    assert places(stack, "invoice", order="date") == [june, march]
    assert places(stack, "invoice", after="2024-04-01") == places(stack, "invoice", speaker="ana") == [june]
    for narrowed in ({"folder": "sales"}, {"meeting": "sales/2024-03-05"}, {"meeting": march[0]}):
        assert places(stack, "invoice", **narrowed) == [march]
    assert places(stack, "invoice", space="*", limit=1) == [may, march, june]
    assert [hit["space"] for hit in stack.get("/search", q="invoice", space="*")["hits"]] == ["hr", "main", "main"]


def test_pages_are_full_and_reach_every_hit_once_and_segments_stay_few(stack):
    spellings = {f"m{n}": "forklyft" if n % 3 == 0 else "forklift" for n in range(8)}
    for meeting, word in spellings.items():
        stack.drop({f"{meeting}.json": own_json(*((60 * n, "Ana", f"The {word} {n} broke.") for n in range(4)))})
        merging.merge("main")

    found = places(stack, "forklift", limit=5)

    assert sorted(found) == [(meeting, minute) for meeting in spellings for minute in range(4)]
    assert [spellings[meeting] for meeting, _ in found] == ["forklift"] * 20 + ["forklyft"] * 12
    assert list(map(len, pages(stack, "forklift", limit=5))) == [5] * 6 + [2]
    assert sorted(entry.size for entry in read_manifest("main")[0].segments) == [4, 4, 8, 16]


def test_a_backlog_too_large_for_one_request_says_so_and_is_merged_in_steps(stack, monkeypatch):
    monkeypatch.setattr(opening, "MOST_READ_AT_ONCE", 3)
    monkeypatch.setattr(merging, "FULL_SIZE", 6)
    stack.drop({f"m{n}.json": BOARD for n in range(5)})

    def answer():
        page = stack.get("/search", q="invoice")
        return len(page["hits"]), page["indexing"]

    assert [answer(), answer()] == [(1, True), (2, True)]
    assert merging.merge("main")
    assert answer() == (5, False)
    assert sorted(entry.size for entry in read_manifest("main")[0].segments) == [3, 6, 6]


def test_an_entity_is_found_under_the_spellings_that_a_run_gave_it(stack):
    stack.drop(
        {
            "minutes/plan/database.txt": "We will move the billing database to Postgres once the backup is done.",
            "minutes/trial/database.txt": "The backup of the billing database on post grass took nine hours.",
            "minutes/party/party.txt": "The summer party needs a singer, a cake and a bigger room.",
        }
    )
    stack.run()
    for query, other in (("Postgres", "post grass"), ("post grass", "Postgres")):
        hits = stack.get("/search", q=query)["hits"]
        assert [(hit["heard"], hit["score"]) for hit in hits] == [(query, 1), (other, 0.9)]


def test_a_larger_archive_takes_no_more_calls(stack):
    calls = []
    client("dynamodb").meta.events.register("before-call", record := lambda model, **_: calls.append(model.name))

    def calls_with(meetings):
        stack.drop({f"m{n}.json": BOARD for n in meetings})
        merging.merge("main")
        stack.get("/search", q="invoice")
        calls.clear()
        assert stack.get("/search", q="invoice")["hits"]
        return sorted(calls)

    try:
        small, large = calls_with(range(1)), calls_with(range(1, 10))
    finally:
        client("dynamodb").meta.events.unregister("before-call", record)
    assert small == large
    assert "Scan" not in large


def test_a_cursor_that_no_search_gave_is_refused(stack):
    for cursor in ("x", "-1", "0.0", "٣"):
        response = stack.call("GET", "/search", params={"q": "invoice", "next": cursor})
        assert (response.status_code, "cursor" in response.text) == (400, True)


def test_an_index_too_large_for_the_function_is_refused_before_it_is_read(stack, monkeypatch):
    stack.drop({"board.json": BOARD, "spaces/hr/board.json": BOARD})
    merging.merge("main"), merging.merge("hr")
    one_space = read_manifest("main")[0].segments[0].memory / limits.MEGABYTE

    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", str(opening._BASE_MEGABYTES + 1.5 * one_space))
    assert places(stack, "invoice") == [("board", 1)]
    monkeypatch.setattr(stored, "read_segment", None)
    refusals = [stack.call("GET", "/search", params={"q": "invoice", "space": "*"})]

    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", str(opening._BASE_MEGABYTES))
    refusals += [stack.call("GET", "/search", params={"q": "invoice", "space": "hr"})]
    refusals += [stack.call("GET", "/meetings/board/intervals/1/said-before")]
    assert [(one.status_code, "has room for" in one.text) for one in refusals] == [(400, True)] * 3
