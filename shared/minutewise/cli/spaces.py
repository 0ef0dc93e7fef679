"""Who may do what in a space, how long it keeps meetings, and who did what."""

from argparse import Namespace

from minutewise.answers import AuditLog, NewToken, Space, Spaces, Tokens
from minutewise.cli.connecting import connect
from minutewise.cli.output import confirm, note, show
from minutewise.cli.tables import say, table
from minutewise.client import Client
from minutewise.client.client import id_given
from minutewise.errors import ForbiddenError, InputError, NotFoundError
from minutewise.export import sheets
from minutewise.export.text import counted
from minutewise.service.storage.keys import MAIN

_ENTRIES_FOR_PEOPLE = 50


def spaces(options: Namespace) -> None:
    stack = connect(options).connection
    if options.create:
        stack.call(Space, "PUT", f"/spaces/{id_given(options.create)}", {})
    if options.delete:
        confirm(options, f"Delete the space {options.delete}, with its list of members and its tokens?")
        stack.fetch("DELETE", f"/spaces/{id_given(options.delete)}")
    answer = stack.call(Spaces, "GET", "/spaces")
    rows = ((space.name, ", ".join(space.may), _kept(space)) for space in answer.spaces)
    sheet, empty = sheets.records(answer.spaces, "name may retention_days"), "" if answer.spaces else "You have none."
    show(options, answer, sheet, lambda: table(rows, ("Space", "You may", "Keeps meetings")), empty)


def members(options: Namespace) -> None:
    client = connect(options)
    space = _space(client)
    if space.members is None:
        raise ForbiddenError(f"Only an owner of {space.name} sees its members.")
    if bool(options.add) != bool(options.role):
        raise InputError("Give --add and --role together.")
    if options.add or options.remove:
        added, removed = map(_member, options.add), set(map(_member, options.remove))
        if strangers := removed - space.members.keys():
            raise NotFoundError(f"{min(strangers)} is no member of {space.name}.")
        kept = {member: role for member, role in space.members.items() if member not in removed}
        space = _changed(client, space, {"members": kept | dict.fromkeys(added, options.role)})
    found = space.members or {}
    sheet = sheets.Sheet("member role", ({"member": member, "role": role} for member, role in found.items()))
    show(options, {"members": found}, sheet, lambda: table(found.items()), "" if found else "There are no members.")


def retention(options: Namespace) -> None:
    client = connect(options)
    space = _space(client)
    if options.days:
        change = {"retention_days": None if options.days == "off" else options.days}
        if expiring := _changed(client, space, change, dry_run=True).expiring:
            confirm(options, f"This deletes {counted(expiring, 'meeting')} of {space.name} for good. Go on?")
        space = _changed(client, space, change)
    going = f" {counted(space.expiring, 'meeting')} will now be deleted." if space.expiring else ""
    say(f"The space {space.name} keeps meetings {_kept(space)}.{going}")


def tokens(options: Namespace) -> None:
    client = connect(options)
    if bool(options.create) != bool(options.role):
        raise InputError("Give --create and --role together.")
    if options.create:
        wanted = {"name": options.create, "space": client.space or MAIN, "role": options.role}
        made = client.connection.call(NewToken, "POST", "/tokens", wanted | {"expires_days": options.expires_days})
        note(f"This token ({made.id}) is shown only now.")
        return show(options, made, sheets.records([made], "id name space role expires token"), lambda: say(made.token))
    if options.revoke:
        client.connection.fetch("DELETE", f"/tokens/{id_given(options.revoke)}")
        return say("The token stops working within a minute.")
    answer = client.call(Tokens, "GET", "/tokens")
    rows = ((t.id, t.name, t.space, t.role, t.created_by, (t.expires or "never")[:10]) for t in answer.tokens)
    header = ("Id", "Name", "Space", "Role", "Made by", "Expires")
    sheet = sheets.records(answer.tokens, "id name space role created created_by expires")
    return show(options, answer, sheet, lambda: table(rows, header), "" if answer.tokens else "There are no tokens.")


def audit(options: Namespace) -> None:
    most = options.limit or (None if options.format else _ENTRIES_FOR_PEOPLE)
    meeting = options.meeting and id_given(options.meeting)
    found = connect(options).pages(AuditLog, "/audit", most and most + 1, meeting=meeting).entries
    entries = found[:most]
    rows = ((e.time[:19].replace("T", " "), e.who, e.action, e.meeting or "", e.detail) for e in entries)
    header, empty = ("Time (UTC)", "Who", "Did", "Meeting", ""), "" if entries else "Nothing is recorded."
    sheet = sheets.records(entries, "time who action meeting detail")
    show(options, {"entries": entries}, sheet, lambda: table(rows, header), empty)
    if len(found) > len(entries) and not options.limit:
        note(f"These are the newest {most}; --limit shows more.")


def _space(client: Client) -> Space:
    for space in client.connection.call(Spaces, "GET", "/spaces").spaces:
        if space.name == (client.space or MAIN):
            return space
    raise NotFoundError("There is no such space; `minutewise spaces` lists yours.")


def _changed(client: Client, space: Space, change: dict[str, object], dry_run: bool = False) -> Space:
    """The version keeps this from undoing what somebody else changed meanwhile."""
    body = change | {"version": space.version}
    return client.connection.call(Space, "PUT", f"/spaces/{space.name}", body, dry_run=dry_run)


def _member(given: str) -> str:
    """A bare address is a user's, and addresses have no letter case."""
    member = given if ":" in given else f"user:{given}"
    return member.lower() if member.startswith("user:") else member


def _kept(space: Space) -> str:
    return f"for {counted(space.retention_days, 'day')}" if space.retention_days else "for ever"
