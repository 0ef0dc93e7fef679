"""Invented speech, a different subject for each minute of the clock."""

import json

from tests.harness import own_json

LINES = [
    "The kiln thermostat drifts every evening, so the glaze cracks on the lower shelves.",
    "The forklift battery drains by noon, because the warehouse charger trips its breaker.",
    "Our supplier sent a duplicate invoice in March and still owes us the refund.",
    "Greenhouse irrigation floods the seedlings whenever the moisture sensor sticks.",
    "The harbor crane cannot lift the anchor until its cable has been inspected.",
    "A cracked violin bridge delayed the rehearsal of the second concerto by a week.",
]
AGENDA = "Agenda: the kiln, and any other business."


def transcript(lines=LINES, speaker="Ana"):
    return own_json(*((60 * index + 1, speaker, line) for index, line in enumerate(lines)))


def live(meeting, lines=LINES):
    return {f"intervals/{meeting}/{index}.txt": line for index, line in enumerate(lines)}


def said(stack, meeting, **query):
    intervals = stack.get(f"/meetings/{meeting}/transcript", **query)["intervals"]
    return [utterance["text"] for interval in intervals for utterance in interval["utterances"]]


def on_disk(stack):
    """The users' own files."""
    paths = (path.relative_to(stack.folder) for path in stack.folder.rglob("*") if path.is_file())
    return {path.as_posix() for path in paths if ".minutewise" not in path.parts}


def titled(date, text):
    return json.dumps(json.loads(transcript([text])) | {"held_at": date})
