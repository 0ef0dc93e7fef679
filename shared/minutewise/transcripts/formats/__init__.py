"""The table of formats. Each reader gives None for a file that is not its own; the first that answers counts."""

from minutewise.transcripts.files import Document
from minutewise.transcripts.formats.captions import read_captions
from minutewise.transcripts.formats.documents import read_meet, read_plain, read_turns
from minutewise.transcripts.formats.json_files import read_json
from minutewise.transcripts.formats.tables import read_table
from minutewise.transcripts.model import Draft

# Only a transcript looks like these.
UNMISTAKABLE = (read_json, read_captions, read_meet)
# Minutes may look like these too, with their agendas and lists of actions.
INFERRED = (read_table, read_turns)


def read_draft(document: Document) -> Draft:
    return next(filter(None, (read(document) for read in UNMISTAKABLE + INFERRED)), None) or read_plain(document)
