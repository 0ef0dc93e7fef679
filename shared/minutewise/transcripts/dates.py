"""When a meeting was held, as its file's name or title block says. Never a guess between day and month."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import islice

from minutewise.transcripts.text import SENTENCE_ENDS

# In English, German, French, Spanish, Portuguese, Italian and Dutch. Their first letters stand for them too.
_MONTHS = (
    "january januar janvier enero janeiro gennaio januari",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre",
)
_YEAR = r"(?P<year>19[89]\d|20\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_GAP = r"[-_., /]{1,2}(?:(?:of|de) )?"
_DATES = (
    rf"(?<!\d){_YEAR} ?[-_./年년] ?(?P<month>\d\d?) ?[-_./月월] ?(?P<day>\d\d?)(?!\d)",
    # Eight digits inside a longer code are no date.
    rf"(?:(?<![\da-f])|(?<=[g-z][a-f])){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=(?:\d{{4}}|\d{{6}})?(?![\da-f]))",
    rf"(?<![^\W_]){_MONTH}{_GAP}{_DAY}{_GAP}{_YEAR}(?!\d)",
    rf"(?<!\d){_DAY}(?:{_GAP})?{_MONTH}(?:{_GAP})?{_YEAR}(?!\d)",
    rf"(?<!\d)(?P<day>\d\d?)[-_./] ?(?P<either>\d\d?)[-_./] ?{_YEAR}(?!\d)",
)
_TIME = r"[-_t ](\d\d)[:_.]?(\d\d)(?:[:_.]?(\d\d)(?:\.\d+)?)?"
_ZONE = r"(?:z|(?: ?(?:gmt|utc)|(?<=:\d\d:\d\d)|(?<=\.\d{3}))([-+])(\d\d?)(?:[:_]?(\d\d))?| ?gmt| ?utc)(?![a-z\d])"
_DATE_LABEL = r"(?i)\W*(?:meeting )?(?:date|datum|fecha|data|when|held|recorded|日時|日付|開催日時?)\b"
_OTHER_DAY = (
    r"(?i)\b(?:next|previous|last|due|deadline|until|by|approved|updated|nächste\w*|prochaine|próxima)\b|次回|前回"
)
_TOP_LINES = 15


def date_in_name(name: str) -> str | None:
    """The day in a file's name, or else in its folder's; the instant where the name gives a time zone too.

    >>> date_in_name("GMT20240305-100012_Recording.vtt"), date_in_name("March 5, 2024/notes.md")
    ('2024-03-05T10:00:12Z', '2024-03-05')
    >>> date_in_name("05-03-2024.vtt") is None
    True
    """
    return next(filter(None, map(date_in, [*reversed(name.split("/")), name])), None)


def date_in_title(lines: Iterable[str]) -> str | None:
    """The date at the top of a document: on a line that is labelled as such, or else on one that is no sentence."""
    top = [line for line in islice(filter(None, lines), _TOP_LINES) if len(line) < 200]
    labelled = [line for line in top if re.match(_DATE_LABEL, line) and re.search(r"\d", line)]
    titles = (line for line in top[:6] if not _is_prose(line) and not re.search(_OTHER_DAY, line))
    return next(filter(None, map(date_in, labelled[:1] or titles)), None)


def date_at(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def date_in(text: str) -> str | None:
    return min(_dates(text[:300].lower()), default=(0, None))[1]


def _is_prose(line: str) -> bool:
    is_sentence = line.endswith(SENTENCE_ENDS) and not re.search(r"(?i)[ap]\. ?m\.$|20\d\d\.$", line)
    return is_sentence or line.startswith(("- ", "* ", "• "))


def _dates(text: str) -> Iterator[tuple[int, str]]:
    """Each date with its place in the text."""
    for pattern in _DATES if re.search(r"19[89]\d|20\d\d", text) else ():
        for match in re.finditer(pattern, text):
            with suppress(ValueError):
                day = _day(match.groupdict())
                yield match.start(), _instant(day, text[: match.start()], text[match.end() :]) or day.isoformat()


def _day(parts: dict[str, str]) -> date:
    """Raises ValueError unless the parts can be read in exactly one way."""
    day = int(parts["day"])
    if "either" in parts:
        month, day = sorted((day, int(parts["either"])))
        if month != day <= 12:
            raise ValueError
    elif parts["month"].isdecimal():
        month = int(parts["month"])
    else:
        [month] = [n for n, names in enumerate(_MONTHS, 1) if f" {parts['month']}" in f" {names}"]
    return date(int(parts["year"]), month, day)


def _instant(day: date, before: str, after: str) -> str | None:
    """Zoom writes the zone in front of the date, and others behind the time."""
    if not (match := re.match(_TIME + _ZONE, after) or (before.endswith("gmt") and re.match(_TIME + "()()()", after))):
        return None
    hour, minute, second, sign, hours, minutes = match.groups()
    instant = f"{day}T{hour}:{minute}:{second or '00'}" + (f"{sign}{hours:0>2}:{minutes or '00'}" if sign else "Z")
    with suppress(ValueError):
        datetime.fromisoformat(instant)
        return instant
    return None
