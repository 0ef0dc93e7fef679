"""Sections that minutes have only because their template does, such as the attendees or the next meeting."""

import re
from collections import Counter, defaultdict

import numpy as np

from minutewise.minutes.collection import Collection
from minutewise.minutes.sparse import Flags

# These are about the meeting itself, whatever stands under them.
_ROUTINE_HEADING = re.compile(
    r"(?i)\W*(?:\d+\W+)?(?:absent|apologies(?: for absence)?|(?:in )?attend(?:ance|ees)|invitees|participants|present"
    r"|(?:useful )?links|attachments|(?:date of (?:the )?)?next meeting|出席者|参加者|欠席者|次回(?:予定|日程)?)\W*"
)
_FEWEST_MEETINGS = 3
_MOST_TERMS = 40
_RECURRING_SHARE = 0.6


def from_template(collection: Collection) -> Flags:
    """Whether each text has a routine heading, or says much the same under its heading in meeting after meeting.

    A heading is a text's first line. A standing item such as "Budget" says something new each time, so it stays.
    """
    under = defaultdict[str, list[int]](list)
    for row, text in enumerate(collection.texts):
        heading, _, body = text.strip().partition("\n")
        if body:
            under[heading.strip().casefold()].append(row)
    found = np.zeros(len(collection), bool)
    for heading, rows in under.items():
        if _ROUTINE_HEADING.fullmatch(heading):
            found[rows] = True
        elif len(set(collection.meetings[rows].tolist())) >= _FEWEST_MEETINGS:
            found[rows] = _repeat_each_other(collection, rows)
    return found


def _repeat_each_other(collection: Collection, rows: list[int]) -> list[bool]:
    """Whether each text is short, and most of its terms are in most of the texts."""
    positions = (collection.positions(range(row, row + 1)) for row in rows)
    texts = [set(collection.terms[at[collection.content[at]]].tolist()) for at in positions]
    counts = Counter(term for terms in texts for term in terms)
    usual = {term for term, count in counts.items() if count > max(len(texts) / 2, _FEWEST_MEETINGS - 1)}
    return [len(terms) <= _MOST_TERMS and len(terms & usual) >= _RECURRING_SHARE * len(terms) for terms in texts]
