"""`relate` on files, and `related` on a stack."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from minutewise.answers import FromRun
from minutewise.cli import documents, inputs, views
from minutewise.cli.connecting import connect
from minutewise.cli.output import note, progress, show, tracked, write
from minutewise.cli.tables import say
from minutewise.errors import InputError
from minutewise.export import sheets
from minutewise.export.text import caveats, staleness
from minutewise.keywords import Settings, score_intervals
from minutewise.model import Entity, RelatedText, Thread
from minutewise.texts import Text, entities_of, related_text, texts_of, threads_of


def relate(options: Namespace) -> None:
    from minutewise import minutes

    files = inputs.sources(options)
    settings = inputs.settings(options, files)
    method = minutes.Settings(options.relate_method or minutes.DEFAULT_METHOD).method
    found = documents.read(files, options)
    texts = {f"{number:06}": text for number, text in enumerate(_texts(found, settings))}
    refs = {number: text.ref for number, text in texts.items()}
    with progress("Relating"):
        relations = minutes.relate(
            {number: text.text for number, text in texts.items()},
            meetings={number: found.meetings[ref.meeting] for number, ref in refs.items()},
            method=method,
            glossary=sorted(settings.glossary),
            ignore=sorted(settings.ignore),
            language=settings.language,
        )
    if options.view == "vocabulary":
        write(relations.custom_vocabulary())
    elif options.view == "entities":
        _show_entities(options, entities_of(relations, options.limit))
    elif options.view == "threads":
        _show_threads(options, threads_of(relations, refs))
    else:
        related = [related_text(relations, refs, one, options.limit) for one in tracked(list(refs), "Explaining")]
        _show_related(options, related, threads_of(relations, refs))


def related(options: Namespace) -> None:
    client, is_own_run = connect(options), bool(options.relate_method or options.among)
    if is_own_run and options.view != "minutes":
        raise InputError("A run with --method or --among gives only related minutes; leave out one of the options.")
    if options.meeting and options.view != "minutes":
        raise InputError(f"The {options.view} span all meetings; leave out the meeting's name.")
    if is_own_run or options.start:
        with progress("Relating") as advance:
            run = client.run(options.relate_method, options.among or (), advance)
    answer: FromRun
    if is_own_run:
        name = options.meeting and client.meeting(options.meeting).name
        return _show_related(options, [text for text in client.result_of(run).minutes if name in (None, text.meeting)])
    if options.view == "vocabulary":
        answer = client.entities(1)
        write(client.connection.fetch("GET", "/entities/vocabulary", space=client.space).decode())
    elif options.view == "entities":
        _show_entities(options, (answer := client.entities(options.limit)).entities)
    elif options.view == "threads":
        _show_threads(options, (answer := client.threads()).threads)
    else:
        answer = client.related(options.meeting)
        _show_related(options, answer.minutes, None if options.meeting else client.threads().threads)
    if answer.failure:
        raise InputError(staleness(answer))
    return note(f"{staleness(answer)} Add --run to have one now and wait for it.") if answer.stale else None


def _texts(found: documents.Documents, settings: Settings) -> Iterator[Text]:
    """As in a stack, a passage is left out where the minutes of its meeting hold it."""
    written = defaultdict[str, list[str]](list)
    for path, sections in found.minutes.items():
        written[found.meetings[path]] += sections.values()
    for path in tracked(sorted(found.meetings), "Cutting passages"):
        if path in found.minutes:
            yield from texts_of(path, found.minutes[path], [], found.held_at.get(path))
        else:
            minutes = {"": "\n".join(written[found.meetings[path]])}
            texts = texts_of(path, minutes, score_intervals(found.transcripts[path], settings), found.held_at.get(path))
            yield from (text for text in texts if text.ref.start is not None)


def _show_entities(options: Namespace, found: list[Entity]) -> None:
    show(options, {"entities": found}, sheets.records(found, sheets.ENTITIES), lambda: views.entities(found))


def _show_threads(options: Namespace, found: list[Thread]) -> None:
    def view() -> None:
        views.threads(found)
        say(*caveats(text for thread in found for text in thread.minutes))

    show(options, {"threads": found}, sheets.threads(found), view, "" if found else "There is no thread.")


def _show_related(options: Namespace, found: list[RelatedText], threads: list[Thread] | None = None) -> None:
    def view() -> None:
        views.related(found)
        print(end="\n" if threads else "")
        views.threads(threads or [])

    found = [replace(text, related=text.related[: options.limit]) for text in found]
    show(options, {"minutes": found} | ({} if threads is None else {"threads": threads}), sheets.related(found), view)
