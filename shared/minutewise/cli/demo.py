"""`demo`: sample meetings through a stack on this machine."""

import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from minutewise.cli import views
from minutewise.cli.local_stack import running, stay, wait_for_index
from minutewise.cli.tables import DIM, Styled, heading, table
from minutewise.client import Client
from minutewise.model import RelatedText
from minutewise.names import Correction

SAMPLES = Path(__file__).parent.parent / "samples/bucket"

_GLOSSARY = ("Fernwick", "Gardelia", "Kovalenta", "Halbrook", "Duraflex", "Oakhaven")
_SHOWN_MEETING = "design-review"
_SHOWN_NAMES = 3
_INDENT = 4
_CELL_CHARACTERS = 70


def demo(options: Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="minutewise-") as folder, running(folder, options) as stack:
        from minutewise.service.storage import bucket

        bucket.write("glossary.txt", "\n".join(_GLOSSARY).encode())
        wait_for_index(stack)
        for path in sorted(SAMPLES.rglob("*.*")):
            bucket.write(path.relative_to(SAMPLES).as_posix(), path.read_bytes())
        wait_for_index(stack)
        _show(Client(stack.link))
        if options.keep:
            with suppress(KeyboardInterrupt):
                print(f"\nOpen {stack.link}", flush=True)
                stay(stack)


def _show(client: Client) -> None:
    meetings = client.meetings().meetings
    print(f"{len(meetings)} invented meetings, as a speech recogniser heard them, and a glossary are in the bucket.\n")
    intervals = (interval for meeting in meetings for interval in client.transcript(meeting.id).intervals)
    corrections = [correction for interval in intervals for correction in interval.corrections]
    heading(f"{len(corrections)} misheard names were put right, such as")
    table(_name_rows(corrections), indent=_INDENT)
    print()
    heading(f"Keywords of {_SHOWN_MEETING}, minute by minute")
    views.intervals(client.keywords(_SHOWN_MEETING).intervals, limit=5)
    client.run()
    print()
    heading(f"The minutes most related to those of {_SHOWN_MEETING}")
    table((_relation_row(text) for text in client.related(_SHOWN_MEETING).minutes if text.related), indent=_INDENT)


def _name_rows(corrections: list[Correction]) -> Iterator[list[str]]:
    """The names that were heard in the most ways."""
    heard = defaultdict[str, dict[str, None]](dict)
    for correction in corrections:
        heard[correction.name][f'"{correction.heard}"'] = None
    for name in sorted(heard, key=lambda name: -len(heard[name]))[:_SHOWN_NAMES]:
        yield [name, f"heard as {_fitting([*heard[name]])}"]


def _relation_row(text: RelatedText) -> list[str | Styled]:
    best = text.related[0]
    name = best.meeting + (f": {best.name}" if best.start is None else "")
    return [text.name, Styled(f"{best.score:.2f}", DIM), name, _fitting([shared.name for shared in best.shared[:4]])]


def _fitting(words: Sequence[str]) -> str:
    """As many as fit on a line."""
    listed = ", ".join(words)
    return _fitting(words[:-1]) if len(listed) > _CELL_CHARACTERS and len(words) > 1 else listed
