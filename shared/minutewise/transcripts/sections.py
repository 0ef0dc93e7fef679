"""Minutes: a written document, cut at its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from minutewise import limits
from minutewise.transcripts.assembly import assemble, held_at_of, spoken
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats import INFERRED, UNMISTAKABLE, first_draft
from minutewise.transcripts.formats.captions import read_captions
from minutewise.transcripts.formats.json_files import read_json
from minutewise.transcripts.formats.tables import TABLE
from minutewise.transcripts.formats.turns import CHAT, SPEAKER_TURNS, TIMED_TEXT
from minutewise.transcripts.model import Draft, Section, Transcript, TranscriptError, check_count
from minutewise.transcripts.text import (
    CONTENTS_ENTRY,
    LONGEST_TITLE,
    is_title,
    one_line,
    visible,
    without_comments,
    without_tags,
)

# A paragraph, whether it is a heading, and whether all of it is bold.
Block = tuple[str, bool, bool]

# What the template of any minutes says, on a line of its own or before a colon. It tells nothing of their subject.
TEMPLATE_LABEL = (
    r"(?im)^ {0,4}(?:actions?(?: items?| points?)?|agenda|apologies|attendees|background|decisions?|discussion"
    r"|follow.?ups?|key (?:points|takeaways)|(?:meeting )?(?:minutes|notes?)|next steps|outcomes?|participants|summary"
    r"|議題|議事録|概要|決定事項|出席者|参加者) ?(?=[:：]|\r?$)"
)
_HEADING = r"(?m)^ {0,3}#{1,6}[ \t]+\S|\S[ \t]{0,9}\n {0,3}(?:={3,}+|-{3,}+)[ \t]*+$"
_MARKUP = (
    r"(?m)<!--|\*\*[^*\s][^*\n]{0,200}\*\*|\]\([^()\s]{1,500}\)"
    r"|^```|`[^`\n]{1,80}`|^\|? ?:?-{3,}+:? ?\||^[-*] \[[ xX]\] "
)


def parse_minutes(data: bytes | str) -> list[Section]:
    """One section for each heading of a document. A transcript gives one section, of its speech alone."""
    content = _read(data)
    return _speech(content) if isinstance(content, Draft) else content


def parse_document(data: bytes | str) -> Transcript | list[Section]:
    """Reads a file that may be either: a transcript wherever `parse_minutes` would find one, or else minutes."""
    content = _read(data)
    return assemble(content) if isinstance(content, Draft) else content


def date_of_minutes(data: bytes | str) -> str | None:
    """The day or instant in ISO 8601 that minutes give at their top."""
    document = Document(data)
    draft = read_json(document) or read_captions(document)
    return held_at_of(draft) if draft else document.date_in(document.plain_lines)


def _read(data: bytes | str) -> Draft | list[Section]:
    document = Document(data)
    if draft := first_draft(document, UNMISTAKABLE):
        return draft
    text, blocks = document.text, document.paragraphs
    headings = len(re.findall(_HEADING, text)) if blocks is None else sum(is_heading for _, is_heading, _ in blocks)
    if draft := _as_transcript(document, headings):
        return draft
    check_count(len(text), limits.TRANSCRIPT_CHARACTERS, "characters")
    if blocks is None and not headings and not re.search(_MARKUP, text):
        return [Section(None, text)] if text.strip() else []
    return list(_sections(_with_headings(list(_markdown(document)) if blocks is None else blocks)))


def _speech(draft: Draft) -> list[Section]:
    cues = spoken(draft)
    if all(cue.start is not None for cue in cues):
        cues.sort(key=attrgetter("start"))
    return [Section(None, "\n".join(cue.text for cue in cues))] if cues else []


def _as_transcript(document: Document, headings: int) -> Draft | None:
    """Minutes hold agendas with times and tables of actions, so it takes more than these to make a transcript."""
    try:
        # A transcript may have a title and the heading "Transcript" above its turns, but no sections.
        draft = first_draft(document, INFERRED) if headings <= 2 else None
    except TranscriptError:
        return None
    if draft is None or (headings and not (draft.format != TABLE and _people_recur(draft))):
        return None
    is_timed = any(cue.start is not None for cue in draft.cues)
    if (headings or draft.format == TABLE) and draft.passed_over > LONGEST_TITLE * is_timed:
        return None
    return draft if headings or not _is_agenda(draft, document.text) else None


def _is_agenda(draft: Draft, text: str) -> bool:
    """`10:15 Flour prices` has a turn's shape. But a recording starts at zero, counts seconds or has people recur."""
    if draft.format not in (TIMED_TEXT, SPEAKER_TURNS, CHAT, TABLE) or not re.search(r"\d:\d\d", text):
        return False
    if draft.format == TIMED_TEXT and draft.passed_over > LONGEST_TITLE:
        return True
    starts_at_zero = not draft.origin and any(cue.start is not None and cue.start < 60 for cue in draft.cues)
    return not (starts_at_zero or _people_recur(draft) or re.search(r"\d:\d\d:\d\d", text[:2000]))


