"""A meeting as a Markdown document."""

import re
from collections.abc import Iterable, Iterator

from minutewise.answers import Related
from minutewise.export.model import Export
from minutewise.export.text import caveats, clock, label, plain, reason, span, spoken, staleness, timeline
from minutewise.names import apply_corrections
from minutewise.transcripts import Utterance

# Besides CommonMark's own signs: tables, struck text, mathematics, emoji names, and what would become a link.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)


def markdown_text(export: Export) -> str:
    return "\n\n".join(filter(None, _blocks(export))) + "\n"


def _blocks(export: Export) -> Iterator[str]:
    yield from (f"# {_escaped(export.meeting)}", f"Date: {export.held_at}")
    yield from (f"> {_escaped(caveat)}" for caveat in caveats(export.intervals))
    if export.intervals:
        yield from ("## Catch-up", f"Main phrases: {_listed(export.catch_up.phrases)}")
        for stretch in timeline(export.catch_up):
            yield f"### {span(stretch.start, stretch.end)} {_escaped(stretch.title)}".rstrip()
            yield from (f"> {_line(quote)}" for quote in stretch.utterances)
        rows = (
            f"| {span(i.start, i.end)} | {_listed(p.text for p in i.phrases)} | {_listed(k.word for k in i.keywords)} |"
            for i in export.intervals
        )
        yield from ("## Keywords", "\n".join(["| Time | Phrases | Keywords |", "|---|---|---|", *rows]))
        yield "## Transcript"
        yield from map(_line, apply_corrections(export.utterances, export.corrections, show_heard=True))
    if export.minutes:
        yield "## Minutes"
    for section in export.minutes:
        yield from (f"### {_escaped(section.name)}", *map(_escaped, section.text.splitlines()))
    if export.related:
        yield from _related(export.related)


def _related(related: Related) -> Iterator[str]:
    yield from ("## Related minutes", _escaped(staleness(related)))
    for text in related.minutes:
        yield f"### {_escaped(label(text))}"
        lines = (
            f"- {r.score:.2f} {_escaped(label(r))}. Shared: {_listed(map(reason, r.shared))}" for r in text.related
        )
        yield "\n".join(lines) or "Nothing is related."


def _line(utterance: Utterance) -> str:
    return f"{clock(utterance.start)} {_escaped(spoken(utterance))}"


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(map(_escaped, texts))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(text).strip())
