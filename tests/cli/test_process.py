"""What only a real process shows: terminals, pipes, signals and imports."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from rich.cells import cell_len

from minutewise import Client
from tests.cli.meetings import FARM, save
from tests.harness import own_json, soon

COMMAND = [sys.executable, "-m", "minutewise.cli"]
ENVIRONMENT = {"TERM": "xterm", "AWS_EC2_METADATA_DISABLED": "true"}
ENVIRONMENT |= {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}


@contextmanager
def started(*arguments, environment=None, **streams):
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    with subprocess.Popen([*COMMAND, *arguments], env=ENVIRONMENT | (environment or {}), **streams) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def terminal():
    """The end that a program writes to, and a function that reads what it has shown so far."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 50))
    os.set_blocking(screen, False)
    shown = bytearray()

    def read():
        with suppress(BlockingIOError):
            while True:
                shown.extend(os.read(screen, 65536))
        return shown.decode(errors="replace")

    yield device, read
    os.close(screen), os.close(device)


def test_a_table_fits_the_terminal_and_loses_no_text(tmp_path, terminal):
    device, read = terminal
    speech = ["[bold]The tractor[/] :smile: engine leaks oil. " * 4, "新しい電池は来週の会議までに届く予定です。" * 3]
    path = save(tmp_path / "a.json", own_json((0, "Ana", speech[0]), (9, "佐藤", speech[1])))
    with started("transcript", path, stdout=device) as process:
        assert process.wait() == 0
    assert "\x1b[1mAna\x1b[0m" in read()
    lines = re.sub(r"\x1b\[[0-9;]+m", "", read()).splitlines()
    assert max(map(cell_len, lines)) <= 50
    assert all("".join(text.split()) in "".join("".join(lines).split()) for text in speech)


def test_long_work_shows_a_bar_only_on_a_terminal_and_ends_quietly_at_ctrl_c(terminal):
    device, read = terminal
    # A shell's background job ignores Ctrl-C, and would pass that on to the command.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with started("keywords", "-") as piped, started("keywords", "-", stderr=device) as watched:
        soon(lambda: "Reading" in read())
        time.sleep(0.3)
        assert piped.communicate(FARM.encode())[1] == b""
        watched.send_signal(signal.SIGINT)
        assert watched.wait(30) == 130
    assert "Traceback" not in read()
    assert read().count("\x1b[?25l") == read().count("\x1b[?25h"), "the cursor is shown again"


@pytest.mark.parametrize("form", [[], ["--csv"]])
def test_a_closed_pipe_ends_quietly(tmp_path, form):
    path = save(tmp_path / "long.json", own_json(*((n * 6, "Ana", f"Point {n} is the tractor.") for n in range(4000))))
    with started("transcript", path, *form) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_said_once(tmp_path):
    path = save(tmp_path / "a.json", FARM)
    with Path("/dev/full").open("wb") as full, started("transcript", path, stdout=full) as process:
        assert (process.wait(), process.stderr.read()) == (1, b"minutewise: No space left on device.\n")


def test_a_console_that_is_not_utf_8(tmp_path):
    path = save(tmp_path / "会議.json", own_json((0, "佐藤", "Muñoz opens the café.")))
    outputs = []
    for form in ([], ["--json"]):
        with started("transcript", path, *form, environment={"PYTHONIOENCODING": "cp1252"}) as process:
            outputs.append(process.communicate()[0])
            assert process.returncode == 0
    assert "Muñoz opens the café." in outputs[0].decode("cp1252")
    assert json.loads(outputs[1])["utterances"][0]["speaker"] == "佐藤"


def imported_by(*arguments):
    with started(*arguments, environment={"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        return set(re.findall(r"\| +(\S+)", process.communicate()[1].decode()))


def test_commands_import_only_what_they_use(tmp_path):
    heavy = {"boto3", "numpy", "networkx", "nltk", "rich.console"}
    on_files, on_a_stack = imported_by("keywords", save(tmp_path / "a.json", FARM)), imported_by("list")
    assert "minutewise.keywords" in on_files and not on_files & (heavy | {"urllib3"})
    assert "minutewise.client.client" in on_a_stack and not on_a_stack & heavy


def test_serve_names_the_missing_extra(tmp_path):
    save(tmp_path / "boto3.py", "raise ModuleNotFoundError(name='boto3')")
    search_path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    with started("serve", tmp_path / "served", "--port", "0", environment=search_path) as process:
        complaint = process.communicate()[1].decode()
    assert process.returncode == 1
    assert complaint == 'minutewise: The local stack needs boto3; run: pip install "minutewise[local]"\n'


def test_serve_takes_settings_prints_its_link_and_stops_cleanly(tmp_path):
    save(tmp_path / "farm.json", FARM), save(tmp_path / "cut.json", FARM[:30])
    with started("serve", tmp_path, "--port", "0", "--budget", "2", "--interval", "120") as process:
        client = Client(process.stdout.readline().decode().split()[-1])
        notes = [process.stderr.readline().decode() for _ in range(3)]
        assert notes[1] == "Indexed 1 meeting.\n" and notes[2].startswith("1 file could not be read")
        intervals = client.keywords("farm").intervals
        assert [(interval.end, len(interval.keywords)) for interval in intervals] == [(120, 2), (240, 2)]
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_demo_prints_what_the_api_returns_and_leaves_nothing(tmp_path):
    with started("demo", environment={"TMPDIR": str(tmp_path)}) as process:
        shown, complaints = (stream.decode() for stream in process.communicate())
    assert (process.returncode, complaints) == (0, "")
    assert re.search(r"0:00 .*battery", shown) and re.search(r"battery .* supplier-update: cells", shown)
    assert re.search(r'put right.*\n +\w+ +heard as "', shown)
    assert f"$ make demo\n{shown}```" in (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    assert len(shown.splitlines()) <= 17 and max(map(len, shown.splitlines())) <= 110
    assert not list(tmp_path.glob("minutewise-*"))
