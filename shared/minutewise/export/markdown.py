"""A meeting as a Markdown document."""

import re
from collections.abc import Iterable, Iterator

from minutewise.export.text import Answer, caveats, clock, label, plain, reason, span, timeline

# Besides CommonMark's own signs: tables, struck text, mathematics, emoji names, and what would become a link.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)


def markdown_text(meeting: Answer) -> str:
    blocks = [f"# {_escaped(meeting['meeting'])}", f"Date: {meeting['held_at']}"]
    related = meeting["related"]
    others = [other for minute in related["minutes"] for other in minute["related"]] if related else []
    blocks += [f"> {_escaped(caveat)}" for caveat in caveats([*meeting["intervals"], *others])]
    if meeting["intervals"]:
        blocks += [*_catch_up(meeting["catch_up"]), "## Keywords", _keywords(meeting["intervals"])]
    if meeting["minutes"]:
        blocks.append("## Minutes")
    for section in meeting["minutes"]:
        blocks += [f"### {_escaped(section['name'])}", *filter(None, map(_escaped, section["text"].splitlines()))]
    if meeting["utterances"]:
        blocks += ["## Transcript", *map(_said, meeting["utterances"])]
    return "\n\n".join([*blocks, *(_related(related) if related else ())]) + "\n"


def _said(said: Answer) -> str:
    speaker = f" {_escaped(said['speaker'])}:" if said["speaker"] else ""
    return f"{clock(said['start'])}{speaker} {_escaped(said['text'])}"


def _catch_up(summary: Answer) -> Iterator[str]:
    yield "## Catch-up"
    if summary["phrases"]:
        yield f"Main phrases: {_listed(summary['phrases'])}"
    for stretch in timeline(summary):
        yield f"### {span(stretch)} {_escaped(stretch['title'])}".rstrip()
        yield from (f"> {_said(said)}" for said in stretch["utterances"])


def _keywords(intervals: Iterable[Answer]) -> str:
    rows = ["| Time | Phrases | Keywords |", "|---|---|---|"]
    for interval in intervals:
        phrases = _listed(phrase["text"] for phrase in interval["phrases"])
        rows.append(f"| {span(interval)} | {phrases} | {_listed(one['word'] for one in interval['keywords'])} |")
    return "\n".join(rows)


def _related(meeting: Answer) -> Iterator[str]:
    yield "## Related minutes"
    if meeting["stale"]:
        yield (
            "The meetings have changed since they were last related." if meeting["run"] else "No run has finished yet."
        )
    for minute in meeting["minutes"]:
        yield f"### {_escaped(label(minute))}"
        lines = [
            f"- {other['score']:.2f} {_escaped(label(other))}. Shared: {_listed(map(reason, other['shared']))}"
            for other in minute["related"]
        ]
        yield "\n".join(lines) or "Nothing is related."


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(map(_escaped, texts))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(text).strip())
