import signal

import pytest

from dudo import _core


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the processes that tests send it to.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _no_real_cache(tmp_path_factory):
    """For every test, and every process that one starts. Those that fill a cache use `cache`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DUDO_CACHE", str(tmp_path_factory.mktemp("empty-cache")))
        yield


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DUDO_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(params=_core.supported_instruction_sets())
def instruction_set(request):
    """Runs a test once with the kernels of each instruction set that this machine has."""
    before = _core.instruction_set()
    _core.use_instruction_set(request.param)
    yield request.param
    _core.use_instruction_set(before)
