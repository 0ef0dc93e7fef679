"""NIST's scoring formats: STM has a line for each segment, and CTM one for each word."""

import re
from itertools import islice

from minutewise.transcripts.assembly import join_words
from minutewise.transcripts.files import Document
from minutewise.transcripts.model import Cue, Draft, TranscriptError

_NUMBER = r"\d{1,6}(?:\.\d{0,20})?"
_STM = rf"([^\s:]+)\s+(\w+)\s+(\S+)\s+({_NUMBER})\s+({_NUMBER})(?:\s+<\S*,\S*>|\s+<\w{{1,2}}>)?(?:\s+(.*)|$)"
_CTM = rf"([^\s:]+)\s+(\w+)\s+({_NUMBER})\s+({_NUMBER})\s+(\S+)(?:\s+[-\d.eNA]+(?:\s+(\S+)(?:\s+(\S+))?)?)?"
_NOT_SPEECH = ("ignore_time_segment_in_scoring", "<eps>", "<sil>", "<s>", "</s>")


def read_nist(document: Document) -> Draft | None:
    rows = ((n, line) for n, line in enumerate(document.lines, 1) if line and not line.startswith(";;"))
    sample = list(islice(rows, 20))
    if sample and all(line.startswith(("SPEAKER ", "SPKR-INFO ")) and "<NA>" in line for _, line in sample):
        raise TranscriptError("This RTTM file tells who spoke when, but holds no words; upload the transcript.")
    for name, pattern in (("ctm", _CTM), ("stm", _STM)):
        matches = [re.fullmatch(pattern, line) for _, line in sample]
        # Unlike a table's first column, the recording's name stays the same.
        recurs = len({match[1] for match in matches if match}) <= max(1, len(sample) / 2)
        if all(matches) and recurs and any(re.search(r"\d\.\d", line) for _, line in sample):
            return _read([*sample, *rows], name, re.compile(pattern))
    return None


def _read(rows: list[tuple[int, str]], name: str, pattern: re.Pattern[str]) -> Draft:
    channels: dict[tuple[str, str], list[Cue]] = {}
    for number, line in rows:
        if not (match := pattern.fullmatch(line)):
            raise TranscriptError(f"Line {number} is not {name.upper()} like the lines above it; correct it.")
        if name == "stm":
            cue = Cue(float(match[4]), float(match[5]), match[3], match[6] or "")
        else:
            cue = Cue(float(match[3]), float(match[3]) + float(match[4]), match[7], match[5])
        if cue.text.lower() not in _NOT_SPEECH:
            channels.setdefault((match[1], match[2]), []).append(cue)
    for (_, channel), words in channels.items() if len({channel for _, channel in channels}) > 1 else ():
        for word in words:
            word.speaker = word.speaker or f"channel {channel}"
    return Draft(name, [cue for cues in channels.values() for cue in (join_words(cues) if name == "ctm" else cues)])
