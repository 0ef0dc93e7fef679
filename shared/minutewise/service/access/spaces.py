"""Spaces: which there are, and their members and retention."""

import random
import re
import time
from collections.abc import Callable, Mapping

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from minutewise import limits
from minutewise.answers import Space
from minutewise.errors import ConflictError, InputError
from minutewise.service.access import audit, registry
from minutewise.service.access.registry import StoredSpace
from minutewise.service.access.scope import Caller, Permission, Role, Scope, member_name
from minutewise.service.storage import bucket, keys
from minutewise.service.storage.keys import MAIN

_ATTEMPTS = 8
_MEMBER = re.compile(r"user:[^@\s]+@[^@\s]+|(group|subject):\S(.*\S)?")
_SPACE_PERMISSIONS = (Permission.ADD, Permission.READ, Permission.EDIT, Permission.OWN)


def visible_to(caller: Caller, permission: Permission) -> list[str]:
    names = _all_names(registry.read()) if caller.is_admin else caller.roles
    return sorted(name for name in names if caller.may(name, permission))


def list_for(caller: Caller) -> list[Space]:
    stored = registry.read()
    names = _all_names(stored) if caller.is_admin else caller.roles
    return [_answer(Scope(name, caller), stored.get(name, StoredSpace())) for name in sorted(names)]


def retention_days() -> dict[str, int]:
    """By space, for those that have any."""
    return {name: space.retention_days for name, space in registry.read().items() if space.retention_days}


def change(
    scope: Scope,
    members: Mapping[str, Role] | UnsetType = UNSET,
    retention_days: int | UnsetType | None = UNSET,
    version: int | None = None,
    dry_run: bool = False,
) -> Space:
    """What is left out stays as it is. `version` is the one that the caller saw, if it should be checked."""
    scope.require(Permission.OWN)
    given = {"members": UNSET if members is UNSET else _checked(members), "retention_days": retention_days}
    given = {name: value for name, value in given.items() if value is not UNSET}
    before = after = StoredSpace()

    def changed(space: StoredSpace) -> StoredSpace:
        nonlocal before, after
        if version not in (None, space.version):
            raise ConflictError("Somebody has changed this space since you read it; read it again.")
        before, after = space, replace(space, version=space.version + 1, **given)
        return after

    if dry_run:
        return _answer(scope, replace(changed(registry.read().get(scope.space, before)), version=before.version))
    update(scope.space, changed)
    audit.record(scope, audit.Action.MANAGE, detail=_difference(before, after))
    return _answer(scope, after)


def delete(scope: Scope) -> None:
    """Forget a space that holds no files, with its members and tokens."""
    scope.require(Permission.ADMINISTER)
    if scope.space == MAIN:
        raise InputError("The space main cannot be deleted.")
    if not all(keys.is_hidden(file.key) for file in bucket.files(keys.prefix_of(scope.space))):
        raise ConflictError("The space still holds files; delete or move its meetings and word lists first.")
    update(scope.space, lambda _: None)
    audit.record(scope, audit.Action.MANAGE, detail="deleted the space")


def update(name: str, change: Callable[[StoredSpace], StoredSpace | None]) -> None:
    """Change one space, or remove it with None. `change` is called again if somebody else writes in between."""
    for attempt in range(_ATTEMPTS):
        stored, etag = registry.read_with_etag()
        if changed := change(stored.pop(name, StoredSpace())):
            stored[name] = changed
        if bucket.write_over(registry.KEY, registry.encoded(stored), etag):
            return
        time.sleep(random.uniform(0, 0.02 * 2**attempt))
    raise ConflictError("Too many people are changing spaces or tokens at once; try again.")


def _all_names(stored: Mapping[str, StoredSpace]) -> set[str]:
    """A space also comes into being when a file is put under its prefix."""
    return {*stored, *bucket.spaces()}


def _checked(members: Mapping[str, Role]) -> dict[str, Role]:
    if len(members) > limits.SPACE_MEMBERS:
        raise InputError(f"A space can list at most {limits.SPACE_MEMBERS:,} members; use groups.")
    for member in members:
        if not (len(member) <= limits.MEMBER_CHARACTERS and member.isprintable() and _MEMBER.fullmatch(member)):
            raise InputError(f"{member[:80]!r} is no member; write user:<address>, group:<name> or subject:<id>.")
    checked = {member_name(member): role for member, role in sorted(members.items())}
    if len(checked) < len(members):
        raise InputError("An address is listed twice, in different letter cases; keep one.")
    return checked


def _difference(before: StoredSpace, after: StoredSpace) -> str:
    changes = [f"made {member} {role}" for member, role in sorted(after.members.items() - before.members.items())]
    changes += [f"removed {member}" for member in sorted(before.members.keys() - after.members.keys())]
    if after.retention_days != before.retention_days:
        changes.append(f"set retention to {after.retention_days} days" if after.retention_days else "ended retention")
    return "; ".join(changes) or "saved the space"


def _answer(scope: Scope, stored: StoredSpace) -> Space:
    may = [permission.name.lower() for permission in _SPACE_PERMISSIONS if scope.may(permission)]
    members = {member: str(role) for member, role in stored.members.items()} if scope.may(Permission.OWN) else None
    return Space(scope.space, may, members, stored.retention_days, stored.version)
