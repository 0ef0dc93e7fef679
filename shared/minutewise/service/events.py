"""What the stack tells EventBridge. docs/api.md gives the shapes."""

import json
from collections.abc import Iterator, Mapping, Sequence

from minutewise.keywords import Interval
from minutewise.service.aws import client, resource
from minutewise.service.storage.keys import Slot, name_of
from minutewise.service.storage.slots import Content

SOURCE = "minutewise"
# Well inside the 256 KB that rules and most of their targets take.
_DETAIL_BYTES = 100_000


def keywords_ready(slot: Slot, content: Content, intervals: Sequence[Interval]) -> None:
    about = _about(slot.space, slot.meeting) | {"key": content.key, "times_estimated": content.summary.times_estimated}
    brief = [
        {"index": one.index, "start": one.start, "end": one.end, "keywords": [keyword.word for keyword in one.keywords]}
        for one in intervals
    ]
    for batch in _batches(brief):
        _send("Keywords Ready", about | {"intervals": batch})


def meeting_deleted(space: str, meeting: str) -> None:
    _send("Meeting Deleted", _about(space, meeting))


def run_finished(detail: Mapping[str, object]) -> None:
    _send("Run Finished", detail)


def _about(space: str, meeting: str) -> dict[str, object]:
    return {"space": space, "meeting": meeting, "name": name_of(meeting)}


def _batches(intervals: Sequence[object]) -> Iterator[Sequence[object]]:
    if len(intervals) > 1 and len(json.dumps(intervals)) > _DETAIL_BYTES:
        middle = len(intervals) // 2
        yield from _batches(intervals[:middle])
        yield from _batches(intervals[middle:])
    elif intervals:
        yield intervals


def _send(detail_type: str, detail: Mapping[str, object]) -> None:
    entry = {"Source": SOURCE, "DetailType": detail_type, "Detail": json.dumps(detail), "EventBusName": resource("BUS")}
    response = client("events").put_events(Entries=[entry])
    # A refused entry comes back inside a success.
    if response["FailedEntryCount"]:
        raise OSError(f"EventBridge refused an event: {response['Entries'][0]['ErrorCode']}")
