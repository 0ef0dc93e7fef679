"""The files that schedules are made of, and what the library alone says of a bucket of them."""

import gzip
import json
from dataclasses import replace
from functools import cache

import msgspec

from minutewise import InputError, parse_transcript, relate
from minutewise.answers import Related
from minutewise.keywords import Settings, score_intervals
from minutewise.search import Archive
from minutewise.service.access.scope import SYSTEM, Scope
from minutewise.service.ingest import reading, rivals
from minutewise.service.storage import keys
from minutewise.service.storage.bucket import File
from minutewise.service.storage.keys import Kind
from minutewise.texts import named_sections, related_text, texts_of
from minutewise.transcripts import parse_interval, parse_minutes, parse_word_list
from tests.harness import own_json

MAIN, OTHER = Scope("main", SYSTEM), Scope("other", SYSTEM)

# Several of these are rivals for one slot.
FILES = [
    "intervals/a/0.txt",
    "intervals/a/0000.upload",
    "intervals/a/1.txt",
    "transcripts/a.upload",
    "a.json",
    "a.py",
    "minutes/a/plan.upload",
    "transcripts/a/b+c d.upload",
    "minutes/ab/plan.upload",
    "minutes/ab/notes.md",
    "intervals/a/first.txt",
]
MEETINGS = ["a", "ab", "a~2Fb+c d"]
# Each text is the only one to hold the word that it is filed under.
TEXTS = {
    "zeppelin": b"The zeppelin needs a proximity sensor.",
    "walrus": b"A walrus broke the proximity sensor.",
    "quiche": own_json((5, "Ana", "The quiche invoice is late."), (70, "Ben", "Pay the forklift invoice.")).encode(),
    "bassoon": b"# Music\n\nThe bassoon invoice.\n\n# Yard\n\nThe fork lift is late.",
}
UNREADABLE = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00"
BODIES = [*TEXTS.values(), UNREADABLE, b""]
WORD_LISTS = [b"proximity sensor", b"invoice\nsensor", UNREADABLE]
QUERIES = ["sensor", "forklift"]


class Library:
    def __init__(self, files, space="main"):
        """`files` gives each key's bytes and the time they were written."""
        self.problems, readable = set(), {}
        for key, (body, modified) in files.items():
            if keys.is_indexed(key) and (slot := keys.slot_of(key)).space == space:
                if slot.kind == Kind.STRAY or _read(slot, body) is None:
                    self.problems.add(key)
                else:
                    readable.setdefault(slot, {})[File(key, "", modified, 0)] = _read(slot, body)
        chosen = {slot: rivals.choose_file(readings) for slot, readings in readable.items()}
        self._chosen = {slot: (file, files[file.key][0]) for slot, file in chosen.items()}
        lists = {slot.name: parse_word_list(body) for slot, (_, body) in self._chosen.items() if not slot.meeting}
        self.settings = {name: lists.get(f"{name}.txt", ()) for name in ("glossary", "ignore")}
        self.meetings = {slot.meeting for slot in chosen if slot.meeting and slot.kind != Kind.DATE}
        self.speech = {meeting: self._speech(meeting) for meeting in self.meetings}
        self.minutes = {meeting: {} for meeting in self.meetings}
        for slot in sorted((slot for slot in chosen if slot.kind == Kind.MINUTE), key=lambda slot: slot.name):
            self.minutes[slot.meeting] |= named_sections(parse_minutes(self._chosen[slot][1]), slot.name)

    def keywords(self, meeting):
        return as_json([scored.interval for scored in self.speech[meeting]])

    def hits(self, queries, dates):
        said = {m: [u for scored in speech for u in scored.utterances] for m, speech in self.speech.items() if speech}
        by_name = ({keys.name_of(m): value for m, value in by_id.items()} for by_id in (said, self.minutes, dates))
        archive = Archive(*by_name, **self.settings)
        return [as_hits(replace(hit, meeting=keys.id_of(hit.meeting)) for hit in archive.search(q)) for q in queries]

    def related(self, meetings=None, method=None):
        texts, refs = {}, {}
        for meeting in sorted(self.meetings.intersection(meetings or self.meetings)):
            for number, (ref, text) in enumerate(texts_of(meeting, self.minutes[meeting], self.speech[meeting])):
                texts[f"{meeting}/{number:06}"], refs[f"{meeting}/{number:06}"] = text, ref
        options = {"meetings": {one: ref.meeting for one, ref in refs.items()}} | ({"method": method} if method else {})
        relations = relate(texts, **self.settings, **options)
        return as_related(Related([related_text(relations, refs, one) for one in texts], run=None, stale=False))

    def _speech(self, meeting):
        """The scored intervals of the files that the rules for rivals choose, with no table in between."""
        settings, whole, live, written, options = Settings(**self.settings), {}, {}, {}, {}
        for slot, (file, body) in self._chosen.items():
            if (slot.meeting, slot.kind) == (meeting, Kind.TRANSCRIPT):
                transcript = parse_transcript(body)
                whole = {scored.interval.index: scored for scored in score_intervals(transcript, settings)}
                options = {"timed": not transcript.times_estimated, "chosen": file.key.endswith(".upload")}
            elif (slot.meeting, slot.kind) == (meeting, Kind.INTERVAL):
                live[int(slot.name)] = score_intervals(parse_interval(body, int(slot.name), 60), settings)
                written[int(slot.name)] = file.modified
        live = {index: live[index] for index in sorted(live.keys() - rivals.of_earlier_meeting(written))}
        if whole and live:
            heard = {index: _text(scored) for index, scored in live.items()}
            choice = rivals.choose_speech({index: _text([one]) for index, one in whole.items()}, heard, **options)
            whole = {} if choice.hides_transcript else whole
            live = {index: scored for index, scored in live.items() if index not in choice.hidden}
        shown = [*whole.values(), *(one for scored in live.values() for one in scored)]
        return sorted(shown, key=lambda scored: scored.interval.index)


def _text(intervals):
    return "\n".join(utterance.text for scored in intervals for utterance in scored.utterances)


def as_related(answer):
    """The service's answer in the shape of `Library.related`."""

    def match(other):
        return (other.meeting, other.name), other.score, [shared.name for shared in other.shared]

    return sorted(((one.meeting, one.name), list(map(match, one.related))) for one in answer.minutes)


def as_hits(hits):
    """The library is given bare utterances, which have no space and may not say that times were estimated."""
    return [as_json(hit) | dict.fromkeys(("times_estimated", "space")) for hit in hits]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def deleted_words(files):
    return [word for word, text in TEXTS.items() if all(text != body for body, _ in files.values())]


def unpacked(key, body):
    return (gzip.decompress(body) if key.endswith(".gz") else body).decode(errors="replace")


@cache
def _read(slot, body):
    """None for a file that cannot be read."""
    try:
        return reading.read(slot, body, Settings())
    except InputError:
        return None
