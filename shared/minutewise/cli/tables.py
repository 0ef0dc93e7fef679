"""Text for people. rich lays it out on a terminal; anywhere else each row is one plain line, for grep and its like."""

import sys
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from minutewise.export.text import plain

BOLD, DIM, MARK = "bold", "dim", "bold yellow"

# Without a terminal nothing wraps, so one long cell must not pad all the others.
_WIDEST = 80


class Styled(NamedTuple):
    """Text with a style for the given spans of it, or for all of it."""

    text: str
    style: str = ""
    spans: Sequence[tuple[int, int]] = ((0, sys.maxsize),)


def say(*lines: str) -> None:
    for line in lines:
        print(plain(line), flush=True)


def heading(text: str) -> None:
    table([[Styled(text, BOLD)]])


def table(rows: Iterable[Sequence[str | Styled]], header: Sequence[str] = (), indent: int = 0) -> None:
    body = [[Styled(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if not body:
        return
    if header:
        body.insert(0, [Styled(title, DIM) for title in header])
    # A column that no row fills takes no room.
    filled = [any(cell.text for cell in column) for column in zip(*body, strict=True)]
    body = [list(compress(row, filled)) for row in body]
    if sys.stdout.isatty():
        _draw(body, indent)
    else:
        widths = [min(max(len(cell.text) for cell in column), _WIDEST) for column in zip(*body, strict=True)]
        lines = ("  ".join(cell.text.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in body)
        say(*(" " * indent + line.rstrip() for line in lines))


def _draw(body: list[list[Styled]], indent: int) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Column, Table
    from rich.text import Span, Text

    grid = Table.grid(*(Column(overflow="fold") for _ in body[0]), padding=(0, 2))
    for row in body:
        # As Text, users' words are not read as markup.
        grid.add_row(
            *(Text(plain(c.text), spans=[Span(a, min(b, len(c.text)), c.style) for a, b in c.spans]) for c in row)
        )
    Console().print(Padding.indent(grid, indent))
