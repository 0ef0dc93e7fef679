import platform

import pytest

from minutewise.local.deployment import deploy
from tests.access.provider import Provider
from tests.sam.meetings import TOKEN
from tests.sam.runners import Emulator, SamLocal, has_docker


@pytest.fixture
def deployment(request):
    """The template's resources on moto. The bucket triggers nothing, so a function runs only when a test says so."""
    parameters = request.getfixturevalue("provider").parameters if "provider" in request.fixturenames else {}
    return deploy(TOKEN, {"QuietSeconds": "0"} | parameters)


@pytest.fixture
def provider():
    with Provider() as running:
        yield running


@pytest.fixture
def sam_local(deployment, tmp_path):
    if not has_docker():
        pytest.skip("`sam local` needs a Docker engine, and none is running")
    return SamLocal(deployment, tmp_path)


@pytest.fixture
def emulator(deployment):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("the built functions run only on Linux x86_64")
    return Emulator(deployment)


@pytest.fixture(params=["emulator", "sam_local"])
def runner(request):
    return request.getfixturevalue(request.param)
