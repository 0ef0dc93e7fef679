"""The table of formats. Each reader gives None for a file that is not its own; the first that answers counts."""

from collections.abc import Callable, Iterable

from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.captions import read_captions
from minutewise.transcripts.formats.json_files import read_json
from minutewise.transcripts.formats.meet import read_meet
from minutewise.transcripts.formats.nist import read_nist
from minutewise.transcripts.formats.plain import read_plain
from minutewise.transcripts.formats.subtitles import read_markup
from minutewise.transcripts.formats.tables import read_table
from minutewise.transcripts.formats.turns import read_turns
from minutewise.transcripts.model import Draft

# Only a transcript looks like these.
UNMISTAKABLE = (read_json, read_markup, read_captions, read_nist, read_meet)
# Minutes may look like these too, with their agendas and lists of actions.
INFERRED = (read_table, read_turns)


def read_draft(document: Document) -> Draft:
    return first_draft(document, UNMISTAKABLE + INFERRED) or read_plain(document)


def first_draft(document: Document, readers: Iterable[Callable[[Document], Draft | None]]) -> Draft | None:
    return next(filter(None, (read(document) for read in readers)), None)
