import base64
import json
import os
import random
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise import InputError, Utterance, extract_keywords
from minutewise.keywords import METHODS, Settings, score_interval, split_intervals, word_graph

MEETING = [
    Utterance(0, 6, "Ana", "Um, the remote control needs a smaller battery."),
    Utterance(7, 12, "Ben", "A remote control with solar cells needs no batteries {vocalsound}."),
    Utterance(59.9, 64, "Ana", "Solar cells raise the price."),
    Utterance(60, 66, "Ben", "The rubber case is cheap."),
    Utterance(185, 190, "Kei", "えーと、新しいリモコンの予算を決めましょう。"),
]


def words(interval):
    return [keyword.word for keyword in interval.keywords]


def said(text, **options):
    (interval,) = extract_keywords([Utterance(0, 30, "Ana", text)], **options)
    return interval


def test_intervals_go_by_the_start_of_an_utterance_and_each_has_its_language():
    found = [(i.index, i.start, i.end, i.language) for i in extract_keywords(MEETING)]
    assert found == [(0, 0, 60, "english"), (1, 60, 120, "english"), (3, 180, 240, "japanese")]
    assert [i.index for i in extract_keywords(MEETING, interval_seconds=120)] == [0, 1]


@pytest.mark.parametrize("method", METHODS)
def test_an_interval_scored_alone_equals_the_same_interval_of_the_whole(method):
    alone = [score_interval(i, u[::-1], Settings(method=method)) for i, u in split_intervals(MEETING, 60).items()]
    assert alone == extract_keywords(MEETING[::-1], method=method)


@pytest.mark.parametrize("method", METHODS)
def test_keywords_fill_the_budget_and_short_speech_gives_a_short_list(method):
    assert len(extract_keywords(MEETING, method=method, budget=4)[0].keywords) == 4
    assert words(said("Budget.", method=method)) == ["Budget"]
    assert words(said("Um, yeah. [inaudible]", method=method)) == []
    assert score_interval(2, [], Settings(method=method)).keywords == []


def test_a_keyword_says_when_and_by_whom_it_was_first_said():
    by_word = {keyword.word: keyword for keyword in extract_keywords(MEETING, budget=20)[0].keywords}
    assert (by_word["solar"].start, by_word["solar"].speaker) == (7, "Ben")
    assert "battery" in by_word
    assert "batteries" not in by_word


def test_the_default_keeps_the_cores_and_coreranks_of_the_paper():
    paper = {k.word: (k.core, k.score) for k in extract_keywords(MEETING, method="corerank", budget=20)[0].keywords}
    assert {k.word: (k.core, k.corerank) for k in extract_keywords(MEETING, budget=20)[0].keywords} == paper
    graph = word_graph(MEETING[:3], Settings())
    assert {word: (node["core"], node["corerank"]) for word, node in graph.nodes.items()} == paper
    assert graph["remote"]["control"]["weight"] == 2


def test_the_baselines_follow_their_definitions():
    graph = word_graph(MEETING[:3], Settings())

    def scores(method):
        return {k.word: k.score for k in extract_keywords(MEETING, method=method, budget=20)[0].keywords}

    assert scores("degree") == dict(graph.degree(weight="weight"))
    assert scores("frequency")["remote"] == 2
    assert scores("rake")["remote"] == graph.degree("remote", weight="weight") / 2
    ranks, degree = scores("pagerank"), graph.degree(weight="weight")
    received = {word: sum(ranks[o] * edge["weight"] / degree[o] for o, edge in graph[word].items()) for word in graph}
    assert ranks == pytest.approx({word: 0.15 + 0.85 * received[word] for word in graph}, abs=1e-4)


def test_text_is_read_as_a_transcript():
    (interval,) = extract_keywords("The greenhouse valve is stuck.")
    assert interval.times_estimated
    assert json.loads(json.dumps(interval.as_dict()))["keywords"][0]["word"] == interval.keywords[0].word
    assert extract_keywords(" ") == extract_keywords([]) == []


@pytest.mark.parametrize(("speaker", "label"), [("Ana Ruiz", "Ana Ruiz"), (None, ">> ANA"), ("A", "SPEAKER_01")])
def test_a_speaker_label_left_in_the_text_is_no_keyword(speaker, label):
    assert words(extract_keywords([Utterance(0, 3, speaker, f"{label}: check the valve")])[0]) == words(
        said("check the valve")
    )


def test_a_heading_with_a_colon_is_speech():
    assert "Kubernetes" in words(said("Kubernetes: the cluster is down"))