def _people_recur(draft: Draft) -> bool:
    names = [cue.speaker for cue in draft.cues if cue.speaker]
    return len(names) > max(3, 2 * len(set(names)))


def _with_headings(blocks: Sequence[Block]) -> list[tuple[str, bool]]:
    """Where no heading but the title is marked as one, bold lines are the headings. One that recurs is only a label.

    So is a marked heading that a template repeats under each subject, such as "Action items".
    """
    marked = Counter(text.strip() for text, is_heading, _ in blocks if is_heading)
    labels = {text for text, count in marked.items() if count > 1 and re.fullmatch(TEMPLATE_LABEL, text.rstrip(":："))}
    bold = Counter(text.strip() for text, _, is_bold in blocks if is_bold and marked.total() <= 1)
    titles = {text for text, count in bold.items() if count == 1 and is_title(text)}
    return [
        (text, text.strip() not in labels if is_heading else is_bold and text.strip() in titles)
        for text, is_heading, is_bold in blocks
    ]


def _sections(blocks: list[tuple[str, bool]]) -> Iterator[Section]:
    """A heading names the theme, so it opens its section's text. One with nothing under it joins the next."""
    title: str | None = None
    lines: list[str] = []
    has_body = False
    for text, is_heading in blocks:
        if not (text := one_line(text) if is_heading else visible(text).strip()):
            continue
        if is_heading and has_body:
            yield Section(title, "\n".join(lines))
            lines = []
        title, has_body = text if is_heading else title, not is_heading
        # The blank line keeps a phrase from running on out of the heading.
        lines.append(f"{text}\n" if is_heading else text)
    if lines:
        yield Section(title, "\n".join(lines).rstrip())


def _markdown(document: Document) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    if front_matter := document.front_matter:
        yield "\n".join(front_matter[1:-1]), False, False
    text = document.text.split("\n", len(front_matter))[-1]
    text = re.sub(r"data:image/[\w+]+;base64,[\w+/=]+", "image", text)
    text = re.sub(f"(?m)^{CONTENTS_ENTRY}$", "", without_comments(text))
    check_count(len(text), limits.MARKDOWN_CHARACTERS, "characters of Markdown")
    tokens = MarkdownIt("js-default", {"maxNesting": 40}).parse(text)
    for n, token in enumerate(tokens):
        if token.type == "inline":
            parts = ("\n" if child.type.endswith("break") else child.content for child in token.children or ())
            plain = re.sub(r"^\[[ xX]\] |\{#[^{}]{1,80}\}$", "", without_tags("".join(parts)))
            is_bold = token.level == 1 and bool(re.fullmatch(r"\*\*[^*]+\*\*:?", token.content))
            yield plain, tokens[n - 1].type == "heading_open", is_bold
        else:
            yield token.content, False, False
