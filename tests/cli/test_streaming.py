"""Live speech, through the route and through `minutewise stream`."""

import json
import random
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from minutewise import Client, Utterance, extract_keywords, parse_transcript
from minutewise.cli import main, streaming
from minutewise.errors import ConflictError, InputError, UnreachableError
from minutewise.service.storage import bucket
from minutewise.transcripts import fold, results_in, utterances_of
from tests.cli.meetings import FARM
from tests.cli.test_process import started
from tests.harness import Stack, soon


def amazon(identity, start, *turns, final=True):
    """An event in which each (speaker, text) turn follows the one before, at a word a second."""
    words = [(speaker, word) for speaker, text in turns for word in text.split()]
    items = [
        {"Content": word, "Speaker": speaker, "StartTime": start + n, "EndTime": start + n + 1, "Type": "pronunciation"}
        for n, (speaker, word) in enumerate(words)
    ]
    best = {"Transcript": " ".join(word for _, word in words), "Items": items}
    result = {"ResultId": identity, "StartTime": start, "EndTime": start + len(words), "IsPartial": not final}
    return json.dumps({"Transcript": {"Results": [result | {"Alternatives": [best]}]}})


def speechmatics(start, word):
    times = {"start_time": start, "end_time": start + 1}
    results = [{"alternatives": [{"content": word}], **times}]
    return json.dumps({"message": "AddTranscript", "metadata": {"transcript": word, **times}, "results": results})


EVENTS = [
    amazon("a", 2, ("0", "the track"), final=False),
    amazon("a", 2, ("0", "the tractor engine leaks")),
    # A result that runs over an interval's end, and one whose revision moves it over.
    amazon("b", 56, ("0", "order a basket"), ("1", "from the"), ("0", "arbor"), final=False),
    amazon("b", 56, ("0", "order a new gasket today"), ("1", "from the harbor")),
    amazon("c", 119.8, ("1", "the grain"), final=False),
    amazon("c", 120.1, ("1", "the crane lifts anchors")),
    amazon("d", 130, ("0", "and then we"), final=False),
]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def client(stack):
    return Client(stack.url, stack.token)


def said(stack, meeting):
    stack.wait_until_indexed()
    return [one for interval in Client(stack.link).transcript(meeting).intervals for one in interval.utterances]


def whole(events):
    return parse_transcript("\n".join(events)).utterances


@pytest.mark.parametrize("seed", range(2))
def test_events_in_any_order_and_twice_equal_the_whole_file(stack, client, seed):
    for event in random.Random(seed).sample(EVENTS * 2, 2 * len(EVENTS)) if seed else EVENTS:
        client.add_speech(f"order {seed}", event)
    assert said(stack, f"order {seed}") == whole(EVENTS)
    assert client.keywords(f"order {seed}").intervals == extract_keywords(whole(EVENTS))
    assert client.add_speech(f"order {seed}", "\n".join(EVENTS)).intervals == []


def test_a_sentence_sent_word_by_word_stays_whole_over_an_intervals_end(stack, client):
    events = [speechmatics(57 + n, word) for n, word in enumerate(["The", "kiln", "is", "hot", "today.", "Good."])]
    for event in events:
        client.add_speech("words", event)
    assert said(stack, "words") == whole(events) and len(whole(events)) == 2


def test_a_long_turn_is_shared_out_over_its_intervals(stack, client):
    text = " ".join(f"Point {n} is about the kiln." for n in range(60))
    event = json.dumps({"start": 30, "duration": 150, "channel": {"alternatives": [{"transcript": text}]}})
    assert client.add_speech("long", event).intervals == [0, 1, 2]
    assert said(stack, "long") == whole([event])


def test_a_deleted_interval_leaves_no_speech_in_its_neighbour(stack, client):
    client.add_speech("cut", EVENTS[3])
    stack.wait_until_indexed()
    client.delete("cut", interval=1)
    client.add_speech("cut", EVENTS[1])
    assert [b"harbor" in bucket.read(file.key)[1] for file in bucket.files("intervals/cut/")] == [False]


def test_several_senders_share_one_interval(stack):
    token = stack.new_token("main", "uploader")
    speech = [Utterance(n, n + 1, f"Speaker {n % 4}", f"Item {n} is done.") for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda one: Client(stack.url, token).add_speech("crowd", [one]), speech))
    assert said(stack, "crowd") == speech


def test_plain_lines_share_one_clock_and_can_be_sent_again(stack, client):
    for text, at in [("Ann: Yes.", 1000), ("Bo: The kiln.", 1070.5), ("Ann: Yes.", 1002), ("Bo: The kiln.", 1070.5)]:
        client.add_speech("plain", text, at=at)
    assert [(u.start, u.speaker) for u in said(stack, "plain")] == [(0, "Ann"), (2, "Ann"), (70.5, "Bo")]


