"""From the command line to options. Only the parser of the command that runs is built."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence

from minutewise.cli import options
from minutewise.cli.commands import COMMANDS, GROUPS, ON_A_SPACE, ON_A_STACK


def parse(arguments: Sequence[str]) -> Namespace:
    name, *rest = arguments or ["--help"]
    if name not in COMMANDS:
        _overview().parse_args([name])
    command = COMMANDS[name]
    parser = ArgumentParser(f"minutewise {name}", description=f"{command.summary[0].upper()}{command.summary[1:]}.")
    for declare in [*command.arguments, *([options.stack] if name in ON_A_STACK | ON_A_SPACE else [])]:
        declare(parser)
    parser.set_defaults(run=command.run, failures=[])
    # Intermixed parsing lets an option stand between two files, but loses track of "--".
    return parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)


def _overview() -> ArgumentParser:
    from importlib.metadata import version

    groups = (
        "\n".join([f"{title}:", *(f"  {name:13}{command.summary}" for name, command in group.items())])
        for title, group in GROUPS.items()
    )
    parser = ArgumentParser(
        "minutewise",
        description="Live keywords and related minutes from meeting transcripts, despite recognition errors.",
        epilog="\n\n".join(groups),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"minutewise {version('minutewise')}")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="each has its own --help")
    return parser
