"""A stack's HTTP API from Python. docs/integrations.md has examples."""

from minutewise.client.client import Client

__all__ = ["Client"]
