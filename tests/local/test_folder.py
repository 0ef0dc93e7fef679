"""The served folder loses nothing, whatever S3 is asked to do."""

import errno
import io
import os
import stat
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from botocore.exceptions import ClientError

from minutewise.local import emulator
from minutewise.local.mirror import Mirror
from minutewise.service.aws import client


@pytest.fixture
def served(tmp_path):
    """A bucket on a folder. Nothing polls it, so every edit on disk is one that has not been mirrored yet."""
    emulator.start()
    s3, bucket = client("s3"), f"folder-{os.urandom(4).hex()}"
    s3.create_bucket(Bucket=bucket)
    mirror = Mirror(tmp_path, bucket)
    yield SimpleNamespace(
        load=mirror.load,
        put=lambda key, body, **more: s3.put_object(Bucket=bucket, Key=key, Body=body, **more),
        get=lambda key, **more: s3.get_object(Bucket=bucket, Key=key, **more),
        copy=lambda old, key, **more: s3.copy_object(Bucket=bucket, Key=key, CopySource=f"{bucket}/{old}", **more),
        delete=lambda key: s3.delete_object(Bucket=bucket, Key=key),
        delete_all=lambda *keys: s3.delete_objects(Bucket=bucket, Delete={"Objects": [{"Key": k} for k in keys]}),
        listed=lambda: {entry["Key"]: entry for entry in s3.list_objects_v2(Bucket=bucket).get("Contents", [])},
    )
    mirror.stop()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_kill_during_a_write_leaves_no_speech_once_the_folder_is_served_again(served, tmp_path):
    killed = (
        "import os, pathlib, sys; from minutewise.local.folder import Folder; os.fsync = lambda _: os._exit(9);"
        "Folder(pathlib.Path(sys.argv[1])).write('transcripts/a.upload', b'zeppelin')"
    )
    assert subprocess.run([sys.executable, "-c", killed, tmp_path]).returncode == 9
    (tmp_path / "transcripts/.upload-k3j_9x0a").write_text("zeppelin")
    (tmp_path / ".upload-settings").write_text("mine")

    def contents():
        return sorted(path.read_text() for path in tmp_path.rglob("*") if path.is_file())

    assert contents() == ["mine", "zeppelin", "zeppelin"]
    served.load()
    assert contents() == ["mine"]


def test_a_saved_file_keeps_its_mode(served, tmp_path):
    (glossary := tmp_path / "glossary.txt").write_text("Gardelia")
    glossary.chmod(0o664)
    served.load()
    served.put("glossary.txt", "Fernwick")
    assert (glossary.read_text(), mode(glossary)) == ("Fernwick", 0o664)


def test_the_stacks_own_files_are_mirrored_for_the_owner_only_and_other_hidden_ones_are_not(served, tmp_path):
    served.put(".minutewise/access/tokens.json", "{}")
    assert (mode(tmp_path / ".minutewise"), mode(tmp_path / ".minutewise/access/tokens.json")) == (0o700, 0o600)

    served.put(".git/config", "planted")
    assert not (tmp_path / ".git").exists()
    served.delete(".git/config")
    for name in (".env", "spaces/hr/.minutewise/dates.json", ".minutewise/.swap", "notes/.minutewise/a.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{}")
    served.load()
    assert served.listed().keys() == {".minutewise/access/tokens.json", "spaces/hr/.minutewise/dates.json"}


def test_a_change_that_fails_on_disk_fails_the_call_and_changes_nothing(served, tmp_path, monkeypatch):
    for key in ("a/free.txt", "b/locked.txt"):
        served.put(key, "kept")
    before, locked = served.listed(), tmp_path / "b"
    locked.chmod(0o555)
    if os.access(locked, os.W_OK):
        # Modes do not bind root.
        def refusing(call):
            def checked(path, *args, **options):
                if Path(path).parent == locked:
                    raise PermissionError(errno.EACCES, "Permission denied")
                return call(path, *args, **options)

            return checked

        monkeypatch.setattr(os, "access", lambda path, _: path != locked)
        for name in ("touch", "unlink"):
            monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))

    for change in (
        lambda: served.put("b/locked.txt", "lost"),
        lambda: served.put("b/new.txt", "lost"),
        lambda: served.copy("a/free.txt", "b/new.txt"),
        lambda: served.delete("b/locked.txt"),
        lambda: served.delete_all("a/free.txt", "b/locked.txt"),
    ):
        with pytest.raises(ClientError, match=r"FolderNotWritable.*Permission denied"):
            change()
        assert served.listed() == before
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["kept", "kept"]
    locked.chmod(0o755)


@pytest.mark.parametrize(
    "change",
    [
        lambda served, etag: served.put("a.txt", "lost"),
        lambda served, etag: served.put("a.txt", "lost", IfMatch=etag),
        lambda served, etag: served.put("new.txt", "lost", IfNoneMatch="*"),
        lambda served, etag: served.copy("b.txt", "new.txt", IfNoneMatch="*"),
        lambda served, etag: served.delete("a.txt"),
        lambda served, etag: served.delete_all("b.txt", "a.txt"),
    ],
)
def test_an_edit_on_disk_is_never_lost_unseen(served, tmp_path, change):
    etag = served.put("a.txt", "first")["ETag"]
    served.put("b.txt", "other")
    for name in ("a.txt", "new.txt"):
        (tmp_path / name).write_text("by hand")

    with pytest.raises(ClientError, match="PreconditionFailed"):
        change(served, etag)

    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["by hand", "by hand", "other"]
    served.put("a.txt", "knowingly", IfMatch=served.get("a.txt")["ETag"])


def test_conditional_writes_are_atomic(served):
    served.put("count.txt", "0")
    with pytest.raises(ClientError, match="PreconditionFailed"):
        served.copy("count.txt", "count.txt", IfNoneMatch="*", MetadataDirective="REPLACE")

    def add_one(_):
        current = served.get("count.txt")
        try:
            return bool(served.put("count.txt", str(int(current["Body"].read()) + 1), IfMatch=current["ETag"]))
        except ClientError:
            return False

    with ThreadPoolExecutor(8) as pool:
        added = sum(pool.map(add_one, range(40)))
    assert int(served.get("count.txt")["Body"].read()) == added > 0


def test_a_download_is_of_the_version_that_it_began_with(served):
    served.put("a.txt", "first")
    download = served.get("a.txt")
    served.put("a.txt", "the second")
    assert io.BufferedReader(download["Body"]).read(5) == b"first"


def test_a_recording_is_never_in_memory_whole(served, tmp_path):
    with (tmp_path / "a.mp4").open("wb") as recording:
        recording.write(b"start")
        recording.truncate(size := 100_000_000)
    served.listed()

    tracemalloc.start()
    served.load()
    assert served.listed()["a.mp4"]["Size"] == size
    assert served.get("a.mp4", Range="bytes=1-4")["Body"].read() == b"tart"
    with served.get("a.mp4")["Body"] as body:
        assert body.read(5) == b"start"
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 10
