import pyarrow as pa
import pytest

from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.records import open_records


@pytest.fixture(scope="session")
def file_of(tmp_path_factory):
    """Writes text or bytes to a file, over the last one of that name."""
    folder = tmp_path_factory.mktemp("Zoë's [files]")

    def write(content, name="in.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


@pytest.fixture(scope="session")
def read(file_of):
    """Some fields of the records in a file of news, prices or stocks."""

    def read(kind, content, fields, **options):
        path = file_of(content) if isinstance(content, str | bytes) else content
        with open_records(kind, path, ReadOptions(**options)) as contents:
            records = pa.concat_tables(contents.parts)
        rows = [[str(row[field]) for field in fields.split()] for row in records.to_pylist()]
        return [" ".join(row) for row in rows]

    return read


@pytest.fixture
def warnings(monkeypatch):
    """What the readers say about the rows that they leave out."""
    said = []
    monkeypatch.setattr("polarity_assets.sources.files.table.log.warning", said.append)
    return said
