import pytest

from postille.core.cli.main import main
from postille.core.errors import InputError, StorageError
from postille.core.progress import Cancelled
from postille.core.tagging import official
from postille.core.tagging.catalogue import BUILTIN_FOLDER, available_pipelines, find_pipeline, stored_folder
from tests.core.tagging.fixtures import pretend_release, serving


@pytest.fixture
def wheel(monkeypatch):
    return pretend_release(monkeypatch)


def test_a_download_is_checked_unpacked_and_listed(wheel, monkeypatch):
    shares = []
    with serving(monkeypatch, wheel) as asked:
        pipeline = official.download(official.find_release("fr_tiny"), shares.append)
    assert asked == ["/fr_tiny-3.8.0/fr_tiny-3.8.0-py3-none-any.whl"]
    assert pipeline in available_pipelines() and pipeline.announced_accuracy == 0.9
    assert shares and shares == sorted(shares)
    assert sorted(path.name for path in stored_folder().rglob("*")) == ["config.cfg", "fr_tiny", "meta.json"]


def test_a_failed_download_leaves_nothing(wheel, monkeypatch):
    release = official.find_release("fr_tiny")
    with serving(monkeypatch, wheel[:-1]), pytest.raises(InputError, match="incomplete or altered"):
        official.download(release)
    with serving(monkeypatch, b"", status=404), pytest.raises(StorageError, match=r"404.*another machine"):
        official.download(release)
    assert list(stored_folder().iterdir()) == []


def test_a_stalled_download_can_be_cancelled(wheel, monkeypatch):
    shares = []

    def give_up(share):
        shares.append(share)
        if len(shares) > 4:
            raise Cancelled

    with serving(monkeypatch, wheel[:9], stall=True), pytest.raises(Cancelled):
        official.download(official.find_release("fr_tiny"), give_up)
    assert list(stored_folder().iterdir()) == []


def test_a_wheel_from_disk_is_known_by_its_checksum(wheel, tmp_path, capsys):
    path = tmp_path / "renamed (1).whl"
    path.write_bytes(wheel + b" ")
    assert main(["models", "--install", str(path)]) == 2
    assert "checksum" in capsys.readouterr().err
    path.write_bytes(wheel)
    assert main(["models", "--install", str(path)]) == 0
    assert "in your data folder" in capsys.readouterr().out
    assert main(["models", "--remove", "fr_tiny"]) == 0
    assert "to download, 1 MB" in capsys.readouterr().out


def test_removing_a_folder_only_unlists_it():
    assert main(["models", "--add", str(BUILTIN_FOLDER)]) == 0
    pipeline = find_pipeline(BUILTIN_FOLDER)
    assert pipeline in available_pipelines()
    official.remove(pipeline)
    assert pipeline not in available_pipelines() and BUILTIN_FOLDER.is_dir()
    assert main(["models", "--remove", "builtin"]) == 2
