"""Wires the local stack together."""

import os
import secrets
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self
from urllib.parse import quote

from minutewise.errors import InputError
from minutewise.local import emulator
from minutewise.local.deployment import deploy
from minutewise.local.gateway import Gateway
from minutewise.local.mirror import Mirror
from minutewise.local.runtime import Runtime
from minutewise.local.server import Server
from minutewise.service.ingest import reindex

# Runs cost nothing here, and somebody is waiting for them.
QUIET_SECONDS = 5


class LocalStack:
    """A running stack, as a context manager. Its handlers read the environment, so a process runs one at a time.

    `parameters` are the template's, such as {"KeywordMethod": "corerank"}.
    """

    def __init__(
        self, folder: Path | str, port: int = 0, token: str | None = None, parameters: Mapping[str, str] | None = None
    ) -> None:
        self.folder = Path(folder)
        self.token = token or os.environ.get("MINUTEWISE_TOKEN", "").strip() or secrets.token_urlsafe(32)
        self._port = port
        self._parameters = {"QuietSeconds": str(QUIET_SECONDS), "BulkConcurrency": "2", **(parameters or {})}

    def __enter__(self) -> Self:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder} cannot be used as a folder: {error.strerror}.") from None
        with ExitStack() as started:
            self.deployment = deploy(self.token, self._parameters)
            os.environ.update(variables := self.deployment.environment)
            self.bucket, self.table = variables["MINUTEWISE_BUCKET"], variables["MINUTEWISE_TABLE"]
            self.work_bucket = variables["MINUTEWISE_WORK_BUCKET"]
            started.callback(emulator.discard, [self.bucket, self.work_bucket], self.table)
            self.runtime = Runtime(self.deployment)
            # Two threads that import the same packages at once can each see the other's half of them.
            for function in self.deployment.functions.values():
                self.runtime.load(function)
            mirror = Mirror(self.folder, self.bucket)
            started.callback(mirror.stop)
            server = Server(Gateway(self.deployment, self.runtime), self._port, serves_page=True)
            started.callback(self.runtime.stop)
            started.callback(server.stop)
            self.url = server.url

            mirror.load()
            self.deployment.connect_buckets()
            reindex.start()
            for part in (self.runtime, mirror, server):
                part.start()
            self._started = started.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._started.close()

    @property
    def link(self) -> str:
        """The web page. The token is in the fragment, which a browser sends to nobody."""
        return f"{self.url}/#token={quote(self.token, safe='')}"

    def wait_until_indexed(self, seconds: float = 120) -> None:
        """Wait for the bucket's events. A file dropped into the folder takes a moment to reach the bucket."""
        deadline = time.monotonic() + seconds
        while self.runtime.pending:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{self.runtime.pending} events are still waiting")
            time.sleep(0.01)
