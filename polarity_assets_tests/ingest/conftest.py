import pytest

from polarity_assets.warehouse.connections import latest_state


@pytest.fixture
def imported(home, polarity, tmp_path):
    """Imports files, each given as its lines with ` / ` between them, and returns what was printed."""

    def run(kind, *files, options=(), fails=False):
        paths = [tmp_path / f"file {number}.csv" for number in range(len(files))]
        for path, lines in zip(paths, files, strict=True):
            path.write_text(lines.replace(" / ", "\n") + "\n", encoding="utf-8")
        return polarity("import", kind, *paths, *options, "--home", home.path, fails=fails).output

    return run


@pytest.fixture
def stored(home):
    def rows(query):
        with latest_state(home) as con:
            return con.sql(query).order("ALL").fetchall()

    return rows
