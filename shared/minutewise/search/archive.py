"""Search over transcripts and minutes in memory, through the same index as the service."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minutewise.keywords import Settings, score_interval, split_intervals
from minutewise.model import Hit
from minutewise.search.hits import Part, best_hits
from minutewise.search.index import postings
from minutewise.search.query import Query, parse_query, worst_rank_to_read
from minutewise.transcripts import Transcript, Utterance, parse_transcript

Meetings = Mapping[str, Transcript | Sequence[Utterance] | str]
Minutes = Mapping[str, Mapping[str, str]]


class Archive:
    """Meetings by name, and minutes by meeting and name, indexed once for many searches.

    `settings` are those of `extract_keywords`, and decide which hits are on keywords.
    """

    def __init__(self, meetings: Meetings | None = None, minutes: Minutes | None = None, **settings: Any) -> None:
        self._parts = list(_parts(meetings or {}, minutes or {}, Settings(**settings)))
        self._payloads: dict[str, list[bytes]] = defaultdict(list)
        for number, part in enumerate(self._parts):
            for shard, payload in postings({number: (part.text, part.keywords)}).items():
                self._payloads[shard].append(payload)

    def search(self, query: str) -> list[Hit]:
        parsed = parse_query(query)
        return best_hits(parsed, self.hinted(parsed))

    def hinted(self, query: Query) -> list[Part]:
        """The parts that the index holds worth reading."""
        hints = query.hints(payload for shard in query.shards for payload in self._payloads.get(shard, ()))
        worst = worst_rank_to_read(hints.values())
        return [self._parts[number] for number, rank in hints.items() if rank <= worst]


def search(query: str, meetings: Meetings | None = None, minutes: Minutes | None = None, **settings: Any) -> list[Hit]:
    """The intervals and minutes that hold a word or phrase, best first, however it was inflected, spelt or heard."""
    parse_query(query)
    return Archive(meetings, minutes, **settings).search(query)


def _parts(meetings: Meetings, minutes: Minutes, settings: Settings) -> Iterator[Part]:
    def keywords(index: int, utterances: Sequence[Utterance], estimated: bool) -> list[str]:
        interval = score_interval(index, utterances, settings, times_estimated=estimated)
        return [keyword.word for keyword in interval.keywords]

    for meeting, speech in meetings.items():
        speech = parse_transcript(speech) if isinstance(speech, str) else speech
        transcript = speech if isinstance(speech, Transcript) else Transcript(list(speech), "")
        for index, utterances in split_intervals(transcript.utterances, settings.interval_seconds).items():
            estimated = transcript.times_estimated
            yield Part(meeting, utterances, keywords(index, utterances, estimated), index, times_estimated=estimated)
    for meeting, texts in minutes.items():
        for name, text in texts.items():
            yield Part.of_minute(meeting, name, text, keywords(0, [Utterance(0, 0, None, text)], False))
