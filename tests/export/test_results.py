"""The library's top level, as a notebook uses it."""

import re
import subprocess
import sys

import pytest

import minutewise
from minutewise import Utterance, parse_transcript, rows
from tests.cli.meetings import FARM, MINUTES

TRANSCRIPT = parse_transcript(FARM.replace("Ana", "<b>Ana</b>"))
RESULTS = {
    "transcript": (lambda: TRANSCRIPT, "text"),
    "keywords": (lambda: minutewise.extract_keywords(TRANSCRIPT), "text"),
    "catch-up": (lambda: minutewise.catch_up(TRANSCRIPT), "text"),
    "hits": (lambda: minutewise.search("tractor", {"farm": TRANSCRIPT})[:1], "snippet"),
    "corrections": (lambda: minutewise.correct_names(TRANSCRIPT, glossary=["Traktor = tractor"]), "heard"),
    "relations": (lambda: minutewise.relate({"a": TRANSCRIPT, "b": "The tractor engine needs a gasket."}), "shared"),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_gives_a_table_and_flat_rows(kind):
    make, column = RESULTS[kind]
    found, html = rows(make()), make()._repr_html_()
    assert any("tractor" in str(row[column]) for row in found) and len({tuple(row) for row in found}) == 1
    assert re.search("<td[^>]*>[^<]*tractor", html) and "<b>" not in html


def test_relate_takes_transcripts_whole_or_in_passages():
    assert minutewise.relate({"farm": TRANSCRIPT.utterances, **MINUTES}).ids[0] == "farm"
    speech = [
        Utterance(10 * n, 10 * n + 9, "A", f"{text} " * 3) for n, text in enumerate(sorted([*MINUTES.values()] * 8))
    ]
    first, *others, last = minutewise.relate({"long": speech, "note": MINUTES["tuesday/party"]}, passages=True).ids
    assert (
        (first, last) == ("long 0:00", "note") and others and all(re.fullmatch(r"long \d:\d0", one) for one in others)
    )
    with pytest.raises(minutewise.InputError):
        minutewise.relate({"a": 1, "b": "text"})


@pytest.mark.parametrize("first", ["from minutewise import search", "import minutewise.search"])
def test_search_is_a_function_and_still_a_package(first):
    code = f"{first}; import minutewise; from minutewise.search import Archive, search; "
    code += "assert minutewise.search('kiln', {'m': 'kiln'}) == search('kiln', {'m': 'kiln'}) != []; "
    subprocess.run([sys.executable, "-c", f"{code}assert minutewise.search.Archive is Archive"], check=True)
