"""Anything else: speech without times, with names where the text gives them."""

import re
from collections import Counter
from itertools import groupby

from minutewise import limits
from minutewise.transcripts.dates import date_in, date_in_title
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.labels import with_labels
from minutewise.transcripts.formats.meet import MEET_NOTES
from minutewise.transcripts.formats.stamps import check_untimed, cut_at_stamps
from minutewise.transcripts.formats.turn_headers import Header
from minutewise.transcripts.model import Cue, Draft, TranscriptError, check_count
from minutewise.transcripts.notices import is_notice, is_transcript_heading, without_footer, without_insertions
from minutewise.transcripts.speakers import heads_are_names, is_bare_name, split_at_names, split_names
from minutewise.transcripts.text import SENTENCE_ENDS, is_title

_FIELD = (
    r"(?i)\W{0,3}(?:meeting |recording )?(?:meeting|title|subject|id|date|time|duration|location|attendees|participants"
    r"|present|日時|出席者|参加者)(?:: |：|:$)"
)
_TOP_LINES = 200


def read_plain(document: Document) -> Draft:
    check_count(sum(map(len, lines := document.plain_lines)), limits.TRANSCRIPT_CHARACTERS, "characters of speech")
    opening = next(filter(None, lines), "")
    if re.match(MEET_NOTES, opening) or any(line.startswith("You should review Gemini") for line in lines[-20:]):
        raise TranscriptError(
            "This is a written summary with no speech; export its Transcript tab, or add it as minutes."
        )
    check_untimed(lines)
    lines = without_footer([without_insertions(line) for line in lines if not is_notice(line)])
    first = _title_block_length(lines, document.headings)
    cues = dialogue(_with_colons(lines[first:]))
    if not any(cue.speaker for cue in cues):
        cues = _with_other_separators(cues)
    else:
        cues = split_at_names([cue for cue in cues if cue.text not in document.headings])
    return Draft("text", cut_at_stamps(cues), held_at=date_in_title(lines[:first]))


def dialogue(lines: list[str]) -> list[Cue]:
    speaker = None
    return [Cue(None, None, speaker := name or speaker, speech) for name, speech in split_names(lines)]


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
