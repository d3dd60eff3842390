import pyarrow as pa
import pytest

from polarity_assets.ingest.importing import KINDS
from polarity_assets.sources.files.columns import header_names
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_table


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
        stated = ReadOptions(**options)
        with open_table(path, header_names(KINDS[kind].roles, stated.columns)) as table:
            records = pa.concat_tables(KINDS[kind].read(table, stated, None).parts)
        rows = [[str(row[field]) for field in fields.split()] for row in records.to_pylist()]
        return [" ".join(row) for row in rows]

    return read
