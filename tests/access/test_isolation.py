"""Whatever is done in one space, every answer in another stays the same, byte for byte.

STEPS in the environment sets how many things are done, and SEED which.
"""

import os
import random
import time

import pytest

from minutewise.service.access import audit
from minutewise.service.access.scope import Permission
from tests.access.routes import data_routes, every_answer, request_for
from tests.harness import own_json

# The other spaces use the same names and words, which is how counts, scores and spellings would leak.
MEETINGS = ["2024-03-04 design", "2024-03-11 trial"]
FILES = {
    f"transcripts/{MEETINGS[0]}.json": own_json((0, "Ana", "The proximity sensor of the Fernwick phone drains it.")),
    f"intervals/{MEETINGS[1]}/0.txt": "We measured the proximity sensor on the Furnwick phone.",
    f"minutes/{MEETINGS[1]}/notes.txt": "The summer party needs a singer and a cake.",
    f"transcripts/{MEETINGS[0]}.bak": "A sensor.",
    "ignore.txt": "summer",
}
WORDS = ["proximity sensor", "Fernwick", "Furnwick phone", "singer", "dismissal"]


def in_space(space, files):
    return {("" if space == "main" else f"spaces/{space}/") + key: body for key, body in files.items()}


def do_something(stack, rng, space, route):
    if rng.random() < 0.5:
        key = rng.choice([*FILES, "glossary.txt", "minutes/other/a.txt", "transcripts/broken.json"])
        stack.drop(in_space(space, {key: rng.choice([None, "{", " and the ".join(rng.sample(WORDS, 3))])}))
    method, path, options = request_for(route, space, rng.choice(MEETINGS), words=rng.choice(WORDS))
    answer = stack.call(method, path, **options)
    assert answer.status_code < 500, answer.text
    if route.rule == "/runs":
        stack.finished(answer.json()["id"], space)
    stack.wait_until_indexed()


@pytest.mark.parametrize(("watched", "others"), [("eng", ["main", "eng-2"]), ("main", ["eng", "en"])])
def test_nothing_done_in_one_space_changes_an_answer_in_another(stack, monkeypatch, watched, others):
    monkeypatch.setattr(audit, "_REPEAT_SECONDS", time.time() * 2)
    stack.drop(in_space(watched, FILES))
    run, owner = stack.run(watched), stack.new_token(watched, "owner")

    def answers():
        stack.wait_until_indexed()
        # /status is about the stack, not a space, and these very requests add to the audit log.
        return every_answer(stack, MEETINGS, "Fernwick", watched, owner) | {"/status": None, "/audit": None}

    def audit_log():
        return stack.call("GET", "/audit", owner, params={"space": watched}).text

    before, logged = answers(), audit_log()
    assert "Furnwick" in before["/search"] and "Furnwick" in before["/related"]

    rng = random.Random(os.environ.get("SEED", watched))
    for space in others:
        stack.drop(in_space(space, FILES))
    # A reindex of the whole stack is no act within a space.
    changes = [route for route in data_routes() if route.method != "GET" and route.permission != Permission.ADMINISTER]
    steps = rng.sample(changes, len(changes)) + rng.choices(changes, k=int(os.environ.get("STEPS", 0)))
    for route in steps:
        do_something(stack, rng, rng.choice(others), route)
    stack.call("PATCH", f"/meetings/{MEETINGS[1]}", json={"space": others[1]}, params={"space": others[0]})
    for space in others:
        stack.run(space)

    assert audit_log() == logged
    assert answers() == before
    # Nor does anything leak into what is worked out afresh.
    assert stack.run(watched)["result"]["minutes"] == run["result"]["minutes"]
