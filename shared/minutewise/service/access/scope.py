"""Roles and permissions. Every service function takes a `Scope`, so that none can be called without a space."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from minutewise.errors import ForbiddenError, InputError, NotFoundError, UnauthorizedError
from minutewise.service.storage.space_names import SPACE_NAME


class Permission(StrEnum):
    """Each value completes the sentence "You may not ..."."""

    ADD = "add meetings or speech"
    READ = "read"
    EDIT = "replace, delete or change anything"
    OWN = "manage members, retention or tokens"
    ADMINISTER = "administer the stack"


class Role(StrEnum):
    UPLOADER = "uploader"
    READER = "reader"
    EDITOR = "editor"
    OWNER = "owner"


_GRANTS = {
    Role.UPLOADER: {Permission.ADD},
    Role.READER: {Permission.READ},
    Role.EDITOR: {Permission.ADD, Permission.READ, Permission.EDIT},
    Role.OWNER: {Permission.ADD, Permission.READ, Permission.EDIT, Permission.OWN},
}


def checked_space(name: str) -> str:
    if not SPACE_NAME.fullmatch(name):
        raise InputError("A space's name is up to 63 lower-case letters, digits, - and _, such as hr or team-4.")
    return name


def member_name(member: str) -> str:
    """Addresses match in any letter case. Only ASCII is folded, or a Kelvin sign would pass for somebody's k."""
    return member.encode().lower().decode() if member.startswith("user:") else member


@dataclass(frozen=True, slots=True)
class Caller:
    # As the audit log has it, such as user:ida@example.org.
    name: str
    is_admin: bool = False
    # By space. A person can have several in one, through several groups.
    roles: Mapping[str, frozenset[Role]] = field(default_factory=dict, hash=False)

    def may(self, space: str, permission: Permission) -> bool:
        return self.is_admin or any(permission in _GRANTS[role] for role in self.roles.get(space, ()))

    def scope(self, space: str, permission: Permission) -> "Scope":
        """A space in which the caller has no role looks like one that does not exist."""
        checked_space(space)
        # The stack belongs to no space, so that refusal has nothing to hide.
        if not (self.is_admin or space in self.roles or permission is Permission.ADMINISTER):
            raise NotFoundError("There is no such space, or you are not a member of it.")
        scope = Scope(space, self)
        scope.require(permission)
        return scope

    def to_context(self) -> dict[str, str]:
        """The authorizer's `context`, which API Gateway hands on as `requestContext.authorizer.lambda`."""
        roles = {space: sorted(roles) for space, roles in self.roles.items()}
        return {"caller": json.dumps([self.name, self.is_admin, roles])}

    @classmethod
    def from_context(cls, context: Mapping[str, str]) -> Self:
        if "caller" not in context:
            raise UnauthorizedError(context.get("refusal", "There is no token."))
        name, is_admin, roles = json.loads(context["caller"])
        return cls(name, is_admin, {space: frozenset(map(Role, names)) for space, names in roles.items()})


# The stack itself, when it acts on an event or a schedule.
SYSTEM = Caller("minutewise", is_admin=True)


@dataclass(frozen=True, slots=True)
class Scope:
    """One caller in one space. A request gets it from `Caller.scope`, and an event as `Scope(space, SYSTEM)`."""

    space: str
    caller: Caller

    def may(self, permission: Permission) -> bool:
        return self.caller.may(self.space, permission)

    def require(self, permission: Permission) -> None:
        if not self.may(permission):
            who = "an administrator" if permission is Permission.ADMINISTER else f"an owner of the space {self.space}"
            raise ForbiddenError(f"You may not {permission}; ask {who}.")
