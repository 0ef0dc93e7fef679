"""Any result as rows for a DataFrame."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from minutewise.answers import Page, SpokenInterval
from minutewise.catchup import CatchUp
from minutewise.errors import InputError
from minutewise.export import sheets
from minutewise.keywords import Interval
from minutewise.minutes import Relations
from minutewise.model import RelatedText, Thread
from minutewise.names import Corrected
from minutewise.transcripts import Transcript


def rows(result: Any) -> list[dict[str, object]]:
    """Flat records, as in `pandas.DataFrame(rows(result))`: one for each keyword, utterance, hit or relation."""
    match result:
        case Page():
            return rows(getattr(result, result.__struct_fields__[0]))
        case Corrected():
            return rows(result.corrections)
        case Relations():
            return [
                {"id": one, "related": match.id, "score": match.score, "shared": [s.name for s in match.shared]}
                for one in result.ids
                for match in result.related(one)
            ]
        case Transcript():
            sheet = sheets.utterances(result.utterances, result.times_estimated)
        case CatchUp():
            sheet = sheets.catch_up(result)
        case [Interval(), *_]:
            keywords = sheets.keywords({"": result})
            sheet = keywords._replace(columns=keywords.columns.removeprefix("meeting"))
        case [SpokenInterval(), *_]:
            sheet = sheets.utterances([utterance for interval in result for utterance in interval.utterances])
        case [RelatedText(), *_]:
            sheet = sheets.related(result)
        case [Thread(), *_]:
            sheet = sheets.threads(result)
        case Iterable() if not isinstance(result, str | bytes):
            return [to_builtins(record) for record in result]
        case _:
            raise InputError(f"A {type(result).__name__} is no result that has rows.")
    return [{column: row.get(column) for column in sheet.columns.split()} for row in sheet.rows]
