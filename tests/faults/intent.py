"""What the user meant to keep: what was acknowledged stays readable until they delete or replace that very thing."""

import re

from greenlet import getcurrent

from minutewise.service.queries import files as stored
from minutewise.service.queries import meetings
from minutewise.service.storage import keys, parts, records
from tests.faults.library import TEXTS


class Intent:
    """Watches what the stack itself does to users' files, and notes each loss that no request asked for."""

    def __init__(self, world):
        self._cloud, self._losses = world.cloud, []
        # Each (job, space, meeting) that is to be deleted, the jobs that move, and each (key, body) meant to replace.
        self._deletions, self._moves, self._replacements = set(), set(), set()
        # Every (key, body) that the bucket has held, and the keys whose files have been shown.
        self._written, self._shown = set(), set()
        self._cloud.before_own_change = self._judge
        publish = records.publish

        def note_shown(claim, record):
            self._shown.update(self._showing(claim))
            return publish(claim, record)

        world.patch.setattr(records, "publish", note_shown)

    def allow_upload(self, key, body, replace):
        if replace is not False and body in TEXTS.values():
            self._replacements.add((key, body))

    def allow_deletion(self, job, space, meeting):
        self._deletions.add((job, space, meeting))

    def allow_move(self, job):
        self._moves.add(job)

    def acknowledge(self, key, body):
        if (key, body) not in self._written and self._cloud.files.get(key, [None])[0] != body:
            self._losses.append(f"{key} was acknowledged but never stored")

    def check(self):
        assert not self._losses, self._losses

    def _judge(self, key, body):
        self._written.add((key, body))
        old = self._cloud.files.get(key, [None])[0]
        self._written.add((key, old))
        if keys.is_hidden(key) or old in (None, body) or (key, body) in self._replacements:
            return
        slot = keys.slot_of(key)
        is_meant = (getcurrent(), slot.space, slot.meeting) in self._deletions
        is_own = re.search("(transcripts|intervals|minutes)/", key) or key in {*self._shown, *self._showing(slot)}
        held = ((other, data) for other, (data, _) in self._cloud.files.items())
        # A move deletes a file only once its copy exists.
        is_moved = getcurrent() in self._moves and any(k != key and b == old for k, b in [*self._written, *held])
        if body is not None or not (is_own and (is_meant or is_moved)):
            self._losses.append(f"{key} was {'deleted' if body is None else 'overwritten'} unasked")

    def _showing(self, about):
        """The keys that the slots of this claim's or slot's meeting have published."""
        rows = (
            item for item in self._cloud.items() if "content" in item and item["sk"].startswith(f"{about.meeting}/")
        )
        return [key for row in rows for key in row["file_keys"] if f'"key":"{key}"' in row["content"]]


def check_nothing_is_hidden(scope, files, problems):
    """Each file that says something is shown, or is named on its meeting."""
    for key, (body, _) in files.items():
        slot = keys.slot_of(key)
        if slot.space == scope.space and slot.meeting and body in TEXTS.values() and key not in problems:
            (word,) = (word for word, text in TEXTS.items() if text == body)
            shown = [*meetings.intervals(scope, slot.meeting), *meetings.sections(scope, slot.meeting)]
            if not any(word in parts.text_of(part) for part in shown):
                assert any("not shown" in warning for warning in meetings.summary(scope, slot.meeting).warnings), key
                assert key in [file.key for file in stored.files_of(scope, slot.meeting).files if file.cause]
