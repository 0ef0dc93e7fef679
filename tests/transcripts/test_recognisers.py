import json

import pytest

from minutewise.transcripts import Transcript, TranscriptError, Utterance, parse_transcript, to_json
from tests.transcripts.writers import read

WORDS = [("Rye", 1.5, 1.9, 0), ("sells.", 1.9, 2.5, 0), ("Bake", 65.0, 65.4, 1), ("more.", 65.4, 66.0, 1)]
TURNS = [("Rye sells.", 1.5, 2.5, 0), ("Bake more.", 65.0, 66.0, 1)]


def records(rows, *keys, scale=1):
    return [dict(zip(keys, (text, start * scale, end * scale, who), strict=False)) for text, start, end, who in rows]


def items(rows, label=None):
    for word, start, end, who in rows:
        extra = {label: f"{'ch' if 'channel' in label else 'spk'}_{who}"} if label else {}
        yield {"start_time": str(start), "end_time": str(end), "alternatives": [{"content": word.strip(".")}], **extra}
        if word.endswith("."):
            yield {"type": "punctuation", "alternatives": [{"content": "."}]}


def deepgram(*alternatives):
    return {"metadata": {}, "results": {"channels": [{"alternatives": [best]} for best in alternatives]}}


def google_words(rows, with_speakers):
    return [
        {"word": word, "startTime": f"{start}s", "endTime": f"{end}s", "speakerTag": (who + 1) * with_speakers}
        for word, start, end, who in rows
    ]


def lines(*events):
    return "\n".join(map(json.dumps, events))


