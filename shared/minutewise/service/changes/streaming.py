"""Live speech, folded into interval objects by conditional writes, so that several senders can share a meeting.

An object is a transcript in our own format. Under `live` it also keeps the recogniser's results that the utterances
came from, by which a repeat or a revision is known.
"""

import random
import time
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec import Struct

from minutewise import limits
from minutewise.answers import Streamed
from minutewise.errors import InputError, UnavailableError
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.aws import in_parallel
from minutewise.service.changes import guards
from minutewise.service.storage import bucket, keys
from minutewise.service.storage.keys import Kind, Slot
from minutewise.transcripts import (
    LiveResult,
    Transcript,
    Utterance,
    fold,
    parse_interval,
    results_in,
    to_json,
    utterances_of,
)
from minutewise.transcripts.assembly import SEGMENT_SECONDS, mostly_estimated
from minutewise.transcripts.model import Cue

_ATTEMPTS = 8
# A revision may move a result's start by about this much.
_DRIFT_SECONDS = 1
# Opens the id of a result that came without times.
_BY_THE_CLOCK = "by the clock: "


class _Live(Struct, frozen=True):
    """`began` is the Unix time of the meeting's second 0. A result has only those of its cues that lie here."""

    began: float
    results: list[LiveResult]


class _Object(Struct, frozen=True):
    live: _Live


class _Stored(NamedTuple):
    file: bucket.File
    live: _Live


def add_speech(scope: Scope, meeting: str, body: bytes, at: float | None = None) -> Streamed:
    """Speech without times is placed at the Unix time `at`, or else now."""
    results, at = results_in(body), time.time() if at is None else at
    is_timed = results == results_in(body, now=1)
    for attempt in range(_ATTEMPTS):
        if is_timed:
            began = at - max((result.end for result in results), default=0)
        else:
            began = _beginning(scope.space, meeting) or at
            placed = results_in(body, now=max(0.0, round(at - began, 6)))
            results = [replace(result, id=_BY_THE_CLOCK + result.id) for result in placed]
        if (indexes := _fold_in(scope.space, meeting, fold([], map(_in_short_cues, results)), began)) is not None:
            return Streamed(indexes)
        time.sleep(random.uniform(0, 0.02 * 2**attempt))
    raise UnavailableError("Too many senders are writing to this interval at once; send the speech again.")


def _fold_in(space: str, meeting: str, new: list[LiveResult], began: float) -> list[int] | None:
    """The intervals that hold the new speech, or None if another sender changed one of them first."""
    seconds = settings.interval_seconds()
    near = sorted({index for result in new for index in _reach(result, seconds)})
    if len(near) > limits.STREAMED_INTERVALS:
        raise InputError(f"One request can add to {limits.STREAMED_INTERVALS} intervals; upload this as a transcript.")
    slots = {index: Slot.interval(space, meeting, index) for index in near}
    stored = {index: one for index, one in zip(near, in_parallel(_read, slots.values()), strict=True) if one}
    held = {index: one.live.results for index, one in stored.items()}
    changed = {index: results for index, results in _placed(new, held, seconds).items() if results != held.get(index)}
    if not changed:
        return []
    in_parallel(guards.check_still_live, (slots[index] for index in changed))
    if created := {slots[index] for index in changed.keys() - stored.keys()}:
        for file in _interval_files(space, meeting):
            if (slot := keys.slot_of(file.key)) in created and file.key != keys.key_of(slot):
                raise guards.taken(slot, file.key)
    bodies = {i: _encoded(_Live(stored[i].live.began if i in stored else began, changed[i])) for i in sorted(changed)}

    def write(index: int) -> bool:
        return bucket.write_over(
            keys.key_of(slots[index]), bodies[index], stored[index].file.etag if index in stored else None
        )

    return sorted(changed) if all(in_parallel(write, bodies)) else None


