"""Speech that arrives event by event. The service stores the results, folds new ones in, and shows their speech."""

import hashlib
from dataclasses import replace

from minutewise.transcripts.assembly import OWN_FORMAT, assemble
from minutewise.transcripts.files import Document
from minutewise.transcripts.formats import read_draft
from minutewise.transcripts.formats.json_files import read_events
from minutewise.transcripts.formats.streams import LiveResult, cues_of
from minutewise.transcripts.model import Cue, Draft, Utterance


def results_in(body: bytes | str, now: float = 0.0) -> list[LiveResult]:
    """The results in a recogniser's events, or in any transcript. Speech without times starts at second `now`."""
    document = Document(body)
    if (results := read_events(document)) is None:
        return _results_of(read_draft(document), now)
    # Bad times are refused here, before anything is stored.
    assemble(Draft("", [replace(cue) for result in results for cue in result.cues]))
    timed = [result for result in results if not _is_untimed(result.cues)]
    untimed = [cue for result in results if result.is_final and _is_untimed(result.cues) for cue in result.cues]
    return timed + _results_of(Draft("", untimed), now)


def utterances_of(results: list[LiveResult]) -> list[Utterance]:
    """What was said in folded results, in time order and with each revised stretch once."""
    is_own = all(result.format == OWN_FORMAT for result in results)
    return assemble(Draft(OWN_FORMAT if is_own else "", cues_of(results))).utterances


def _is_untimed(cues: list[Cue]) -> bool:
    return bool(cues) and all(cue.start is None for cue in cues)


def _results_of(draft: Draft, now: float) -> list[LiveResult]:
    """Such speech has no id, so only an exact repeat is the same result."""
    if _is_untimed(draft.cues):
        draft.cues[0].start = now
    return [
        LiveResult(
            f"{u.speaker} at {u.start}: {hashlib.sha256(u.text.encode()).hexdigest()[:16]}",
            OWN_FORMAT,
            None,
            u.start,
            u.end,
            is_final=True,
            cues=[Cue(u.start, u.end, u.speaker, u.text, u.times_estimated)],
        )
        for u in assemble(draft).utterances
    ]
