from minutewise.service.access import spaces
from minutewise.service.access.scope import SYSTEM, Scope
from tests.harness import Stack, soon


def test_scheduled_functions_run_by_themselves(tmp_path, monkeypatch):
    monkeypatch.setattr("minutewise.local.runtime._SCHEDULE_SECONDS", 0.1)
    for name in ("2001-02-03 old.txt", "new.txt"):
        (tmp_path / name).write_text("The tractor needs a gasket.")

    with Stack(tmp_path) as stack:
        stack.wait_until_indexed()
        # Not through the API, which would start the deletion at once.
        spaces.change(Scope("main", SYSTEM), retention_days=30)
        soon(lambda: [path.name for path in tmp_path.glob("*.txt")] == ["new.txt"])