def _placed(new: list[LiveResult], held: dict[int, list[LiveResult]], seconds: float) -> dict[int, list[LiveResult]]:
    """Each interval's results once the better versions among the new ones have replaced those held."""
    old = [result for results in held.values() for result in results]
    new = [_with_free_id(result, old) for result in new]
    known, offered = {result.id for result in old}, {result.id: result for result in new}
    best = fold(old, new)
    # A request that was cut short may have stored a result, and left its partial version in the next interval.
    unfinished = {result.id for result in old if not result.is_final and result not in best}
    # A result without words matters only if it takes back earlier ones.
    winners = {
        result.id: result
        for result in best
        if result == offered.get(result.id)
        and (result not in old or result.id in unfinished)
        and (result.id in known or utterances_of([result]))
    }
    placed = defaultdict[int, list[LiveResult]](list)
    for index, results in held.items():
        placed[index] = [one for one in results if one.id not in winners or _are_rivals(one, winners[one.id])]
    said = _said(best)
    for result in winners.values():
        cues = defaultdict[int, list[Cue]](list)
        for cue in result.cues:
            cues[int(_opening(result.start if cue.start is None else cue.start, said) // seconds)].append(cue)
        for index, here in (cues or {int(max(0, result.start) // seconds): []}).items():
            placed[index].append(replace(result, cues=here))
    return {index: fold([], results) for index, results in placed.items()}


def _with_free_id(result: LiveResult, old: list[LiveResult]) -> LiveResult:
    """Many recognisers number their results or name them by their starts, so two senders' ids can be the same."""
    finals = [one for one in old if one.id == result.id and one.is_final]
    if finals and all(_are_rivals(one, result) for one in finals):
        return replace(result, id=f"{result.id} from {result.start} to {result.end}")
    return result


def _are_rivals(held: LiveResult, new: LiveResult) -> bool:
    """Whether two results of one id are different speech. A final one is sent again only as it was, or formatted."""
    if not (held.is_final and new.is_final):
        return False
    if held.is_formatted != new.is_formatted:
        return max(abs(held.start - new.start), abs(held.end - new.end)) > _DRIFT_SECONDS
    return (held.start, held.end) != (new.start, new.end) or any(cue not in new.cues for cue in held.cues)


def _said(results: list[LiveResult]) -> list[Utterance]:
    """A plain line ends by its speaker's next one. If they overlapped, one could be taken for the other's revision."""
    ended, following = list[LiveResult](), dict[str | None, float]()
    for result in reversed(results):
        if result.id.startswith(_BY_THE_CLOCK):
            end = min([result.end, *(following[cue.speaker] for cue in result.cues if cue.speaker in following)])
            following |= {cue.speaker: result.start for cue in result.cues}
            result = replace(result, cues=[replace(cue, end=end) for cue in result.cues])
        ended.append(result)
    return utterances_of(ended[::-1])


def _opening(start: float, said: list[Utterance]) -> float:
    """When a cue's utterance began. Some recognisers send a sentence word by word, and it must stay in one piece."""
    start = round(max(0.0, start), 6)
    before = said[: bisect_right(said, start, key=lambda utterance: utterance.start)][-1:]
    return next((one.start for one in before if start <= min(one.end, one.start + SEGMENT_SECONDS)), start)


def _reach(result: LiveResult, seconds: float) -> range:
    """The intervals that may hold a version of the result, or the beginning of its sentence."""
    starts = [result.start, *(cue.start for cue in result.cues if cue.start is not None)]
    first, last = min(starts) - SEGMENT_SECONDS, max(*starts, min(result.end, max(starts) + SEGMENT_SECONDS))
    return range(int(max(0, first) // seconds), int(max(0, last + _DRIFT_SECONDS) // seconds) + 1)


def _in_short_cues(result: LiveResult) -> LiveResult:
    """A long turn is read as several utterances, which may lie in different intervals."""
    if len(said := utterances_of([result])) <= len(result.cues):
        return result
    return replace(result, cues=[Cue(u.start, u.end, u.speaker, u.text, u.times_estimated) for u in said])


def _beginning(space: str, meeting: str) -> float | None:
    """The first interval's clock serves all senders."""
    slots = (keys.slot_of(file.key) for file in _interval_files(space, meeting) if file.key.endswith(keys.UPLOAD))
    return next((stored.live.began for stored in map(_read, slots) if stored), None)


def _interval_files(space: str, meeting: str) -> list[bucket.File]:
    files = bucket.files(f"{keys.prefix_of(space)}intervals/{keys.name_of(meeting)}/")
    return [
        file for file in files if (slot := keys.slot_of(file.key)).meeting == meeting and slot.kind == Kind.INTERVAL
    ]


def _read(slot: Slot) -> _Stored | None:
    if not (found := bucket.read(keys.key_of(slot))):
        return None
    file, data = found
    try:
        return _Stored(file, msgspec.json.decode(data, type=_Object).live)
    except ValueError:
        # The interval was uploaded whole, and its speech stays.
        whole = parse_interval(data, int(slot.name), settings.interval_seconds())
        began = file.modified - max((utterance.end for utterance in whole.utterances), default=0)
        return _Stored(file, _Live(began, fold([], results_in(to_json(whole)))))


def _encoded(live: _Live) -> bytes:
    said = _said(live.results)
    transcript = msgspec.json.decode(to_json(Transcript(said, "", mostly_estimated(said))))
    if len(data := msgspec.json.encode(transcript | {"live": live})) > limits.PART_BYTES:
        raise InputError("That is more speech than one interval holds; give it times, or upload it as a transcript.")
    return data