SEGMENTS = [
    {"start_time": str(start), "end_time": str(end), "speaker_label": f"spk_{who}"} for _, start, end, who in TURNS
]
CHANNELS = [{"channel_label": f"ch_{n}", "items": list(items(WORDS[2 * n : 2 * n + 2]))} for n in (1, 0)]
NOBODY, NUMBERS, SPK = (None, None), ("0", "1"), ("spk_0", "spk_1")
DOCUMENTS = {
    "Transcribe": ({"results": {"transcripts": [{"transcript": "twice"}], "items": list(items(WORDS))}}, NOBODY),
    "Transcribe, labelled items": ({"results": {"items": list(items(WORDS, "speaker_label"))}}, SPK),
    "Transcribe, labelled segments": (
        {"results": {"items": list(items(WORDS)), "speaker_labels": {"segments": SEGMENTS}}},
        SPK,
    ),
    "Transcribe, channels": (
        {"results": {"items": list(items(WORDS)), "channel_labels": {"channels": CHANNELS}}},
        ("ch_0", "ch_1"),
    ),
    "Transcribe, segments alone": (
        {"results": {"audio_segments": records(TURNS, "transcript", "start_time", "end_time")}},
        NOBODY,
    ),
    "Call Analytics": (
        {
            "JobStatus": "COMPLETED",
            "Transcript": records(
                TURNS, "Content", "BeginOffsetMillis", "EndOffsetMillis", "ParticipantRole", scale=1000
            ),
        },
        NUMBERS,
    ),
    "OpenAI, diarized": ({"text": "twice", "segments": records(TURNS, "text", "start", "end", "speaker")}, NUMBERS),
    "OpenAI, words": ({"text": "twice", "segments": None, "words": records(WORDS, "word", "start", "end")}, NOBODY),
    "faster-whisper": (records(TURNS, "text", "start", "end"), NOBODY),
    "JSON lines": (lines(*records(TURNS, "Text", "Start", "End", "Speaker")), NUMBERS),
    "code fence": (f"```json\n{json.dumps(records(TURNS, 'text', 'start', 'end'))}\n```", NOBODY),
    "wrapped": ({"output": {"segments": records(TURNS, "text", "start", "end")}}, NOBODY),
    "milliseconds": (
        {"segments": [{"text": t, "start": int(s * 1000), "end": int(e * 1000)} for t, s, e, _ in TURNS]},
        NOBODY,
    ),
    "Hugging Face": (
        {"speakers": [], "chunks": [{"text": t, "timestamp": [s, e if s < 9 else None]} for t, s, e, _ in TURNS]},
        NOBODY,
    ),
    "Hugging Face, words": ({"chunks": [{"text": f" {t}", "timestamp": [s, e]} for t, s, e, _ in WORDS]}, NOBODY),
    "whisper.cpp": (
        {
            "transcription": [
                {"timestamps": {"from": "00:00:00,000"}, "offsets": {"from": s * 1000, "to": e * 1000}, "text": t}
                for t, s, e, _ in TURNS
            ]
        },
        NOBODY,
    ),
    "Deepgram": (deepgram({"words": records(WORDS, "punctuated_word", "start", "end", "speaker")}), NUMBERS),
    "Deepgram, paragraphs": (
        deepgram(
            {
                "paragraphs": {
                    "paragraphs": [{"speaker": t[3], "sentences": records([t], "text", "start", "end")} for t in TURNS]
                }
            }
        ),
        NUMBERS,
    ),
    "Deepgram, channels": (
        deepgram(*({"words": records(half, "word", "start", "end")} for half in (WORDS[:2], WORDS[2:]))),
        ("channel 0", "channel 1"),
    ),
    "Deepgram, utterances": (
        {"results": {"utterances": records(TURNS, "transcript", "start", "end", "channel")}},
        ("channel 0", "channel 1"),
    ),
    "AssemblyAI, words": (
        {
            "audio_duration": 66,
            "text": "twice",
            "utterances": None,
            "words": records(WORDS, "text", "start", "end", scale=1000),
        },
        NOBODY,
    ),
    "AssemblyAI, sentences": (
        {"audio_duration": 66, "sentences": records(TURNS, "text", "start", "end", "speaker", scale=1000)},
        NUMBERS,
    ),
    "Rev": (
        {
            "monologues": [
                {"speaker": n, "elements": records(WORDS[2 * n : 2 * n + 2], "value", "ts", "end_ts")} for n in (0, 1)
            ]
        },
        NUMBERS,
    ),
    "Rev, by people": (
        {
            "speakers": [{"id": 0, "name": "Ida"}, {"id": 1, "name": "Noé"}],
            "monologues": [
                {
                    "speaker": n,
                    "speaker_name": name,
                    "elements": [
                        {"value": t, "timestamp": f"00:0{int(s) // 60}:0{s % 60}"}
                        for t, s, _, _ in WORDS[2 * n : 2 * n + 2]
                    ],
                }
                for n, name in enumerate(("Ida", "Noé"))
            ],
        },
        ("Ida", "Noé"),
    ),
    "Rev's editor": (
        {
            "speakers": [{"id": 0, "name": "Ida"}, {"id": 1, "name": "Noé"}],
            "monologues": [
                {"speaker": n, "spans": records(WORDS[2 * n : 2 * n + 2], "value", "ts", "endTs")} for n in (0, 1)
            ],
        },
        ("Ida", "Noé"),
    ),
    "Azure, batch": (
        {
            "combinedRecognizedPhrases": [{"display": "twice"}],
            "recognizedPhrases": [
                {
                    "speaker": w,
                    "offset": f"PT{w}M{s % 60}S",
                    "duration": "PT1S",
                    "nBest": [{"lexical": "x", "display": t}],
                }
                for t, s, _, w in TURNS
            ],
        },
        NUMBERS,
    ),
    "Azure, fast": (
        {
            "combinedPhrases": [{"text": "twice"}],
            "phrases": [
                {"offsetMilliseconds": s * 1000, "durationMilliseconds": 900, "text": t} for t, s, _, _ in TURNS
            ],
        },
        NOBODY,
    ),
    "Google, with speakers": (
        {
            "response": {
                "results": [
                    *({"alternatives": [{"transcript": t[0], "words": google_words([t], False)}]} for t in TURNS),
                    {"alternatives": [{"words": google_words(WORDS, True)}]},
                ]
            }
        },
        ("1", "2"),
    ),
    "Google, without words": (
        {
            "results": [
                {"alternatives": [{"transcript": text}], "resultEndOffset": f"{end}s"}
                for text, end in (("", 1.5), ("Rye sells.", 65), ("Bake more.", 66))
            ]
        },
        NOBODY,
    ),
    "Speechmatics": (
        {
            "results": [
                {"start_time": s, "end_time": e, "alternatives": [{"content": t, "speaker": f"S{w}"}]}
                for t, s, e, w in WORDS
            ]
        },
        ("S0", "S1"),
    ),
    "IBM": (
        {
            "result_index": 0,
            "results": [{"final": True, "alternatives": [{"transcript": "x", "timestamps": [w[:3] for w in WORDS]}]}],
            "speaker_labels": [{"from": s, "to": e, "speaker": w} for _, s, e, w in WORDS],
        },
        NUMBERS,
    ),
    "Vosk": (
        lines(
            *(
                event
                for n in (0, 1)
                for event in (
                    {"partial": "wry"},
                    {"result": records(WORDS[2 * n : 2 * n + 2], "word", "start", "end"), "text": TURNS[n][0]},
                )
            ),
            {"text": ""},
        ),
        NOBODY,
    ),
    "Recall.ai": (
        [
            {"participant": {"id": w, "name": None}, "words": [{"text": t, "start_timestamp": {"relative": s}}]}
            for t, s, _, w in TURNS
        ],
        NUMBERS,
    ),
    "YouTube": (
        {
            "events": [
                {"tStartMs": 0},
                *({"tStartMs": s * 1000, "segs": [{"utf8": t[:2]}, {"utf8": t[2:]}]} for t, s, _, _ in TURNS),
            ]
        },
        NOBODY,
    ),
    "under unknown keys, beside a summary": (
        {"call": {"topics": [{"text": "Rye", "start": 1.5}], "lines": records(TURNS, "text", "start", "end")}},
        NOBODY,
    ),
    "revised": ({"segments": records([("Rye sails", 1.49, 2.2, 0), *TURNS], "text", "start", "end")}, NOBODY),
    "Teams": (
        {
            "entries": [
                {"text": t, "speakerId": "x", "speakerDisplayName": str(w), "startOffset": f"00:0{w}:0{s % 60}000"}
                for t, s, _, w in TURNS
            ]
        },
        NUMBERS,
    ),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_recognisers_agree(name):
    document, (first, second) = DOCUMENTS[name]
    assert read(document) == [(1.5, first, "Rye sells."), (65, second, "Bake more.")]


def test_a_monologue_is_cut_at_its_words_own_times():
    turn = {
        "speaker": "A",
        "start": 1500,
        "end": 66000,
        "text": "x",
        "words": records(WORDS, "text", "start", "end", scale=1000),
    }
    assert read({"audio_duration": 66, "utterances": [turn]}) == [(1.5, "A", "Rye sells."), (65, "A", "Bake more.")]


def test_japanese_words_are_joined_without_spaces():
    spoken = list(items([("明日", 0, 0.4, 0), ("の", 0.4, 0.5, 0), ("パン", 0.5, 1, 0)]))
    assert read({"results": {"items": spoken}}) == [(0, None, "明日のパン")]


@pytest.mark.parametrize(
    "document",
    [
        {"text": "Rye sells.", "usage": {}},
        {"results": {"transcripts": [{"transcript": "Rye sells."}]}},
        deepgram({"transcript": "Rye sells."}),
    ],
)
def test_bare_text_gets_estimated_times(document):
    assert parse_transcript(json.dumps(document)) == Transcript([Utterance(0, 0.8, None, "Rye sells.")], "", True)


@pytest.mark.parametrize(
    "document",
    [
        [],
        {"utterances": []},
        {"text": "", "segments": []},
        {"monologues": []},
        {"Transcript": {"Results": []}},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
    ],
)
def test_silence_is_an_empty_transcript(document):
    assert read(document) == []


def test_whisper_cpp_may_cut_a_character_in_two():
    data = b'{"transcription": [{"offsets": {"from": 0, "to": 900}, "text": "caf\xc3\xa9 \xe3"}]}'
    assert read(data) == [(0, None, "café")]


def test_our_json_reads_back_equal():
    transcript = Transcript(
        [Utterance(0, 4000, "森　葵", "Note: rye. " * 300 + "End."), Utterance(1 / 3, 1, None, "Oat")], "text", True
    )
    assert parse_transcript(to_json(transcript)) == transcript


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"segments": [{"start": 0, "te', "cut off at line 1"),
        (b'{"segments": [\n{"start": 0,, "text": "secret"}]}', "not valid at line 2"),
        (b"{'text': 'secret'}", "not valid"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"name": "secret", "version": 1}', "not a transcript"),
        (b'{"channel": "x", "text": "secret"}', "not a transcript"),
        (b'[{"role": "user", "content": "secret"}]', "not a transcript"),
        (b'[{"timestamp": 1, "level": "info", "message": "secret"}]', "not a transcript"),
        (b'[{"name": "secret", "value": 3}]', "not a transcript"),
        (b'["secret", "words"]', "not a transcript"),
        (b"[1, 2]", "not a transcript"),
        (b'{"segments": [], "notes": "this secret has five words"}', "not a transcript"),
        (b'{"monologues": [{"speaker": 0, "bits": [{"v": "secret"}]}]}', "not a transcript"),
        (b"{}", "not a transcript"),
        (b'{"segments": [{"start": "secret", "text": "x"}]}', "wrong kind"),
        (b'{"segments": [{"start": 0, "text": "x"}, "secret"]}', "not a transcript"),
        (b'{"status": "queued", "audio_url": "secret", "text": null}', "had not finished"),
        (b'{"TranscriptionJob": {}}', "TranscriptFileUri"),
    ],
)
def test_other_json_is_refused_without_quoting_it(data, message):
    with pytest.raises(TranscriptError, match=message) as refusal:
        parse_transcript(data)
    assert "secret" not in str(refusal.value)


def test_an_export_reads_back_as_its_transcript():
    row = {"start": 1000, "end": 1200, "speaker": None, "text": "Note: rye.", "heard": "wry", "words": [{"word": "x"}]}
    export = {"status": "failed", "minutes": [{"text": "Oat."}], "times_estimated": False, "utterances": [row] * 3}
    assert parse_transcript(json.dumps(export)) == Transcript([Utterance(1000, 1200, None, "Note: rye.")] * 3, "")
    assert parse_transcript(json.dumps(export | {"utterances": []})).utterances == []


def test_one_long_cue_says_only_of_itself_that_its_times_are_estimated():
    segments = [{"start": n * 5.0, "end": n * 5.0 + 4, "text": f"Loaf {n} is done."} for n in range(40)]
    segments.append({"start": 200.0, "end": 290.0, "text": "The rye needs more time. " * 40})
    transcript = parse_transcript(json.dumps({"segments": segments}))
    for read_back in (transcript, parse_transcript(to_json(transcript))):
        assert not read_back.times_estimated
        assert all(u.times_estimated == (u.start > 200) for u in read_back.utterances)


def test_one_record_of_words_keeps_its_speaker_and_tells_the_date():
    word = {"text": "Rye.", "start_timestamp": {"relative": 3.0, "absolute": "2025-05-06T09:00:03Z"}}
    transcript = parse_transcript(json.dumps([{"participant": {"id": 1, "name": "Ida"}, "words": [word]}]))
    assert (transcript.utterances[0].speaker, transcript.held_at) == ("Ida", "2025-05-06T09:00:00Z")


def test_the_same_sound_in_two_channels_counts_once():
    phrases = [
        {"channel": n, "offsetInTicks": 3e7, "durationInTicks": 1e7, "nBest": [{"display": "Rye."}]} for n in (0, 1)
    ]
    assert read({"recognizedPhrases": phrases}) == [(3, None, "Rye.")]


def test_googles_interim_results_give_way():
    said = [("wry", {"stability": 0.1}), ("Rye.", {"isFinal": True})]
    assert read([{"results": [{"alternatives": [{"transcript": t}], **flag}]} for t, flag in said]) == [
        (0, None, "Rye.")
    ]
