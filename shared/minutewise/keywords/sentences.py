"""Speech in sentences, however the transcript was cut: turns are split at full stops, and captions are joined."""

from bisect import bisect

from minutewise.keywords.captions import continuations
from minutewise.keywords.speech import Speech

# The positions of a sentence's candidates, the terms of all its tokens, its seconds, and its crosstalk: one point for
# starting while somebody else speaks, and one for being interrupted.
Sentence = tuple[list[int], list[str], float, int]

_OVERLAP_SECONDS = 0.01
# Seconds for each token. A slower pace means that the times hold a silence, and a faster that they are missing.
_SLOWEST, _FASTEST = 0.6, 0.02


def sentences_of(speech: Speech) -> list[Sentence]:
    utterances, ends, positions = speech.utterances, speech.ends, speech.positions
    continued = continuations(utterances)
    sentences: list[Sentence] = []
    last_sentence_of: dict[int | None, int] = {}
    index = first = utterance_start = sentence_start = 0
    busy_until = 0.0
    for stop in speech.stops:
        utterance, end = utterances[index], ends[index]
        last = bisect(positions, stop, first)
        if last > first or (continued and stop > sentence_start):
            pace = (utterance.end - utterance.start) / (end - utterance_start)
            said = speech.all_terms[sentence_start:stop]
            seconds = len(said) * (_SLOWEST if pace > _SLOWEST else pace if pace > _FASTEST else _FASTEST)
            if (at := last_sentence_of.pop(continued.get(index), None)) is not None:
                earlier, earlier_said, earlier_seconds, crosstalk = sentences[at]
                earlier += positions[first:last]
                earlier_said += said
                sentences[at] = earlier, earlier_said, earlier_seconds + seconds, crosstalk
            else:
                is_interrupted = end < ends[-1] and utterances[index + 1].start < utterance.end - _OVERLAP_SECONDS
                at = len(sentences)
                sentences.append(
                    (positions[first:last], said, seconds, (utterance.start < busy_until) + is_interrupted)
                )
            last_sentence_of[index] = at
        first, sentence_start = last, stop + 1
        if stop == end:
            index, utterance_start = index + 1, sentence_start
            if utterance.end > busy_until:
                busy_until = utterance.end - _OVERLAP_SECONDS
    return sentences
