"""Who speaks, in text that has no times. Most of it says `Name: speech`, so the other forms are turned into that."""

import re
from collections import Counter
from functools import cache
from itertools import groupby

from minutewise.transcripts.formats.labels import with_labels
from minutewise.transcripts.formats.turn_headers import Header
from minutewise.transcripts.model import Cue
from minutewise.transcripts.speakers import heads_are_names, is_bare_name, looks_like_name, split_at_names, split_names
from minutewise.transcripts.text import SENTENCE_ENDS

# As hearings write it: "Mr. Ruiz. Thank you."
_NAME_AND_FULL_STOP = re.compile(r"((?:(?:Mrs?|Ms|Dr)\.|[A-Z][\w'-]+)(?: [A-Z][\w'-]+){1,3})\.\s+(\S.*)")
_TURN_ENDS = (*SENTENCE_ENDS, ":", "]", "--")


def named_cues(lines: list[str], headings: set[str]) -> list[Cue]:
    cues = dialogue(_with_recurring_names(with_colons(lines)))
    if any(cue.speaker for cue in cues):
        return split_at_names([cue for cue in cues if cue.text not in headings])
    return _with_other_separators(cues)


def dialogue(lines: list[str]) -> list[Cue]:
    """A name holds until the next, or until a captioner's `>>` says that somebody else speaks."""
    named = split_names([line.removeprefix(">>").strip() for line in lines])
    cues, speaker = [], None
    for line, (name, speech) in zip(lines, named, strict=True):
        speaker = name or (None if line.startswith(">>") else speaker)
        cues.append(Cue(None, None, speaker, speech))
    return cues


def with_colons(lines: list[str]) -> list[str]:
    """The lines that have text, with a colon after each name that stands alone above its speech."""
    blocks = [list(block) for has_text, block in groupby(lines, bool) if has_text]
    if len(blocks) == 1:
        blocks = [blocks[0][n : n + 2] for n in range(0, len(blocks[0]), 2)]
    heads = {block[0] for block in blocks if len(block) > 1} if blocks[1:] and heads_are_names(blocks) else ()
    names = set(filter(is_bare_name, heads))
    return [f"{line}:" if line in names else line for line in lines if line]


def _with_recurring_names(lines: list[str]) -> list[str]:
    """Gives a colon to names that have none, if several come again and again straight after a sentence."""
    if sum(": " in line[:60] for line in lines) > len(lines) / 4:
        return lines
    openings = [(n, line) for n, line in enumerate(lines) if not n or lines[n - 1].endswith(_TURN_ENDS)]
    inline = {n: (match[1], match[2]) for n, line in openings if (match := _NAME_AND_FULL_STOP.fullmatch(line))}
    # Earnings calls add a role: "Ana Ruiz -- Analyst".
    heads = ((n, line.partition(" -- ")[0]) for n, line in openings)
    alone = {n: (head, "") for n, head in heads if len(head) <= 60 and is_bare_name(head)}
    # Where speech itself often has no full stop, a line such as "Okay" looks like a name.
    is_punctuated = len(openings) + len(alone) >= 0.9 * len(lines)
    is_name = cache(looks_like_name)
    for found in (inline, alone) if is_punctuated else (inline,):
        turns = {n: (name, speech) for n, (name, speech) in found.items() if is_name(name)}
        recurring = [count for count in Counter(name for name, _ in turns.values()).values() if count > 1]
        if len(recurring) > 1 and sum(recurring) >= max(5, 0.6 * len(turns), len(lines) / 50):
            return [": ".join(turns[n]) if n in turns else line for n, line in enumerate(lines)]
    return lines


def _with_other_separators(cues: list[Cue]) -> list[Cue]:
    """`Ana - speech` is how a list is written too, so it names a speaker only where a few names recur."""
    lines, _ = with_labels([Header(n, n, "0", None, None, cue.text) for n, cue in enumerate(cues)])
    names = [line.name for line in lines if line.name]
    if sum(bool(line.speech) for line in lines) < len(cues) or not 1 < len(set(names)) <= 0.7 * len(names):
        return cues
    return [Cue(None, None, line.name, line.speech) for line in lines]
