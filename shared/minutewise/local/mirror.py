"""Makes a folder the bucket's storage, and polls it for files that other programs add, edit or delete."""

import time
from pathlib import Path
from threading import Event, Thread

from minutewise.local.emulator import s3
from minutewise.local.folder import File, Folder

_POLL_SECONDS = 0.2


class Mirror:
    def __init__(self, folder: Path, bucket: str) -> None:
        self._folder, self._bucket = Folder(folder), bucket
        self._stopped = Event()
        self._poller = Thread(target=self._poll, daemon=True)
        s3.folders[bucket] = self._folder

    def load(self) -> None:
        """Put the whole folder into the bucket."""
        self._folder.remove_unfinished()
        for key in self._folder.files():
            s3.refresh(self._bucket, key)

    def start(self) -> None:
        self._poller.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._poller.is_alive():
            self._poller.join()
        del s3.folders[self._bucket]

    def _poll(self) -> None:
        before, took = dict[str, File](), 0.0
        # A large folder is polled less often, so that polling takes a tenth of the time at most.
        while not self._stopped.wait(max(_POLL_SECONDS, 10 * took)):
            started = time.thread_time()
            now, mirrored = self._folder.files(), s3.mirrored(self._bucket)
            changed = [key for key in now.keys() | mirrored.keys() if now.get(key) != mirrored.get(key)]
            took = time.thread_time() - started
            for key in sorted(changed):
                # A file that is still being copied differs from one poll to the next.
                if now.get(key) == before.get(key):
                    s3.refresh(self._bucket, key)
            before = now
