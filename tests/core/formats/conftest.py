import pytest

from postille.core.formats.options import ReadOptions
from postille.core.formats.reading import read_document


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file of this name."""

    def read(content, name="file.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document([path], ReadOptions(**options))

    return read
