"""Results as a notebook shows them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

import msgspec

Item = TypeVar("Item")

_SHOWN_ROWS = 200


class Results(list[Item]):
    """A list that a notebook shows as a table."""

    # Type checkers keep the signatures of list.
    if not TYPE_CHECKING:

        def __getitem__(self, index):
            found = super().__getitem__(index)
            return Results(found) if isinstance(index, slice) else found

    def _repr_html_(self) -> str:
        return html_table(self)


def html_table(records: Iterable[object], caption: str = "") -> str:
    """A row for each record, and a column for each field that any of them fills."""
    from html import escape

    records = list(records)
    rows = [{name: _text(value) for name, value in row.items()} for row in msgspec.to_builtins(records[:_SHOWN_ROWS])]
    columns = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    lines = [[f"<th>{escape(name)}</th>" for name in columns]]
    lines += [[f'<td style="text-align:left">{escape(row[name])}</td>' for name in columns] for row in rows]
    count = f"{len(rows):,} of {len(records):,}" if len(rows) < len(records) else f"{len(rows):,}"
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    # The classes keep MathJax from reading what stands between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p><table>{body}</table>'
        f"<p>Rows: {count}</p></div>"
    )


def _text(value: object) -> str:
    match value:
        case list() | tuple():
            return ", ".join(map(_text, value))
        case dict():
            # A record within a record is shown by its words.
            return _text(next((value[name] for name in ("word", "text", "name") if name in value), [*value.values()]))
        case float():
            return f"{round(value, 2):.10g}"
    return "" if value is None or value is False else str(value)