def test_live_speech_loses_and_hides_nothing(stack, client):
    client.upload("mixed", "Harps.", interval=0), client.upload("done", FARM)
    stack.drop({"intervals/mixed/1.txt": "Lutes."})
    client.add_speech("mixed", [Utterance(30, 31, None, "Drums.")])
    for meeting in ("mixed", "done"):
        with pytest.raises(ConflictError):
            client.add_speech(meeting, [Utterance(70, 71, None, "Oboes.")])
    for bad in ('{"Transcript": ', [Utterance(5, 6, None, "word " * 40_000)], [Utterance(1e6, 1e6, None, "Late.")]):
        with pytest.raises(InputError):
            client.add_speech("mixed", bad)
    assert [one.text for one in said(stack, "mixed")] == ["Harps.", "Drums.", "Lutes."]


def test_stream_sends_while_its_input_is_open_and_loses_nothing_at_ctrl_c(stack):
    with started("stream", "piped", "--url", stack.link) as process:
        process.stdin.write("".join(f"{event}\n" for event in [EVENTS[0], EVENTS[-1], EVENTS[1]]).encode())
        process.stdin.flush()
        soon(lambda: "tractor" in stack.call("GET", "/meetings/piped/keywords").text)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert said(stack, "piped") == whole([EVENTS[1], EVENTS[-1]])


@pytest.fixture
def stream(stack, monkeypatch, tmp_path, capsys):
    def run(meeting, *lines):
        (tmp_path / "input").write_text("\n".join(lines), encoding="utf-8")
        with (tmp_path / "input").open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            return main(["stream", meeting, "--url", stack.link]), capsys.readouterr().err

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return run


def test_stream_outlasts_a_dropped_connection(stack, stream, monkeypatch):
    def dropping(self, meeting, speech, **options):
        answer = add_speech(self, meeting, speech, **options)
        if speech and next(drops, False):
            raise UnreachableError("The answer was lost.")
        return answer

    add_speech, drops = Client.add_speech, iter([True, True, False, True])
    monkeypatch.setattr(Client, "add_speech", dropping), monkeypatch.setattr(streaming, "_RETRY_SECONDS", 0)
    code, notes = stream("dropped", "Ann: One.", "Ann: Two.", "Ann: One.")
    assert code == 0 and "kept here" in notes
    assert [one.text for one in said(stack, "dropped")] == ["One.", "Two.", "One."]


def test_stream_reads_json_over_several_lines_and_goes_on_after_a_bad_line(stack, stream):
    code, notes = stream("odd", json.dumps(json.loads(EVENTS[1]), indent=2), '{"start": 1,', "", EVENTS[5])
    assert code == 1 and re.fullmatch(r"minutewise: line \d+: .*cut off.*\n", notes)
    assert said(stack, "odd") == whole([EVENTS[1], EVENTS[5]])


def test_stream_saves_what_the_stack_refuses(stack, stream):
    stack.drop({"over.json": FARM})
    code, notes = stream("over", EVENTS[1])
    assert code == 1 and "already covers" in notes
    assert Path(re.search(r"< (\S+)", notes)[1]).read_text() == f"{EVENTS[1]}\n"


def deepgram(start, end, text):
    return [json.dumps({"start": start, "duration": end - start, "channel": {"alternatives": [{"transcript": text}]}})]


def assemblyai(start, end, text):
    """A session's first turn: partial, final, and then formatted."""
    versions = [(text[:3].lower(), False, False), (text.lower().strip("."), True, False), (text, True, True)]
    return [
        json.dumps(
            {"turn_order": 0, "end_of_turn": final, "turn_is_formatted": formatted, "transcript": words}
            | {"words": [{"text": words, "start": 1000 * start, "end": 1000 * end}]}
        )
        for words, final, formatted in versions
    ]


@pytest.mark.parametrize(
    ("meeting", "ann", "bo"),
    [
        ("same start", deepgram(0, 3, "Harps are dear."), deepgram(0, 5, "Order a kiln.")),
        ("same times", deepgram(0, 3, "Harps are dear."), deepgram(0, 3, "Order a kiln.")),
        ("silence", deepgram(0, 3, "Harps are dear."), deepgram(0, 5, "")),
        ("same turn", assemblyai(1, 4, "Harps are dear."), assemblyai(6, 9, "Order a kiln.")),
        ("far turn", assemblyai(80, 84, "Harps are dear."), assemblyai(40, 44, "Order a kiln.")),
    ],
)
def test_senders_whose_recognisers_give_the_same_ids_keep_their_speech(stack, client, meeting, ann, bo):
    for event in (ann + bo) * 2:
        client.add_speech(meeting, event)
    assert set(said(stack, meeting)) == {*whole(ann), *utterances_of(fold([], results_in("\n".join(bo))))}
    assert len(said(stack, meeting)) == (1 if meeting == "silence" else 2)


def test_a_partial_result_goes_even_if_its_interval_was_busy(stack, client, monkeypatch):
    def busy_once(key, data, etag):
        return not (etag and next(conflicts, False)) and write_over(key, data, etag)

    client.add_speech("busy", EVENTS[4])
    write_over, conflicts = bucket.write_over, iter([True])
    monkeypatch.setattr(bucket, "write_over", busy_once)
    client.add_speech("busy", EVENTS[5])
    assert said(stack, "busy") == whole([EVENTS[5]])
