import os
import pickle
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minutewise
from minutewise import InputError, limits, relate
from minutewise.minutes import (
    METHODS,
    Settings,
    Shared,
    assemble,
    cluster,
    compare,
    eliminate_stop_words,
    extract_terms,
)

SIDELINES = {"mon": "mon/roof", "tue": "mon/choir", "wed": "wed/parking"}
every_method = pytest.mark.parametrize("method", METHODS)


def answers(result):
    pairs = [result.similarity(a, b) for a, b in combinations(result.ids, 2)]
    return pairs, [result.related(name) for name in result.ids], list(result.entities), result.threads


def test_a_relation_says_why_with_the_misheard_spelling(three):
    result = relate(three)
    [match] = result.related("alert")
    assert match.id == "sensor"
    assert match.score == result.similarity("sensor", "alert") > result.similarity("alert", "party")
    assert Shared("smartphone", ("smartphone",), ("smart foam",), heard_as=("smart foam",)) in match.shared
    assert result.related("party") == []
    assert result.holder("smartphone") == "alert"


def test_threads_group_subjects_across_meetings(archive):
    threads = relate(archive).threads
    assert [thread.ids for thread in threads] == [
        ("mon/billing", "tue/billing", "wed/billing"),
        ("mon/choir", "wed/choir"),
        ("mon/roof", "tue/roof"),
    ]
    assert "Kubernetes" in threads[0].title
    assert all(thread.title == ", ".join(thread.entities[:3]) for thread in threads)


def test_a_thread_spans_meetings_and_is_titled_by_what_they_share(archive):
    archive["mon/anthem"] = "The choir sings an anthem too, and the anthem needs the organist in the chapel."
    meetings = {name: "tue" if "roof" in name else name.split("/")[0] for name in archive}
    threads = {thread.ids: thread.entities for thread in relate(archive, meetings=meetings).threads}
    assert threads.keys() == {("mon/billing", "tue/billing", "wed/billing"), ("mon/anthem", "mon/choir", "wed/choir")}
    assert set(threads["mon/anthem", "mon/choir", "wed/choir"]) == {"cantata", "chapel", "choir", "organist"}


def test_sections_that_a_template_repeats_relate_nothing_but_a_standing_item_does(archive):
    people = ["Ida Holm, Bo Lindqvist", "Ida Holm, Ravi Menon, Bo Lindqvist", "Ravi Menon, Ida Holm"]
    texts = {}
    for day, present in zip(("mon", "tue", "wed"), people, strict=True):
        texts[f"{day}/people"] = f"Attendees\n\n{present}"
        texts[f"{day}/close"] = f"Housekeeping\n\nSlides and the recording are on the intranet by {day}day."
        texts[f"{day}/billing"] = f"Platform\n\n{archive[f'{day}/billing']} {archive[SIDELINES[day]]}"
    result = relate(texts, meetings={name: name[:3] for name in texts})
    assert [name for name in texts if result.related(name)] == ["mon/billing", "tue/billing", "wed/billing"]
    assert len(result.threads) == 1


@every_method
def test_identical_texts_are_related_and_empty_ones_are_not(method, three):
    result = relate({"a": three["alert"], "b": three["alert"], "c": "", "d": ""}, method=method)
    assert result.similarity("a", "b") == pytest.approx(1, abs=1e-5)
    assert [match.id for match in result.related("a")] == ["b"]
    assert (result.similarity("c", "d"), result.related("c")) == (0, [])


@every_method
def test_no_text_and_one_text(method, three):
    assert answers(relate({}, method=method)) == ([], [], [], [])
    alone = relate({"a": three["alert"]}, method=method)
    assert alone.related("a") == []
    assert "sensor" in [entity.name for entity in alone.entities]


def test_the_sample_picnic_is_related_to_nothing():
    folder = Path(minutewise.__file__).parent / "samples/bucket/minutes"
    result = relate({path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*/*.txt")})
    assert result.related("picnic") == []
    assert {match.id for match in result.related("leaks")} == {"enclosure", "mould"}


def test_two_texts_on_different_things_are_unrelated(three):
    assert relate({"a": three["alert"], "b": three["party"]}).related("a") == []


def test_each_of_many_copies_gets_a_bounded_list(three):
    result = relate({f"{n:03}": three["alert"] for n in range(120)})
    assert all(0 < len(result.related(name)) <= 50 for name in result.ids)


@every_method
def test_stages_through_pickles_and_blocks_equal_relate(method, archive):
    def shipped(value):
        return pickle.loads(pickle.dumps(value))

    options = Settings(method, glossary=("Kubernetes",), ignore=("chapel",))
    terms = {name: shipped(extract_terms(text, options)) for name, text in reversed(archive.items())}
    clustered = shipped(cluster(shipped(eliminate_stop_words(terms, options))))
    blocks = [shipped(compare(shipped(clustered), rows)) for rows in (range(3, 8), range(3))]
    expected = relate(archive, method=method, glossary=["Kubernetes"], ignore=["chapel"])
    assert answers(shipped(assemble(clustered, blocks))) == answers(expected)
    with pytest.raises(ValueError, match="each text once"):
        assemble(clustered, blocks[:1])


def test_the_hash_seed_changes_nothing(archive):
    script = f"from minutewise import relate; r = relate({archive!r}); print([r.related(a) for a in r.ids], r.threads)"
    runs = [[sys.executable, "-c", script]] * 2
    outputs = {subprocess.check_output(run, env=os.environ | {"PYTHONHASHSEED": str(n)}) for n, run in enumerate(runs)}
    assert len(outputs) == 1


PIECES = [
    "smart",
    "phone",
    "smut at",
    "SENSOR",
    "l. c. d.",
    "19",
    "-",
    ". ",
    "\n",
    "[laughs]",
    "\0",
    "精度を",
    "é",
    "😀",
    "\ud800",
]
texts = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(texts, max_size=4), st.sampled_from([METHODS[0]] * 4 + [*METHODS]), st.lists(texts, max_size=2))
def test_any_texts_give_symmetric_scores_and_true_offsets(bodies, method, entries):
    given_texts = {str(n): body for n, body in enumerate(bodies)}
    result = relate(given_texts, method=method, glossary=entries[:1], ignore=entries[1:])
    for a, b in combinations(given_texts, 2):
        assert 0 <= result.similarity(a, b) == result.similarity(b, a) <= 1
    for entity in result.entities:
        assert entity.name
        assert all(m.text and given_texts[m.id][m.start : m.end] == m.text for m in entity.mentions)
    answers(result)


@pytest.mark.parametrize(
    ("given_texts", "options", "cause"),
    [
        ({"a": "x"}, {"method": "magic"}, "Unknown method"),
        ({"a": "x"}, {"language": "klingon"}, "klingon"),
        ({"a": "x"}, {"glossary": "Kubernetes"}, "list of words"),
        ({"a": b"x"}, {}, "not bytes"),
        ({1: "x"}, {}, "id of every text"),
        (["x", "y"], {}, "mapping"),
        (dict.fromkeys(map(str, range(limits.RUN_TEXTS + 1))), {}, "choose fewer"),
        (dict.fromkeys(map(str, range(limits.PAPER_RUN_TEXTS + 1))), {"method": "freq-jac"}, "choose fewer"),
    ],
)
def test_bad_input_names_its_cause(given_texts, options, cause):
    with pytest.raises(InputError, match=cause):
        relate(given_texts, **options)


def test_an_unknown_id_is_named(three):
    with pytest.raises(InputError, match="'nobody'"):
        relate(three).related("nobody")
