from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise.filters import Filters
from minutewise.language.english import ENGLISH
from minutewise.model import Shared
from minutewise.search.documents import Document, MeetingDocuments
from minutewise.search.index import Index
from minutewise.search.query import parse_query
from minutewise.search.retrieval import Retriever
from minutewise.search.said_before import said_before
from minutewise.search.segment import Segment

TEXTS = [
    "The forklift battery drains by noon.",
    "A forklyft blocked the gate.",
    "The battery of the fork lift is new.",
    "The summer party needs a singer and a cake.",
]


def index_of(*groups, hidden=()):
    """Each group of meetings, given as {name: texts}, becomes a segment that has been stored and read again."""
    documents, segments = {}, []
    for group in groups:
        meetings = [
            MeetingDocuments(name, f"202{len(name)}-01-01", {f"{name}/{n}": minute(t, n) for n, t in enumerate(texts)})
            for name, texts in group.items()
        ]
        documents |= {address: one for meeting in meetings for address, one in meeting.documents.items()}
        segments.append((Segment.from_bytes(Segment.build(meetings).to_bytes()), frozenset(hidden)))
    return Index(segments, lambda _: documents, Filters())


def minute(text, number=0):
    return Document.of_minute(str(number), text, ["battery"])


def before(text, earlier, **options):
    index = index_of({"now": [text]} | {name: [other] for name, other in earlier.items()}, hidden=["now"])
    return {one.posting.meeting: one.shared for one in said_before(index, minute(text), **options)}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.dictionaries(st.text("ab", min_size=1, max_size=3), st.lists(st.sampled_from(TEXTS), max_size=3)), st.data())
def test_answers_do_not_depend_on_how_meetings_are_divided_into_segments(meetings, data):
    groups = [{}, {}, {}]
    for name, texts in meetings.items():
        groups[data.draw(st.integers(0, 2))][name] = texts

    def answers(index):
        hits = [list(index.search(parse_query("forklift battery"), order)) for order in ("relevance", "date")]
        return hits, [posting[:3] for posting in Retriever(index).candidates(TEXTS[0], ENGLISH, 3)]

    assert answers(index_of(*groups)) == answers(index_of(meetings))


def test_a_search_resumes_after_any_hit_and_passes_over_hidden_meetings():
    index = index_of({"a": TEXTS * 20, "b": TEXTS}, {"cc": TEXTS}, hidden=["b"])
    query = parse_query("forklift")
    every = list(index.search(query))
    assert [(r.hit.meeting, r.hit.exact) for r in every] == (
        [("cc", True)] * 2 + [("a", True)] * 40 + [("cc", False)] + [("a", False)] * 20
    )
    for at in (0, 35, 41, 50):
        assert list(islice(index.search(query, start=every[at].next, batch=2), 3)) == every[at + 1 : at + 4]


def test_said_before_finds_a_subject_however_often_it_came_up():
    weeks = {f"week{n}": f"The forklift battery drains, and the warehouse charger trips at {n}." for n in range(30)}
    text = "The new forklift battery has come, but the warehouse charger still trips."
    found = before(text, weeks | {"party": TEXTS[3]})
    assert len(found) == 5
    assert "forklift battery" in [shared.name for shared in found.popitem()[1]]
    assert before(text, weeks, ignore=["forklift battery", "warehouse charger"]) == {}


def test_said_before_finds_a_name_that_was_misheard_then():
    found = before("Kovalenta sent the quote.", {"then": "We should ask Cove lenta.", "party": TEXTS[3]})
    assert found.pop("then") == [Shared("Kovalenta", ("Kovalenta",), ("Cove lenta",), heard_as=("Cove lenta",))]
    assert not found


def test_one_ordinary_word_in_common_is_no_subject():
    assert before("The greenhouse floods in summer.", {"party": TEXTS[3]}) == {}
