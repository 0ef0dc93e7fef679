"""Text that a recogniser wrote more often than anybody said it."""

import re

from minutewise.transcripts.model import Cue
from minutewise.transcripts.speakers import is_numbered
from minutewise.transcripts.text import speaking_seconds

# A revision may move a segment's start by this many seconds.
_DRIFT = 0.5
# People repeat themselves too, but not this often in a row and at this length.
_LEAST_REPEATS, _LEAST_SECONDS = 3, 3
# Whisper learned from subtitles, and writes their credits where it hears nothing.
_CREDIT = (
    r"(?i).{0,60}amara\.org.{0,20}"
    r"|(?:subtitles by|sous-titr\w+ (?:réalisés? )?(?:par|société|st)|untertitel(?:ung)? (?:im auftrag|des zdf|von)"
    r"|subtítulos (?:realizados )?por|sottotitoli (?:creati|a cura|e revisione)|субтитры (?:с\w+л|подогнал)"
    r"|редактор субтитров)\b.{1,60}"
    r"|ご視聴ありがとうございました。?"
)
# Somebody might say these once, so they count as invented only where they loop.
_SIGN_OFF = (
    r"(?i)watching|subscribe|subtit|caption|transcri|translat|www\.|\.(?:com|org)|©|zuschauen|regardé|suscr[ií]b"
    r"|продолжение следует|просмотр|字幕|視聴|[观觀]看|訂閱|订阅|시청|구독"
)


def without_revisions(cues: list[Cue]) -> list[Cue]:
    """Of a speaker's segments that start together, overlap and say much the same, only the longest."""
    kept: list[Cue] = []
    latest: dict[str | None, int] = {}
    for cue in cues:
        n = latest.get(cue.speaker)
        if n is not None and _are_versions(kept[n], cue):
            kept[n] = max(cue, kept[n], key=lambda version: (version.end, len(version.text)))
        else:
            latest[cue.speaker] = len(kept)
            kept.append(cue)
    return kept


def _are_versions(a: Cue, b: Cue) -> bool:
    if a.start is None or b.start is None or abs(a.start - b.start) > _DRIFT or a.end is None or b.end is None:
        return False
    if min(a.end, b.end) - max(a.start, b.start) <= min(a.end - a.start, b.end - b.start) / 2:
        return False
    short, long = sorted((a.text.lower().strip(), b.text.lower().strip()), key=len)
    words = set(re.findall(r"\w+", short))
    shared = words.intersection(re.findall(r"\w+", long))
    # With the very same times, they may be two lines of one caption.
    share = 0.9 if (a.start, a.end) == (b.start, b.end) else 0.5
    return long.startswith(short[: int(share * len(short)) + 1]) or len(shared) > share * len(words)


def without_hallucinations(cues: list[Cue]) -> list[Cue]:
    """Drops subtitlers' credits, and what a recogniser repeats through silence: one line, or two in turn."""
    texts, is_credit = [cue.text for cue in cues], re.compile(_CREDIT).fullmatch
    invented = {n for n, text in enumerate(texts) if len(text) < 100 and is_credit(text)}
    first = 0
    for n in range(len(cues) + 1):
        if n < len(cues) and texts[n] in texts[max(0, n - 2) : n] and _could_loop(cues[n]):
            continue
        if n - first >= _LEAST_REPEATS and sum(map(speaking_seconds, loop := texts[first:n])) >= _LEAST_SECONDS:
            # The line's first showing was probably said, and a file with nothing else in it is left alone.
            originals = [m for m in (first - 2, first - 1) if m >= 0 and texts[m] in loop]
            invented.update(m for m in originals if re.search(_SIGN_OFF, texts[m]))
            invented.update(range(first, n) if len(loop) + len(originals) < len(cues) or invented else ())
        first = n + 1
    return [cue for n, cue in enumerate(cues) if n not in invented] if invented else cues


def _could_loop(cue: Cue) -> bool:
    """Meeting tools name their speakers, and do not loop."""
    return cue.speaker is None or is_numbered(cue.speaker)
