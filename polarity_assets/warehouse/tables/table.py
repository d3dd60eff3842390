"""A table's description, from which both its DDL and its documentation are made."""

from dataclasses import dataclass
from typing import NamedTuple


class Column(NamedTuple):
    name: str
    type: str
    description: str
    made_from: str = ""
    """The upstream columns, as `table.column` with spaces between them."""

    @property
    def default(self) -> str:
        """In SQL, its value in rows that were stored before the column existed."""
        declared, _, value = self.type.partition(" DEFAULT ")
        return f"CAST({value or 'NULL'} AS {declared.removesuffix(' NOT NULL')})"


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    key: tuple[str, ...]
    """Unique, which an asset check verifies: an index would slow every write and has to fit in memory."""
    columns: tuple[Column, ...]

    def ddl(self, temporary: bool = False) -> str:
        def quoted(text: str) -> str:
            return "'" + text.replace("'", "''") + "'"

        columns = ", ".join(f'"{column.name}" {column.type}' for column in self.columns)
        comments = "".join(
            f'COMMENT ON COLUMN {self.name}."{column.name}" IS {quoted(column.description)};'
            for column in self.columns
        )
        return (
            f"CREATE {'TEMP ' * temporary}TABLE {self.name} ({columns});"
            f"COMMENT ON TABLE {self.name} IS {quoted(self.description)};{comments}"
        )


MONTH = Column("month", "VARCHAR NOT NULL", "The partition's month, as YYYY-MM.")
TICKER = Column("ticker", "VARCHAR NOT NULL", "The stock's Yahoo ticker, in capitals.")
