import tarfile
from pathlib import Path

import pytest

from polarity_assets.home_folder import HomeFolder


@pytest.fixture
def released_home(tmp_path):
    """A built home of format 2, as released/write_home.py had the release write it."""
    with tarfile.open(Path(__file__).with_name("released") / "home.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    return HomeFolder(tmp_path / "released")
