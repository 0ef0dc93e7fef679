import os
import socket

import pytest

from minutewise.errors import InputError
from minutewise.service.aws import client
from tests.harness import Stack, soon

TRACTOR = "The tractor engine leaks oil, so the tractor needs a gasket."
VIOLIN = "The violin strings snapped and the violin bridge cracked."


def main_words(stack):
    return {meeting["id"]: " ".join(meeting["keywords"]) for meeting in stack.get("/meetings")["meetings"]}


def test_files_in_the_folder_are_added_changed_moved_and_deleted(stack):
    file = stack.folder / "board.txt"
    file.write_text(TRACTOR)
    assert soon(lambda: "tractor" in main_words(stack).get("board", ""))

    file.write_text(VIOLIN)
    assert soon(lambda: "violin" in main_words(stack)["board"])

    moved = file.rename(stack.folder / "music.txt")
    assert soon(lambda: main_words(stack).keys() == {"music"})

    moved.unlink()
    assert soon(lambda: not main_words(stack))


def test_an_acknowledged_upload_is_on_disk_and_a_deletion_leaves_no_folder(stack):
    stack.call("PUT", "/meetings/team~2Flive/intervals/3", data=TRACTOR)
    assert (stack.folder / "intervals/team/live/0003.upload").read_text() == TRACTOR

    stack.call("DELETE", "/meetings/team~2Flive")
    assert list(stack.folder.glob("[!.]*")) == []


def test_a_multipart_upload_and_a_copy_reach_the_disk(stack):
    s3, place = client("s3"), {"Bucket": stack.bucket, "Key": "board.txt"}
    upload = place | {"UploadId": s3.create_multipart_upload(**place)["UploadId"]}
    part = {"PartNumber": 1, "ETag": s3.upload_part(**upload, PartNumber=1, Body=VIOLIN)["ETag"]}
    s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": [part]})
    s3.copy_object(Bucket=stack.bucket, Key="copy.txt", CopySource=place)

    saved = {file.name: file.read_text() for file in stack.folder.glob("[!.]*")}
    assert saved == {"board.txt": VIOLIN, "copy.txt": VIOLIN}


def test_an_upload_that_cannot_be_saved_is_not_acknowledged(stack):
    (stack.folder / "transcripts").write_text("a file where a folder is needed")

    assert not stack.call("PUT", "/meetings/board/transcript", data=TRACTOR).ok
    assert soon(lambda: not main_words(stack))


def test_a_restart_rebuilds_the_table_and_touches_no_file(tmp_path):
    with Stack(tmp_path) as stack:
        stack.call("PUT", "/meetings/board/transcript", data=TRACTOR)
    saved = (tmp_path / "transcripts/board.upload").stat()

    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        assert "tractor" in stack.keywords("board")[0]
    assert (tmp_path / "transcripts/board.upload").stat().st_mtime_ns == saved.st_mtime_ns


def test_the_stack_uses_only_dummy_keys_and_loopback(stack):
    assert os.environ["AWS_ACCESS_KEY_ID"].startswith("LOCAL")
    assert os.environ["AWS_SHARED_CREDENTIALS_FILE"] == os.devnull
    assert client("s3").meta.endpoint_url == stack.get("/status")["aws_endpoint"]
    assert client("s3").meta.endpoint_url.startswith("http://127.0.0.1:")


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InputError, match="--port"),
        Stack(tmp_path, port=taken.getsockname()[1]),
    ):
        pass
