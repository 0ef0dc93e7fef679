"""Meetings for an AI assistant, by the Model Context Protocol. Only `server` needs the extra `mcp`."""
