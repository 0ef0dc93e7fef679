"""Each meeting's texts with their terms, kept in the working bucket for as long as the meeting stays the same."""

from collections.abc import Iterator, Mapping

from minutewise import minutes
from minutewise.minutes.incremental import AnalysedText
from minutewise.service.aws import in_parallel
from minutewise.service.runs import texts
from minutewise.service.runs.planning import Plan
from minutewise.service.storage import workspace
from minutewise.service.storage.keys import fingerprint
from minutewise.service.storage.parts import SupersededError

_AT_ONCE = 64


def load(space: str, plan: Plan, meetings: list[str]) -> Iterator[list[AnalysedText]]:
    """A meeting that came after the plan has no texts in this run."""
    for start in range(0, len(meetings), _AT_ONCE):
        some = meetings[start : start + _AT_ONCE]
        yield from in_parallel(lambda one: _of_meeting(space, plan, one) if one in plan.versions else [], some)


def outdated(space: str, versions: Mapping[str, str]) -> list[str]:
    """The keys of what is kept of other versions than these, which are by the meetings' fingerprints."""
    names = ((key, key.removeprefix(_prefix(space)).split("/")) for key in workspace.listing(_prefix(space)))
    return [key for key, (meeting, version, _) in names if versions.get(meeting) != version]


def _of_meeting(space: str, plan: Plan, meeting: str) -> list[AnalysedText]:
    key = f"{_prefix(space)}{fingerprint(meeting)}/{plan.versions[meeting]}/{plan.manifest.settings}.pickle"
    try:
        return list(workspace.restore(key))
    except SupersededError:
        found = [
            AnalysedText(f"{meeting}/{number:06}", ref, sources, minutes.extract_terms(text, plan.settings))
            for number, (ref, text, sources) in enumerate(texts.of_meeting(space, meeting))
        ]
        workspace.save(key, found)
        return found


def _prefix(space: str) -> str:
    """The API may not read here."""
    return f"terms/{space}/"