def test_capitals_without_punctuation_give_the_same_keywords():
    text = "so it is the remote control and we think the battery of the remote is too big for us"
    assert words(said(text.upper())) == [word.upper() for word in words(said(text))]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "best"}, "method"),
        ({"budget": 0}, "budget"),
        ({"budget": 2.5}, "budget"),
        ({"window": 1}, "window"),
        ({"interval_seconds": float("nan")}, "interval"),
        ({"density_weight": -1}, "density"),
        ({"language": "klingon"}, "language"),
        ({"ignore": "acme"}, "ignore"),
        ({"glossary": [3]}, "glossary"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        extract_keywords(MEETING, **options)


@pytest.mark.parametrize(
    "bad", [None, ["text"], [replace(MEETING[0], start=float("nan"))], [replace(MEETING[0], start=-1)]]
)
def test_what_is_no_transcript_is_refused(bad):
    with pytest.raises(InputError):
        extract_keywords(bad)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(st.characters() | st.sampled_from(" .a_\0'の{}"), max_size=40), min_size=1, max_size=4))
def test_any_text_gives_distinct_keywords(texts):
    (interval,) = extract_keywords([Utterance(1, 1, None, text) for text in texts], glossary=["a a"], ignore=["aa"])
    assert len({keyword.term for keyword in interval.keywords}) == len(interval.keywords)
    assert all(word.strip() for word in words(interval))


def test_threads_get_what_one_thread_gets():
    meetings = [[replace(u, text=f"{u.text} widgets{n} gadget{n}ing") for u in MEETING] for n in range(60)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(extract_keywords, meetings)) == list(map(extract_keywords, meetings))


def test_english_needs_no_heavy_library_and_ignores_the_hash_seed():
    script = f"""
import sys
from minutewise import Utterance
from minutewise.keywords import METHODS, extract_keywords
print([extract_keywords({MEETING[:4]}, method=m) for m in METHODS])
print(extract_keywords({MEETING[:4]}, method="corerank", glossary=["solar cell", "Solar-Cell"]))
assert not {{"numpy", "nltk", "networkx", "fugashi", "stopwordsiso"}} & set(sys.modules)
"""
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": s}) for s in "12"
    ]
    assert runs[0] == runs[1]


def words_of(*texts, **options):
    (interval,) = extract_keywords([Utterance(n, n + 1, None, text) for n, text in enumerate(texts)], **options)
    return {keyword.word for keyword in interval.keywords}


def test_a_term_before_a_colon_is_no_label_among_unlabelled_speech():
    assert words_of("Kubernetes: it is slow.", "Yes.", "Okay.") == {"Kubernetes", "slow"}
    assert words_of("Ida: it is slow.", "Noé: yes.") == {"slow"}


def test_a_described_sound_is_no_keyword():
    assert words_of("(door slams)", "The oven (gas)", "*phone rings*", "♪ music ♪") == {"oven", "gas"}


def test_a_word_list_may_be_none():
    assert words_of("The oven", ignore=None, glossary=None) == {"oven"}


@pytest.mark.parametrize("utterance", [Utterance(0, None, "Ida", "oven"), Utterance(0, 1, "Ida", None)])
def test_an_utterance_needs_an_end_and_a_text(utterance):
    with pytest.raises(InputError, match="numbers for times and a text"):
        extract_keywords([utterance])


PICTURE = base64.b64encode(random.Random(1).randbytes(600)).decode()


@pytest.mark.parametrize(
    "noise",
    [
        f"![](data:image/png;base64,{PICTURE})",
        PICTURE,
        " ".join(textwrap.wrap(PICTURE, 76)),
        "docs.example.com/document/d/1AbC/edit?tab=pump",
        "HTTPS://EXAMPLE.ORG/PIPE",
        "(s3://bucket/key/file)",
    ],
    ids=range(6),
)
def test_an_address_or_base64_gives_no_keyword(noise):
    assert words_of(f"The valve is in {noise} now") == {"valve"}
    assert words_of(f"電池はこちらの {noise} です") == {"電池"}


def test_words_with_slashes_between_them_are_no_address():
    assert words_of("sales/marketing/engineering/operations/finance, Node.js/React") >= {"finance", "Node.js", "React"}


ENGLISH = ["The valve is stuck and the pump is loud.", "Okay.", "We have to order a new valve for the pump."]


@pytest.mark.parametrize(
    ("foreign", "added"),
    [
        ("我们下周讨论这个问题和新的预算方案", set()),
        ("倉庫の電池が切れました。", {"倉庫", "電池"}),
        ("Wir müssen die Rechnung noch heute an den Lieferanten schicken.", {"Rechnung", "Lieferanten", "schicken"}),
        (
            "budget review roadmap planning vendor contracts",
            {"budget", "review", "roadmap", "planning", "vendor", "contracts"},
        ),
    ],
)
def test_an_utterance_in_another_language_is_read_in_that_language(foreign, added):
    assert words_of(*ENGLISH, foreign, budget=30) == words_of(*ENGLISH) | added
    assert extract_keywords([Utterance(0, 1, None, text) for text in [*ENGLISH, foreign]])[0].language == "english"


def test_english_function_words_are_no_keywords_beside_chinese_in_one_utterance():
    assert words_of("我们下周讨论这个问题和新的预算方案 and the valve") == {"valve"}


def test_portuguese_fillers_are_no_keywords():
    assert words_of("Então, a bateria tá fraca, né? Tipo, a gente não tem uma bateria pra isso.") == {
        "bateria",
        "fraca",
    }
