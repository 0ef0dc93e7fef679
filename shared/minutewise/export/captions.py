"""Speech as WebVTT or SubRip captions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from minutewise.export.text import plain, spoken
from minutewise.names import Correction
from minutewise.transcripts import Utterance


def webvtt(utterances: Sequence[Utterance], corrections: Iterable[Correction] = ()) -> str:
    """What was heard in place of a name stands in a note before its cue, which players do not show."""
    notes = defaultdict[int, list[str]](list)
    for fix in corrections:
        notes[fix.utterance].append(f'NOTE {_escaped(fix.name)} was heard as "{_escaped(fix.heard)}".')
    blocks = ["WEBVTT"]
    for number, one in enumerate(utterances):
        voice = f"<v {_escaped(one.speaker)}>" if one.speaker else ""
        blocks += [*notes[number], f"{_times(one, '.')}\n{voice}{_escaped(one.text)}"]
    return "\n\n".join(blocks) + "\n"


def subrip(utterances: Sequence[Utterance]) -> str:
    return "".join(f"{n}\n{_times(one, ',')}\n{plain(spoken(one))}\n\n" for n, one in enumerate(utterances, 1))


def _times(utterance: Utterance, point: str) -> str:
    def timestamp(seconds: float) -> str:
        whole, milliseconds = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{milliseconds:03}"

    return f"{timestamp(utterance.start)} --> {timestamp(utterance.end)}"


def _escaped(text: str) -> str:
    # A name that ends in dashes must not make an arrow with the end of its tag.
    return escape(plain(text), quote=False).replace("--", "-&#45;")
