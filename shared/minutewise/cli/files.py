"""`keywords` and `transcript`, which need no stack, and numpy only for a glossary."""

import sys
from argparse import Namespace
from dataclasses import replace

from msgspec import to_builtins

from minutewise.cli import inputs, views
from minutewise.cli.output import format_of, note, progress, show, write
from minutewise.export import sheets
from minutewise.export.text import caveats, counted, json_text
from minutewise.keywords import Interval, score_intervals
from minutewise.transcripts import parse_transcript


def keywords(options: Namespace) -> None:
    def add(source: inputs.Source) -> None:
        scored = score_intervals(parse_transcript(inputs.read(source.path)), settings)
        meetings[source.path] = [one.interval for one in scored]

    files, meetings = inputs.sources(options), dict[str, list[Interval]]()
    settings = inputs.settings(options, files)
    inputs.each([file for file in files if not file.is_word_list], options, add, "Reading")
    answer = {"meetings": [{"meeting": name, "intervals": intervals} for name, intervals in meetings.items()]}
    show(options, answer, sheets.keywords(meetings), lambda: views.keywords(meetings, options.words))


def transcript(options: Namespace) -> None:
    from minutewise import names
    from minutewise.export import captions

    heard, glossary = inputs.parsed(options.path, parse_transcript), inputs.settings(options).glossary
    with progress("Correcting"):
        corrections = names.correct_names(heard, glossary=glossary).corrections if options.glossary else []
    read = replace(heard, utterances=names.apply_corrections(heard.utterances, corrections))
    writers = {
        "json": lambda: json_text(to_builtins(read) | ({"corrections": corrections} if options.glossary else {})),
        "csv": lambda: sheets.csv_text(sheets.utterances(heard.utterances, heard.times_estimated, corrections)),
        "vtt": lambda: captions.webvtt(read.utterances, corrections),
        "srt": lambda: captions.subrip(read.utterances),
    }
    format = format_of(options, {f".{name}": name for name in writers})
    if format or options.output != "-" or (options.glossary and not sys.stdout.isatty()):
        write(writers[format or "vtt"](), options.output, options.replace)
        if format not in ("json", "csv"):
            note(*caveats([heard]))
    else:
        beside = names.apply_corrections(heard.utterances, corrections, show_heard=True)
        views.transcript(replace(heard, utterances=beside))
    if options.glossary:
        note(f"Put {counted(len(corrections), 'name')} right.")
