"""From a reader's cues to utterances: joins words, cuts long turns and estimates missing times."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from minutewise import limits
from minutewise.transcripts.dates import date_at
from minutewise.transcripts.model import Cue, Draft, Transcript, TranscriptError, Utterance, check_count
from minutewise.transcripts.repeats import without_hallucinations
from minutewise.transcripts.text import PIECE_SECONDS, SENTENCE_ENDS, one_line, pieces, speaking_seconds, visible
from minutewise.transcripts.times import EARLIEST_EPOCH

OWN_FORMAT = "minutewise"
PAUSE_SECONDS = 1.0
# A recogniser's segment that lasts longer is cut at its words' own times.
SEGMENT_SECONDS = 30
# A turn that lasts longer and has no times inside is cut at estimated ones.
TURN_SECONDS = 60


def join_words(words: list[Cue], *, one_segment: bool = False) -> list[Cue]:
    """Joins words into a cue for each sentence, pause or speaker. A short segment is cut only between speakers."""
    starts = [word.start for word in words if word.start is not None]
    keep_whole = one_segment and (not starts or starts[-1] - starts[0] <= SEGMENT_SECONDS)
    cues: list[Cue] = []
    texts: list[list[str]] = []
    for word in words:
        if not (text := word.text.strip()):
            continue
        if cues and not text.strip(".,?!;:…。、？！"):
            texts[-1][-1] += text[:3] if len(texts[-1][-1]) < 100 else ""
        elif (
            cues
            and word.speaker in (None, cues[-1].speaker)
            and (keep_whole or _goes_on(cues[-1], texts[-1][-1], word))
        ):
            texts[-1].append(text)
            cues[-1].start = word.start if cues[-1].start is None else cues[-1].start
            cues[-1].end = word.end or cues[-1].end
        else:
            cues.append(Cue(word.start, word.end, word.speaker, ""))
            texts.append([text])
    for cue, parts in zip(cues, texts, strict=True):
        cue.text = (" " if all(map(str.isascii, parts)) else "\n").join(parts)
    return cues


def _goes_on(cue: Cue, last_word: str, word: Cue) -> bool:
    if word.start is None or cue.start is None:
        return True
    paused = cue.end is not None and word.start - cue.end >= PAUSE_SECONDS
    return not (paused or last_word.endswith(SENTENCE_ENDS) or not 0 <= word.start - cue.start <= SEGMENT_SECONDS)


def spoken(draft: Draft) -> list[Cue]:
    """The cues that hold speech, each on one clean line."""
    check_count(sum(len(cue.text) for cue in draft.cues), limits.TRANSCRIPT_CHARACTERS, "characters of speech")
    check_count(len(draft.cues), limits.TEXT_FILE_LINES, "utterances")
    names = {name: _tidy_name(name) for name in {cue.speaker for cue in draft.cues}}
    for cue in draft.cues:
        cue.speaker, cue.text = names[cue.speaker], one_line(cue.text)
    cues = [cue for cue in draft.cues if cue.text]
    return cues if draft.format == OWN_FORMAT else without_hallucinations(cues)


def _tidy_name(name: str | None) -> str | None:
    # Japanese names keep their full-width space.
    words = (" ".join(part.split()) for part in visible(name or "")[:200].strip().split("\u3000"))
    return "\u3000".join(words) or None


def assemble(draft: Draft) -> Transcript:
    cues = spoken(draft)
    _check_duration(max([0.0, *(cue.start or 0 for cue in cues), *(cue.end or 0 for cue in cues)]))
    utterances: list[Utterance] = []
    now = 0.0
    for run, next_start in _runs(cues, draft.duration):
        first = run[0]
        start = now if first.start is None else max(0.0, first.start)
        end = first.end if first.start is not None and first.end is not None else None
        if end is not None and draft.format == OWN_FORMAT:
            placed = [Utterance(start, max(start, end), first.speaker, first.text, first.times_estimated)]
        elif end is not None and end - start <= TURN_SECONDS:
            placed = [_utterance(start, end, first.speaker, first.text)]
        else:
            placed = _spread(run, start, next_start if end is None else end, ends_there=end is not None)
        utterances += placed
        now = placed[-1].end
    _check_duration(max((utterance.end for utterance in utterances), default=0))
    estimated = draft.times_estimated or (draft.times_estimated is None and mostly_estimated(utterances))
    return Transcript(sorted(utterances, key=attrgetter("start")), draft.format, estimated, held_at_of(draft))


def held_at_of(draft: Draft) -> str | None:
    return draft.held_at or (date_at(draft.origin) if EARLIEST_EPOCH < draft.origin < 4 * EARLIEST_EPOCH else None)


def mostly_estimated(utterances: list[Utterance]) -> bool:
    return sum(utterance.times_estimated for utterance in utterances) > len(utterances) / 4


def _runs(cues: Iterable[Cue], duration: float | None) -> Iterator[tuple[list[Cue], float | None]]:
    """Cues that share one known stretch of time, each with the next known start."""
    run: list[Cue] = []
    for cue in cues:
        if run and (cue.start is not None or (run[0].start is not None and run[0].end is not None)):
            yield run, cue.start
            run = []
        run.append(cue)
    if run:
        yield run, duration


def _spread(run: list[Cue], start: float, until: float | None, *, ends_there: bool) -> list[Utterance]:
    """Shares the time out by word count. Without a limit, people speak at their usual pace."""
    lengths = [speaking_seconds(cue.text) for cue in run]
    total = sum(lengths)
    room = until - start if until is not None and until > start else total
    _check_duration(start + min(room, total))
    if len(run) == 1 and run[0].start is not None and min(room, total) <= TURN_SECONDS:
        return [_utterance(start, start + (room if ends_there else min(room, total)), run[0].speaker, run[0].text)]
    utterances: list[Utterance] = []
    for cue, length in zip(run, lengths, strict=True):
        texts = list(pieces(cue.text)) if length > PIECE_SECONDS else [cue.text]
        weights = [speaking_seconds(text) for text in texts] if len(texts) > 1 else [length]
        scale = room * length / total / sum(weights)
        for text, weight in zip(texts, weights, strict=True):
            estimated = cue.start is None or bool(utterances)
            utterances.append(_utterance(start, start := start + weight * scale, cue.speaker, text, estimated))
    return utterances


def _utterance(start: float, end: float, speaker: str | None, text: str, estimated: bool = False) -> Utterance:
    return Utterance(round(start, 6), round(max(start, end), 6), speaker, text, estimated)


def _check_duration(seconds: float) -> None:
    if not round(seconds, 3) <= limits.MEETING_SECONDS:
        hours = limits.MEETING_SECONDS // 3600
        raise TranscriptError(f"The meeting runs past {hours} hours; check its times, or split it into parts.")
