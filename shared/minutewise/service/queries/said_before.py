"""What earlier meetings said on the subject of one interval, with no workflow run."""

from minutewise.answers import SaidBefore
from minutewise.filters import Filters, instant
from minutewise.keywords import ScoredInterval, count_phrases, main_phrases
from minutewise.model import Relation
from minutewise.search import said_before as finding
from minutewise.search.documents import Document
from minutewise.service import settings
from minutewise.service.access.scope import Scope
from minutewise.service.index.opening import open_index
from minutewise.service.queries import meetings
from minutewise.service.storage import records
from minutewise.service.storage.keys import id_of

_TITLE_PHRASES = 3


def said_before(scope: Scope, meeting: str, index: int) -> SaidBefore:
    """Two meetings with the very same date may have been held in either order, so each counts for the other."""
    interval, options = Document.of_interval(meetings.interval(scope, meeting, index)), settings.current(scope.space)
    held = instant(meetings.summary(scope, meeting).held_at)
    no_later = Filters(before=records.sortable(held + 1))
    found = finding.said_before(open_index(scope.space, no_later, without=meeting).index, interval, options.ignore)
    return SaidBefore([_relation(earlier, held) for earlier in found])


def _relation(earlier: finding.Earlier, held: float) -> Relation:
    documents = earlier.documents
    speech = [ScoredInterval(one.scored, [*one.utterances], [*one.corrections]) for one in documents if one.scored]
    return Relation(
        meeting=id_of(earlier.posting.meeting),
        name=documents[0].minute or ", ".join(main_phrases([count_phrases(speech)], _TITLE_PHRASES)),
        start=speech[0].interval.start if speech else None,
        end=speech[-1].interval.end if speech else None,
        times_estimated=any(scored.interval.times_estimated for scored in speech),
        held_at=earlier.posting.held_at,
        score=earlier.score,
        shared=earlier.shared,
        earlier=None if instant(earlier.posting.held_at or "") >= held else True,
    )
