"""Results go to standard output, in the form asked for. Notes, errors and progress go to standard error."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import TypeVar

from minutewise.errors import InputError, StackError
from minutewise.export.sheets import Sheet, csv_text
from minutewise.export.text import json_text, plain

Item = TypeVar("Item")
Advance = Callable[[int, int], None]

_BAR_AFTER_SECONDS = 0.5


def show(options: Namespace, answer: object, sheet: Sheet, view: Callable[[], None], empty: str = "") -> None:
    """`empty`, if there is nothing to view, is what people are told."""
    if options.format == "json":
        write(json_text(answer))
    elif options.format == "csv":
        write(csv_text(sheet))
    elif empty:
        print(empty)
    else:
        view()


def format_of(options: Namespace, by_suffix: Mapping[str, str]) -> str | None:
    """The format that was asked for, or else that of the output file's extension."""
    suffix = Path(options.output).suffix.lower()
    if not options.format and suffix not in (*by_suffix, "", ".txt"):
        raise InputError(f"This cannot be written as a {suffix} file; end its name in {' or '.join(by_suffix)}.")
    return options.format or by_suffix.get(suffix)


def write(text: str, path: str = "-", replace: bool = False) -> None:
    """A file or a program gets UTF-8 and these very line ends, whatever the console's encoding."""
    if path != "-":
        if Path(path).is_file() and not replace:
            raise InputError(f"{path} exists; choose another name, or add --replace.")
        Path(path).write_bytes(text.encode())
    elif sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        # Unbuffered output may take only a part, and would not say so.
        rest = memoryview(text.encode())
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.flush()


def note(*messages: str) -> None:
    for message in messages:
        print(plain(message), file=sys.stderr, flush=True)


def complain(error: Exception, subject: object = None) -> None:
    cause = str(error)
    if isinstance(error, OSError) and error.strerror:
        subject, cause = subject or error.filename, f"{error.strerror}."
    note(f"minutewise: {subject}: {cause}" if subject else f"minutewise: {cause}")


def confirm(options: Namespace, *question: str) -> None:
    if options.yes:
        return
    if not sys.stdin.isatty():
        raise InputError("Nothing was changed, since there is no terminal to confirm it on; add --yes.")
    print(*map(plain, question), sep="\n", end=" [y/N] ", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was changed.")


@contextmanager
def reported(subject: object, options: Namespace) -> Iterator[None]:
    """Name what failed and go on with the rest. The exit code tells of it at the end."""
    try:
        yield
    except (StackError, BrokenPipeError):
        raise
    except (InputError, OSError) as error:
        complain(error, subject)
        options.failures.append(subject)


@contextmanager
def progress(description: str) -> Iterator[Advance]:
    """A bar, once the work has proved long. Gives a function that takes the steps done and their total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    steps, ended = deque([(0, 0)], maxlen=1), Event()
    drawing = Thread(target=_draw, args=(description, steps, ended), daemon=True)
    drawing.start()
    try:
        yield lambda done, total: steps.append((done, total))
    finally:
        ended.set()
        drawing.join()


def tracked(items: Sequence[Item], description: str) -> Iterator[Item]:
    with progress(description) as advance:
        for done, item in enumerate(items):
            advance(done, len(items))
            yield item


def _draw(description: str, steps: deque[tuple[int, int]], ended: Event) -> None:
    if ended.wait(_BAR_AFTER_SECONDS):
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(description, total=None)
        while not ended.wait(0.1):
            done, total = steps[-1]
            bar.update(task, completed=done, total=total if total > 1 else None)
