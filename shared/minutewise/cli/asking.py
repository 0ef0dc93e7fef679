"""`search` and `catch-up`, which take files or ask a stack."""

import os
from argparse import Namespace
from pathlib import Path

from msgspec import to_builtins

from minutewise.answers import Hits
from minutewise.cli import documents, inputs, views
from minutewise.cli.connecting import connect
from minutewise.cli.options import filters_of
from minutewise.cli.output import note, progress, show
from minutewise.client import Client
from minutewise.errors import InputError
from minutewise.export import sheets
from minutewise.export.text import INDEXING
from minutewise.keywords import score_intervals
from minutewise.transcripts import parse_transcript

_HITS_FOR_PEOPLE = 20


def search(options: Namespace) -> None:
    most = options.limit or (None if options.format else _HITS_FOR_PEOPLE)
    if options.paths:
        found = _hits_in_files(options)
    else:
        found = _stack(options).search(options.query, limit=most and most + 1, **filters_of(options))
    hits = found.hits[:most]
    answer = {"hits": hits, "indexing": found.indexing}
    show(
        options,
        answer,
        sheets.records(hits, sheets.HITS),
        lambda: views.hits(hits, options.space == "*"),
        "" if hits else "Nothing was found.",
    )
    if len(found.hits) > len(hits) and not options.limit:
        note(f"These are the first {most}; --limit shows more.")
    if found.indexing:
        note(INDEXING)


def catch_up(options: Namespace) -> None:
    from minutewise.catchup import summarise

    path = Path(options.source)
    is_file = options.source == inputs.STDIN or (path.exists() and not path.is_dir())
    if options.url or (os.environ.get("MINUTEWISE_URL") and not is_file):
        client = _stack(options)
        summary = client.catch_up(options.source, options.since, verbatim=options.verbatim)
        warnings = client.meeting(options.source).warnings
    else:
        settings = inputs.settings(options)
        scored = score_intervals(inputs.parsed(options.source, parse_transcript), settings)
        summary = summarise(scored, since=options.since, verbatim=options.verbatim)
        warnings = list(dict.fromkeys(filter(None, (one.interval.warning for one in scored))))
    answer = to_builtins(summary) | {"warnings": warnings}
    show(options, answer, sheets.catch_up(summary, warnings), lambda: views.catch_up(summary, warnings))


def _hits_in_files(options: Namespace) -> Hits:
    from minutewise.search import search

    if options.url:
        raise InputError("Search either files or a stack; leave out the files or --url.")
    # A bad query or filter is refused before any file is read.
    search(options.query, **filters_of(options))
    files = inputs.sources(options)
    settings, found = inputs.settings(options, files), documents.read(files, options)
    wording = {"language": settings.language, "glossary": settings.glossary, "ignore": settings.ignore} | filters_of(
        options
    )
    with progress("Searching"):
        return Hits(search(options.query, found.transcripts, found.minutes, held_at=found.held_at, **wording))


def _stack(options: Namespace) -> Client:
    if options.language or options.glossary or options.ignore:
        raise InputError(
            "A stack has its own language and word lists; --language, --glossary and --ignore are for files."
        )
    return connect(options)
