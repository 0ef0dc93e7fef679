"""Anything else: speech without times, with names where the text gives them."""

import re
from collections import Counter

from minutewise import limits
from minutewise.transcripts.dates import date_in
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.dialogue import named_cues, with_colons
from minutewise.transcripts.formats.meet import MEET_NOTES
from minutewise.transcripts.formats.stamps import check_untimed, count_up, cut_at_stamps
from minutewise.transcripts.model import Draft, TranscriptError, check_count
from minutewise.transcripts.notices import is_notice, is_transcript_heading, without_footer, without_insertions
from minutewise.transcripts.speakers import split_names
from minutewise.transcripts.text import SENTENCE_ENDS, is_title, without_tags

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
    check_untimed(lines := _without_line_numbers(lines))
    lines = without_footer([without_insertions(without_tags(line).strip()) for line in lines if not is_notice(line)])
    first = _title_block_length(lines, document.headings)
    cues = named_cues(lines[first:], document.headings)
    return Draft("text", cut_at_stamps(cues), held_at=document.date_in(lines[:first]))


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Courts number every line of a page."""
    find, top = re.compile(r"\d{1,5}(?:\s+|$)").match, [line for line in lines[:_TOP_LINES] if line]
    numbers = [(int(match[0]),) for match in map(find, top) if match]
    if len(numbers) < max(10, 0.7 * len(top)) or not count_up(numbers):
        return lines
    return [line[match.end() :] if (match := find(line)) else line for line in lines]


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
    return end if rest and (fields > 1 or split_names(with_colons(rest))[0][0]) else 0
