import pytest

from minutewise import InputError, parse_transcript
from minutewise.search import Archive
from minutewise.service.access.scope import SYSTEM, Scope
from minutewise.service.aws import client
from minutewise.service.queries import search as service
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


def pages(query, limit=20):
    page = service.search(Scope("main", SYSTEM), query, "", limit)
    yield page["hits"]
    while page["next"]:
        page = service.search(Scope("main", SYSTEM), query, page["next"], limit)
        yield page["hits"]


def places(query, limit=20):
    return [(hit["meeting"], hit["interval"]) for hits in pages(query, limit) for hit in hits]


def test_the_service_gives_the_hits_of_the_library(stack):
    stack.drop({"board.json": BOARD, "retro.json": RETRO})
    stack.drop({f"minutes/lab/{name}.txt": text.encode() for name, text in MINUTES.items()})
    archive = Archive({"board": parse_transcript(BOARD), "retro": parse_transcript(RETRO)}, {"lab": MINUTES})

    for query in QUERIES:
        expected = [hit.as_dict() for hit in archive.search(query)]
        assert stack.get("/search", q=query) == {"hits": expected, "next": None}
        assert bool(expected) == (query != "violin")


def test_only_what_counts_now_is_found(stack):
    stack.drop({"intervals/live/3.txt": "The tractor leaks oil.", "intervals/live/4.txt": "The violin is cracked."})
    assert places("tractor") == places("leak") == [("live", 3)]

    stack.drop({"intervals/live/3.txt": "The harbour crane leaks."})
    assert (places("tractor"), places("leak")) == ([], [("live", 3)])

    stack.drop({"live.json": own_json((600, None, "The violin is mended."))})
    assert (places("leak"), places("violin")) == ([], [("live", 10)])

    stack.call("DELETE", "/meetings/live")
    assert places("violin") == []


def test_pages_reach_every_hit_once_and_exact_ones_first(stack, monkeypatch):
    monkeypatch.setattr(service, "_WINDOW_POSTINGS", 2)
    monkeypatch.setattr(service, "_PARTS_PER_PAGE", 3)
    spellings = {f"m{n}": "forklyft" if n % 3 == 0 else "forklift" for n in range(8)}
    stack.drop(
        {
            f"{meeting}.json": own_json(*((60 * minute, None, f"The {word} broke.") for minute in range(4)))
            for meeting, word in spellings.items()
        }
    )

    found = places("forklift", limit=2)

    assert sorted(found) == [(meeting, minute) for meeting in spellings for minute in range(4)]
    assert [spellings[meeting] for meeting, _ in found] == ["forklift"] * 20 + ["forklyft"] * 12
    assert max(map(len, pages("forklift", limit=2))) == 2


def test_ten_times_the_archive_takes_no_more_calls_and_no_scan(stack):
    calls = []
    client("dynamodb").meta.events.register("before-call", record := lambda model, **_: calls.append(model.name))

    def calls_with(meetings):
        stack.drop({f"m{n}.json": BOARD for n in meetings})
        calls.clear()
        assert service.search(Scope("main", SYSTEM), "invoice")["hits"]
        return sorted(name for name in calls if name in ("Query", "BatchGetItem", "GetItem", "Scan"))

    try:
        small, large = calls_with(range(1)), calls_with(range(1, 10))
    finally:
        client("dynamodb").meta.events.unregister("before-call", record)
    assert small == large
    assert set(large) == {"Query", "BatchGetItem"}
    assert len(large) <= 10


@pytest.mark.parametrize("cursor", ["x", "2__0_0", "0_é_0_0", "0__-1_0"])
def test_a_cursor_that_no_search_gave_is_refused(cursor):
    with pytest.raises(InputError, match="cursor"):
        service.search(Scope("main", SYSTEM), "invoice", cursor)
