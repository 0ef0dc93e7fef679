"""What other meetings said on the subject of one interval, with no workflow run.

The index names a few candidates by the interval's keywords, and `relate` judges only those.
"""

from functools import partial

from msgspec.structs import asdict, replace

from minutewise.answers import SaidBefore
from minutewise.filters import instant
from minutewise.keywords import ScoredInterval, count_phrases, main_phrases
from minutewise.model import MinuteText, Relation, Shared, TextRef
from minutewise.search.echoes import CANDIDATES, echoes
from minutewise.search.leads import Leads
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.aws import in_parallel
from minutewise.service.queries import meetings
from minutewise.service.queries.search import by_source, shelf
from minutewise.service.storage import parts, records
from minutewise.service.storage.keys import Kind, Slot
from minutewise.service.storage.parts import Address

_LEADS = 25
_TITLE_KEYWORDS = 3


def said_before(scope: Scope, meeting: str, index: int) -> SaidBefore:
    interval = meetings.interval(scope, meeting, index)
    leads = Leads(text := parts.text_of(interval), parts.keywords_of(interval))
    postings = (posting for found, _ in in_parallel(partial(shelf, scope.space), leads.shards) for posting in found)
    payloads = by_source(postings)
    others = records.get_all(scope.space, {slot.meeting for slot, _ in payloads} - {meeting})
    held = instant(meetings.summary(scope, meeting).held_at)
    earlier = {other: r.meeting.held_at for other, r in others.items() if instant(r.meeting.held_at) <= held}
    sources = {source: payload for source, payload in payloads.items() if source[0].meeting in earlier}
    candidates = _texts(scope.space, [Address(*source, number) for source, number in leads.strongest(sources)[:_LEADS]])
    if not candidates:
        return SaidBefore([])
    options = settings.current(scope.space)
    refs, texts = zip(*candidates, strict=True)
    matches = echoes(text, texts, glossary=options.glossary, ignore=options.ignore, language=options.language)
    return SaidBefore(
        [
            Relation(
                **asdict(replace(refs[place], held_at=earlier[refs[place].meeting])),
                score=match.score,
                shared=[Shared(one.name, one.here, one.there) for one in match.shared],
            )
            for place, match in matches
        ]
    )


def _texts(space: str, leads: list[Address]) -> list[tuple[TextRef, str]]:
    """Each lead's minute or, where no minute of its meeting leads, its interval with those on either side."""
    contents = records.shown_slots(space, (slot for lead in leads for slot, _ in _surroundings(lead)))
    leads = [lead for lead in leads if lead.slot in contents and contents[lead.slot].claim == lead.claim]
    with_minutes = {lead.slot.meeting for lead in leads if lead.slot.kind == Kind.MINUTE}
    groups, taken = list[list[Address]](), set[Address]()
    for lead in leads:
        if lead not in taken and (lead.slot.kind == Kind.MINUTE or lead.slot.meeting not in with_minutes):
            around = (Address(slot, contents[slot].claim, n) for slot, n in _surroundings(lead) if slot in contents)
            groups.append([address for address in around if address not in taken])
            taken.update(groups[-1])
    found = parts.find(address for group in groups[:CANDIDATES] for address in group)
    read = ((group[0].slot.meeting, [found[one] for one in group if one in found]) for group in groups[:CANDIDATES])
    return [_labelled(meeting, group) for meeting, group in read if group]


def _surroundings(lead: Address) -> list[tuple[Slot, int]]:
    if lead.slot.kind == Kind.MINUTE:
        return [(lead.slot, lead.number)]
    numbers = range(max(0, lead.number - 1), lead.number + 2)
    return [
        (Slot.interval(lead.slot.space, lead.slot.meeting, n) if lead.slot.kind == Kind.INTERVAL else lead.slot, n)
        for n in numbers
    ]


def _labelled(meeting: str, group: list[parts.Part]) -> tuple[TextRef, str]:
    if isinstance(minute := group[0], MinuteText):
        return TextRef(meeting=meeting, name=minute.name), minute.text
    scored = [part for part in group if isinstance(part, ScoredInterval)]
    intervals = [part.interval for part in scored]
    ref = TextRef(
        meeting=meeting,
        name=", ".join(main_phrases([count_phrases(scored)], _TITLE_KEYWORDS)),
        start=intervals[0].start,
        end=intervals[-1].end,
        times_estimated=any(interval.times_estimated for interval in intervals),
    )
    return ref, "\n".join(map(parts.text_of, group))
