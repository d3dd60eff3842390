import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.output_file import output_path, written_whole


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    file = tmp_path / "terms.csv"
    file.write_text("old")
    with pytest.raises(OSError, match="full"), written_whole(file) as partial:
        partial.write_text("half")
        raise OSError("full")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "old"


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    file = tmp_path / "terms.csv"
    file.touch(0o600)
    mode = file.stat().st_mode
    with written_whole(file) as partial:
        partial.write_text("new")
    assert (file.read_text(), file.stat().st_mode) == ("new", mode)


@pytest.mark.parametrize("name", ["polarity.toml", "Polarity.duckdb", "polarity.duckdb.wal", "store/a.csv"])
def test_a_homes_own_files_are_refused_also_through_a_link(home, tmp_path, name):
    home.store_file.parent.mkdir(exist_ok=True)
    link = tmp_path / "link.csv"
    link.symlink_to(home.path / name)
    for path in (home.path / name, link):
        with pytest.raises(PolarityError, match="own files"):
            output_path(path)
    assert output_path(home.path / "terms.csv") == home.path / "terms.csv"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(PolarityError, match="no folder"):
        output_path(tmp_path / "missing" / "terms.csv")
