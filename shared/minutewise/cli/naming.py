"""`names`: the names that a space's meetings propose for its glossary."""

from argparse import Namespace

from minutewise.answers import Proposals, Stored
from minutewise.cli.connecting import connect
from minutewise.cli.output import note, reported, show
from minutewise.cli.tables import say
from minutewise.cli.views import entities
from minutewise.errors import InputError, NotFoundError
from minutewise.export import sheets
from minutewise.export.text import staleness


def names(options: Namespace) -> None:
    if options.spelling and len(options.accept) != 1:
        raise InputError("--as respells one name; give it with one --accept.")
    client = connect(options)
    answer = client.pages(Proposals, "/proposals")
    proposed = {proposal.name.casefold(): proposal for proposal in answer.proposals}
    for given in [*options.accept, *options.reject]:
        with reported(given, options):
            if not (proposal := proposed.get(given.casefold())):
                raise NotFoundError("No such name is proposed; `minutewise names` lists them.")
            if given in options.reject:
                client.call(Stored, "POST", "/proposals/reject", {"name": proposal.name})
                say(f"{proposal.name} will not be proposed again.")
                continue
            name = options.spelling or proposal.name
            heard_as = [one for one in (proposal.name, *proposal.heard_as) if one.casefold() != name.casefold()]
            client.call(Stored, "POST", "/proposals/accept", {"name": name, "heard_as": heard_as})
            say(f"The glossary now has {name}, for {', '.join(heard_as)}.")
    if not (options.accept or options.reject):
        found, empty = answer.proposals, "" if answer.proposals else "No name is proposed."
        show(options, answer, sheets.records(found, sheets.ENTITIES), lambda: entities(found), empty)
        note(*filter(None, [staleness(answer)]))
