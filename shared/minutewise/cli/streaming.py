"""`stream`: a recogniser's events or plain lines, from standard input into a live meeting."""

import json
import math
import signal
import sys
import tempfile
import time
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from threading import Event, Thread

from minutewise import limits
from minutewise.cli.connecting import connect
from minutewise.cli.output import note, reported
from minutewise.client import Client
from minutewise.errors import InputError, UnavailableError, UnreachableError
from minutewise.export.text import counted
from minutewise.transcripts import LiveResult, results_in

_TICK_SECONDS = 0.05
_RETRY_SECONDS = 2
# A partial result is sent only when nothing has followed it for this long.
_QUIET_SECONDS = 5
# Ctrl-C reaches the recogniser too, which may still write its last words.
_LAST_WORDS_SECONDS = 2
# How long after the end of the input a stack that is down is waited for.
_PATIENCE_SECONDS = 60
_BATCH_MESSAGES = 50

# What was read, the Unix time of its arrival, and the number of its last line.
Arrivals = deque[tuple[bytes, float, int]]


@dataclass(frozen=True, slots=True)
class Message:
    """An event or a line. `read_at` places it in the meeting, and is None if it has times of its own."""

    data: bytes
    results: list[LiveResult]
    read_at: float | None


class Outbox:
    """What the stack has not yet acknowledged. Partial results wait, since each request costs a write and an ingest."""

    def __init__(self, client: Client, meeting: str) -> None:
        self.client, self.meeting = client, meeting
        self.ready, self.waiting = list[Message](), list[Message]()

    def add(self, data: bytes, read_at: float) -> None:
        if results := results_in(data):
            message = Message(data, results, None if results == results_in(data, now=1) else read_at)
            self.waiting = [one for one in self.waiting if not all(_is_revised(old, results) for old in one.results)]
            is_news = any(result.is_final and cue.text for result in results for cue in result.cues)
            (self.ready if is_news else self.waiting).append(message)

    def stop_waiting(self) -> None:
        self.ready, self.waiting = self.ready + self.waiting, []

    def send(self) -> None:
        while self.ready:
            batch = list(takewhile(lambda one: one.read_at is None, self.ready[:_BATCH_MESSAGES]))
            batch = batch if batch and _reads_the_same_joined(batch) else self.ready[:1]
            self.client.add_speech(self.meeting, b"\n".join(one.data for one in batch), at=batch[0].read_at)
            del self.ready[: len(batch)]


def stream(options: Namespace) -> None:
    outbox, arrivals = Outbox(connect(options), options.meeting), Arrivals()
    # A wrong token, space or name is found now, and not when somebody first speaks.
    outbox.client.add_speech(options.meeting, [])
    reader = Thread(target=_read, args=(sys.stdin.fileno(), arrivals), daemon=True)
    try:
        with _interruption() as interrupted:
            reader.start()
            _relay(reader, arrivals, outbox, interrupted, options)
    finally:
        _save([*(one.data for one in outbox.ready + outbox.waiting), *(data for data, *_ in arrivals.copy())])


def _relay(reader: Thread, arrivals: Arrivals, outbox: Outbox, interrupted: Event, options: Namespace) -> None:
    heard, due, ends, is_down = 0.0, 0.0, math.inf, False
    while True:
        now = time.monotonic()
        ends = min(
            ends, now + (_LAST_WORDS_SECONDS if interrupted.is_set() else math.inf) if reader.is_alive() else now
        )
        while arrivals:
            data, read_at, number = arrivals[0]
            with reported(f"line {number}", options):
                outbox.add(data, read_at)
            heard, _ = now, arrivals.popleft()
        if now >= min(ends, heard + _QUIET_SECONDS):
            outbox.stop_waiting()
        if outbox.ready and (now >= due or (now >= ends and not is_down)):
            try:
                outbox.send()
                note(*["The stack answers again, and has all that was said."] * is_down)
                due, is_down = now + options.every, False
            except (UnreachableError, UnavailableError) as error:
                if interrupted.is_set() or now > ends + _PATIENCE_SECONDS:
                    raise
                note(*[f"{error} Speech is kept here meanwhile."] * (not is_down))
                due, is_down = now + _RETRY_SECONDS, True
        if now >= ends and not outbox.ready:
            return
        time.sleep(_TICK_SECONDS)


def _read(descriptor: int, arrivals: Arrivals) -> None:
    """Line by line, but for JSON that is spread over several."""
    # Not sys.stdin itself, whose lock Python needs in order to exit.
    with open(descriptor, "rb", closefd=False) as file:
        held, number = b"", 0
        for number, line in enumerate(iter(lambda: file.readline(limits.API_BODY_BYTES), b""), 1):
            if held and line.startswith(b"{"):
                arrivals.append((held, time.time(), number - 1))
                held = b""
            if not _is_unfinished(held := held + line):
                arrivals.append((held, time.time(), number))
                held = b""
        arrivals.append((held, time.time(), number))


def _is_unfinished(data: bytes) -> bool:
    """Whether this opens a JSON object that more lines could complete."""
    try:
        json.loads(text := data.decode(errors="replace").strip())
    except json.JSONDecodeError as error:
        return text.startswith("{") and error.pos == len(text)
    except RecursionError:
        pass
    return False


def _is_revised(partial: LiveResult, newer: list[LiveResult]) -> bool:
    """Some recognisers give no ids. Their partial result gives way to the final one that covers it."""
    middle = (partial.start + partial.end) / 2
    covering = (new for new in newer if new.is_final and new.channel == partial.channel and new.end >= middle)
    return any(new.id == partial.id for new in newer) or any(covering)


def _reads_the_same_joined(batch: list[Message]) -> bool:
    try:
        return results_in(b"\n".join(one.data for one in batch)) == [r for one in batch for r in one.results]
    except InputError:
        return False


@contextmanager
def _interruption() -> Iterator[Event]:
    """The first Ctrl-C or SIGTERM sets the event, and takes effect when the block ends. A second does not wait."""

    def interrupt(*_: object) -> None:
        if interrupted.is_set():
            raise KeyboardInterrupt
        interrupted.set()

    interrupted = Event()
    before = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield interrupted
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if interrupted.is_set():
        raise KeyboardInterrupt


def _save(unsent: list[bytes]) -> None:
    if unsent := [data.rstrip() + b"\n" for data in unsent if data.strip()]:
        with tempfile.NamedTemporaryFile(prefix="minutewise-unsent-", suffix=".txt", delete=False) as file:
            file.writelines(unsent)
        note(
            f"{counted(len(unsent), 'line')} did not reach the stack; send again: minutewise stream NAME < {file.name}"
        )
