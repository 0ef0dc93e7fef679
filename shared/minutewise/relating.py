"""`relate` for transcripts as well as written text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from minutewise import catchup, minutes
from minutewise.errors import InputError
from minutewise.export.text import clock
from minutewise.texts import named_sections
from minutewise.transcripts import Section, Transcript, Utterance


def relate(
    texts: Mapping[str, str | Transcript | Sequence[Utterance]],
    *,
    method: str = minutes.DEFAULT_METHOD,
    glossary: Iterable[str] = (),
    ignore: Iterable[str] = (),
    language: str | None = None,
    meetings: Mapping[str, str] | None = None,
    passages: bool = False,
) -> minutes.Relations:
    """Find which texts are about the same things, even where a recogniser heard those things differently.

    A transcript is one text or, with `passages`, is cut by subject into texts with ids such as "monday 12:30".
    `meetings` gives each text's meeting, by its id, so that a thread spans meetings.
    """
    if not isinstance(texts, Mapping):
        raise InputError(f"Give the texts as a mapping of id to text, not as {type(texts).__name__}.")
    written, meeting_of = dict[str, str](), dict[str, str]()
    for name, text in texts.items():
        for text_id, part in _parts(name, text, passages, language):
            if text_id in written:
                raise InputError(f"A passage and another text would both have the id {text_id!r}; rename it.")
            written[text_id], meeting_of[text_id] = part, (meetings or {}).get(name, name)
    grouped = meeting_of if meetings or passages else None
    return minutes.relate(written, method=method, glossary=glossary, ignore=ignore, language=language, meetings=grouped)


def _parts(
    name: str, text: str | Transcript | Sequence[Utterance], passages: bool, language: str | None
) -> Iterable[tuple[str, str]]:
    speech = text.utterances if isinstance(text, Transcript) else text
    if not (isinstance(speech, list | tuple) and all(isinstance(one, Utterance) for one in speech)):
        # `minutes.relate` refuses what is not a string, with the cause.
        return [(name, cast(str, text))]
    if not passages:
        return [(name, "\n".join(utterance.text for utterance in speech))]
    cut = [Section(clock(one.start), one.text) for one in catchup.passages(speech, language=language)]
    return [(f"{name} {start}".rstrip(), part) for start, part in named_sections(cut).items()]
