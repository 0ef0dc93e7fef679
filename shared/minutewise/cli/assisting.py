"""`mcp`: a stack or a folder for an AI assistant, on standard input and output."""

from argparse import Namespace

from minutewise.assistant.folder import Folder
from minutewise.cli.connecting import connect, space_of
from minutewise.errors import InputError


def mcp(options: Namespace) -> None:
    try:
        from minutewise.assistant.server import server_for
    except ModuleNotFoundError as error:
        raise InputError(f'The assistant\'s server needs {error.name}; run: pip install "minutewise[mcp]"') from None
    if options.folder and options.url:
        raise InputError("Serve either a folder or a stack; leave out the folder or --url.")
    source = Folder(options.folder, space_of(options)) if options.folder else connect(options)
    server_for(source, options.allow_saving).run()
