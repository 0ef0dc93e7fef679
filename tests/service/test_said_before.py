from tests.harness import own_json

MINUTES = {
    "minutes/monday/battery.txt": "The forklift battery drains by noon. The warehouse charger trips the breaker.",
    "minutes/monday/party.txt": "The summer party needs a singer, a cake and a bigger room.",
    "minutes/friday/invoice.txt": "The supplier billed us twice, and the refund for the duplicate invoice is overdue.",
}
BATTERY = "The new forklift battery has arrived, but the warehouse charger still trips the breaker."


def said_before(stack, meeting, index):
    return stack.get(f"/meetings/{meeting}/intervals/{index}/said-before")["related"]


def test_a_live_interval_finds_the_minute_on_its_subject_and_says_why(stack):
    stack.drop(MINUTES | {"intervals/live/0.txt": BATTERY, "intervals/live/1.txt": BATTERY})

    (related,) = said_before(stack, "live", 1)

    assert (related["meeting"], related["name"], related["start"]) == ("monday", "battery", None)
    assert "forklift" in " ".join(shared["name"] for shared in related["shared"])

    stack.call("DELETE", "/meetings/monday")
    assert said_before(stack, "live", 1) == []


def test_unrelated_speech_finds_nothing_even_when_it_shares_a_word(stack):
    stack.drop(MINUTES)
    stack.drop(
        {
            "intervals/live/0.txt": "The violin strings snapped and the violin bridge cracked.",
            "intervals/live/1.txt": "The greenhouse floods in summer, since the moisture sensor opens the valve.",
        }
    )

    assert said_before(stack, "live", 0) == said_before(stack, "live", 1) == []
    assert stack.call("GET", "/meetings/live/intervals/7/said-before").status_code == 404


def test_a_meeting_without_minutes_answers_with_a_stretch(stack):
    earlier = own_json(
        (10, "Ana", "The summer party needs a singer, a cake and a bigger room."),
        (300, "Ben", "The forklift battery drains by noon."),
        (360, "Ana", "And the charger in the warehouse trips the breaker."),
    )
    stack.drop({"earlier.json": earlier, "intervals/live/0.txt": BATTERY})

    (related,) = said_before(stack, "live", 0)

    assert (related["meeting"], related["start"], related["end"]) == ("earlier", 300, 420)
    assert "party" not in related["name"]


def test_only_earlier_meetings_count(stack):
    stack.drop({f"minutes/{day}/battery.txt": BATTERY for day in ("2024-03-05", "2024-09-03")})
    stack.drop({"intervals/2024-06-04/0.txt": BATTERY})

    (related,) = said_before(stack, "2024-06-04", 0)

    assert (related["meeting"], related["held_at"], related["earlier"]) == ("2024-03-05", "2024-03-05", True)
