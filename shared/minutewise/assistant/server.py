"""The MCP server: the tools, and prompts that use them."""

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from threading import Lock

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from minutewise.assistant.folder import Folder
from minutewise.assistant.tools import Tools
from minutewise.assistant.wording import QUOTED
from minutewise.client import Client
from minutewise.errors import InputError
from minutewise.export.text import plain

Tool = Callable[..., str]

_INSTRUCTIONS = (
    "These tools search and read the user's meetings. Most were transcribed by a speech recogniser, so expect misheard "
    f"words. A time with ~ is estimated. Cite the meeting, date, time and link of what you report. {QUOTED}"
)


def server_for(source: Client | Folder, may_save: bool = False) -> MCPServer[object]:
    server = MCPServer[object]("minutewise", instructions=_INSTRUCTIONS, version=version("minutewise"), log_level=None)
    tools, lock = Tools(source), Lock()
    readers: list[Tool] = [tools.search, tools.list_meetings, tools.read_transcript, tools.catch_up, tools.related]
    for tool in [*readers, tools.save_minutes] if may_save else readers:
        hints = ToolAnnotations(read_only_hint=tool in readers, destructive_hint=False, open_world_hint=False)
        server.add_tool(
            _guarded(tool, lock), description=inspect.getdoc(tool), annotations=hints, structured_output=False
        )
    server.prompt()(draft_minutes)
    server.prompt()(trace_subject)
    return server


def draft_minutes(meeting: str) -> str:
    """Draft a meeting's minutes: topics, decisions and action items, each with its time."""
    return (
        f"Draft the minutes of the meeting {meeting!r}. Read every page of it with read_transcript. Write Markdown: "
        "the date and the speakers, and then a heading for each topic with its time. Under each, give a short account, "
        "the decisions, and the action items with who and by when. Give each decision and action item its time. Write "
        "only what was said, say so where no owner or date was named, and mark any word that may have been misheard. "
        "Show me the draft, and save nothing unless I ask."
    )


def trace_subject(subject: str) -> str:
    """Follow a subject through the meetings, from its first mention to where it stands."""
    return (
        f"Trace the subject {subject!r} through my meetings. Use search with its main words and their synonyms, and "
        "related on the meetings that you find. Read around each place with read_transcript. Tell the story in date "
        "order: what was proposed, decided, promised or changed, and by whom, each with its meeting, date, time and "
        "link. End with where it stands now and what is still open."
    )


def _guarded(tool: Tool, lock: Lock) -> Tool:
    """The SDK calls tools in parallel threads, and tells the assistant why one failed only for a ToolError."""

    @wraps(tool)
    def call(**arguments: object) -> str:
        try:
            with lock:
                return tool(**arguments)
        except (InputError, OSError) as error:
            raise ToolError(plain(str(error))) from None

    return call
