from contextlib import closing

import pytest

from tests.faults.world import World

pytest.register_assert_rewrite("tests.faults.intent", "tests.faults.machine", "tests.faults.runs_machine")


@pytest.fixture
def world():
    with closing(World()) as made:
        yield made
