import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from postille.core.i18n import set_language
from postille.gui.system_check import what_is_missing

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    if problem := what_is_missing():
        raise pytest.UsageError(problem)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep each test in English, and away from the user's own data."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POSTILLE_HOME", str(folder))
    set_language("en")
    return folder


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public data in ../shared")
    return folder
