"""What every reader produces."""

from dataclasses import dataclass, field

from minutewise import limits
from minutewise.errors import InputError

# A cue usually takes four lines.
MOST_CUES = limits.TEXT_FILE_LINES // 4


@dataclass(frozen=True, slots=True)
class Utterance:
    """One stretch of speech, timed in seconds from the start of the meeting."""

    start: float
    end: float
    speaker: str | None
    text: str
    # Whether the file gave no time for its start. This plays no part in equality.
    times_estimated: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Transcript:
    """A meeting's utterances in time order, and how they were read. Format and date play no part in equality."""

    utterances: list[Utterance]
    format: str = field(compare=False)
    # Whether that holds for over a quarter of the utterances. Each says it of itself too.
    times_estimated: bool = False
    # The day or instant of the meeting in ISO 8601, where the file tells it.
    held_at: str | None = field(default=None, compare=False)

    def _repr_html_(self) -> str:
        from minutewise.results import html_table

        return html_table(self.utterances)


@dataclass(frozen=True, slots=True)
class Section:
    """One minute of a minutes document: the text on one theme. Its heading is the title, and opens the text too."""

    title: str | None
    text: str


class TranscriptError(InputError):
    """A file that cannot be read. The message is stored and shown, so it quotes none of the speech."""


@dataclass(slots=True)
class Cue:
    """Speech as a file gives it: either time may be missing, and the text may still hold line breaks."""

    start: float | None
    end: float | None
    speaker: str | None
    text: str
    times_estimated: bool = False


@dataclass(slots=True)
class Draft:
    """A reader's cues in the file's order, before missing times are estimated."""

    format: str
    cues: list[Cue]
    duration: float | None = None
    # The time of day that was taken for second 0.
    origin: float = 0.0
    # How many characters were passed over, as a title block or as lines around a table.
    passed_over: int = 0
    # Only our own JSON says so itself.
    times_estimated: bool | None = None
    held_at: str | None = None


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TranscriptError(f"The file holds more than {limit:,} {things}; split it into parts.")
