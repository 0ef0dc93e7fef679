"""Anything else: speech without times, with names where the text gives them."""

import re
from collections import Counter
from functools import cache
from itertools import groupby

from minutewise import limits
from minutewise.transcripts.dates import date_in, date_in_title
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.labels import with_labels
from minutewise.transcripts.formats.meet import MEET_NOTES
from minutewise.transcripts.formats.stamps import check_untimed, count_up, cut_at_stamps
from minutewise.transcripts.formats.turn_headers import Header
from minutewise.transcripts.model import Cue, Draft, TranscriptError, check_count
from minutewise.transcripts.notices import is_notice, is_transcript_heading, without_footer, without_insertions
from minutewise.transcripts.speakers import heads_are_names, is_bare_name, looks_like_name, split_at_names, split_names
from minutewise.transcripts.text import SENTENCE_ENDS, is_title

_FIELD = (
    r"(?i)\W{0,3}(?:meeting |recording )?(?:meeting|title|subject|id|date|time|duration|location|attendees|participants"
    r"|present|日時|出席者|参加者)(?:: |：|:$)"
)
# Hearings write "Mr. Ruiz. Thank you.", and earnings calls "Ana Ruiz -- Analyst" on a line of its own.
_NAME_WITHOUT_COLON = (
    r"(?P<name>(?:(?:Mrs?|Ms|Dr)\.|[A-Z][\w'-]+)(?: [A-Z][\w'-]+){1,3})\.\s+(?P<speech>\S.*)"
    r"|(?P<alone>[^.:]{2,60}?)(?: -- .{1,120})?"
)
_TOP_LINES = 200


def read_plain(document: Document) -> Draft:
    check_count(sum(map(len, lines := document.plain_lines)), limits.TRANSCRIPT_CHARACTERS, "characters of speech")
    opening = next(filter(None, lines), "")
    if re.match(MEET_NOTES, opening) or any(line.startswith("You should review Gemini") for line in lines[-20:]):
        raise TranscriptError(
            "This is a written summary with no speech; export its Transcript tab, or add it as minutes."
        )
    check_untimed(lines := _without_line_numbers(lines))
    lines = without_footer([without_insertions(line) for line in lines if not is_notice(line)])
    first = _title_block_length(lines, document.headings)
    cues = dialogue(_with_recurring_names(_with_colons(lines[first:])))
    if not any(cue.speaker for cue in cues):
        cues = _with_other_separators(cues)
    else:
        cues = split_at_names([cue for cue in cues if cue.text not in document.headings])
    return Draft("text", cut_at_stamps(cues), held_at=date_in_title(lines[:first]))


def dialogue(lines: list[str]) -> list[Cue]:
    """A name holds until the next, or until a captioner's `>>` says that somebody else speaks."""
    cues, speaker = [], None
    for line, (name, speech) in zip(
        lines, split_names([line.removeprefix(">>").strip() for line in lines]), strict=True
    ):
        speaker = name or (None if line.startswith(">>") else speaker)
        cues.append(Cue(None, None, speaker, speech))
    return cues


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Courts number every line of a page."""
    find, top = re.compile(r"\d{1,5}(?:\s+|$)").match, [line for line in lines[:_TOP_LINES] if line]
    numbers = [(int(match[0]),) for match in map(find, top) if match]
    if len(numbers) < max(10, 0.7 * len(top)) or not count_up(numbers):
        return lines
    return [line[match.end() :] if (match := find(line)) else line for line in lines]


def _with_recurring_names(lines: list[str]) -> list[str]:
    """Gives a colon to names that have none, if several come again and again straight after a sentence."""
    if sum(": " in line[:60] for line in lines) > len(lines) / 4:
        return lines
    find, is_name = re.compile(_NAME_WITHOUT_COLON).fullmatch, cache(looks_like_name)
    turns = {}
    for n, line in enumerate(lines):
        is_opening = not n or lines[n - 1].endswith((*SENTENCE_ENDS, ":", "]", "--"))
        if is_opening and (match := find(line)) and (match["name"] or is_bare_name(match["alone"])):
            turns[n] = match["name"] or match["alone"], match["speech"] or ""
    # A document keeps to one of the two forms. What has the other is a heading.
    inline = sum(bool(speech) for _, speech in turns.values()) > len(turns) / 2
    turns = {n: (name, speech) for n, (name, speech) in turns.items() if bool(speech) == inline and is_name(name)}
    counts = Counter(name for name, _ in turns.values())
    recurring = [count for count in counts.values() if count > 1]
    if len(recurring) < 2 or sum(recurring) < max(5, 0.6 * len(turns), len(lines) / 50):
        return lines
    return [": ".join(turns[n]) if n in turns else line for n, line in enumerate(lines)]


def _with_other_separators(cues: list[Cue]) -> list[Cue]:
    """`Ana - speech` is how a list is written too, so it names a speaker only where a few names recur."""
    lines, _ = with_labels([Header(n, n, "0", None, None, cue.text) for n, cue in enumerate(cues)])
    names = [line.name for line in lines if line.name]
    if sum(bool(line.speech) for line in lines) < len(cues) or not 1 < len(set(names)) <= 0.7 * len(names):
        return cues
    return [Cue(None, None, line.name, line.speech) for line in lines]


def _with_colons(lines: list[str]) -> list[str]:
    """The lines that have text, with a colon after each name that stands alone above its speech."""
    blocks = [list(block) for has_text, block in groupby(lines, bool) if has_text]
    if len(blocks) == 1:
        blocks = [blocks[0][n : n + 2] for n in range(0, len(blocks[0]), 2)]
    heads = {block[0] for block in blocks if len(block) > 1} if blocks[1:] and heads_are_names(blocks) else ()
    names = set(filter(is_bare_name, heads))
    return [f"{line}:" if line in names else line for line in lines if line]


def _title_block_length(lines: list[str], headings: set[str]) -> int:
    """A title block holds no sentence and nobody who speaks again. It may end in the heading "Transcript"."""
    top = lines[:_TOP_LINES]
    labels = Counter(re.split(": |：", line)[0] for line in lines[: 3 * _TOP_LINES] if line)
    end = fields = 0
    in_block = True
    for n, line in enumerate(top):
        label = re.split(": |：", line)[0]
        if is_transcript_heading(line) and labels.total() > 2 * n / 3:
            end, fields, in_block = n + 1, 2, True
        elif in_block and (re.match(_FIELD, line) or (is_title(line) and date_in(line) and labels[label] == 1)):
            end, fields = n + 1, fields + 1
        elif not line:
            end = n + 1 if in_block and fields else end
        elif labels[label] > 1 and label != line and not line.startswith("-"):
            break
        elif line.endswith(SENTENCE_ENDS) or not is_title(line) or labels[label] > 1 or (end and not top[end - 1]):
            in_block = False
    rest = [line for line in lines[end : end + 50] if line and line not in headings]
    return end if rest and (fields > 1 or split_names(_with_colons(rest))[0][0]) else 0
