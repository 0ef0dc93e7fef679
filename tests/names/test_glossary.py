import csv
import io

import pytest

from minutewise.names import Entry, format_entry, parse_glossary
from minutewise.transcripts import parse_word_list

POSTGRES = Entry("Postgres", ("post grass", "postgress"))


@pytest.mark.parametrize(
    "lines",
    [
        ["Postgres = post grass | postgress"],
        ["Postgres = post grass, postgress,"],
        ["Postgres= post grass,postgress"],
        ["Postgres　＝　post grass、postgress"],
        [" Postgres  =  post grass; postgress ", ""],
        ["Postgres", "Postgres = post grass", "Postgres =", "Postgres = postgress|post grass"],
    ],
)
def test_mishearings_follow_an_equals_sign(lines):
    assert parse_glossary(lines) == [POSTGRES]


@pytest.mark.parametrize("term", ["Acme, Inc.", "E=mc2", "ジャン＝ポール", "x >= y", "A|B testing"])
def test_any_other_line_is_a_name(term):
    assert parse_glossary([term]) == [Entry(term)]


def test_lines_survive_a_file_and_a_spreadsheet():
    entries = [POSTGRES, Entry("Acme, Inc.", ("ack me ink",)), Entry("Gardelia")]
    lines, sheet = [*map(format_entry, entries)], io.StringIO()
    csv.writer(sheet).writerows([line, "a note"] for line in lines)
    for saved in ("\n".join(lines), sheet.getvalue()):
        assert parse_glossary(parse_word_list(saved.encode())) == entries
