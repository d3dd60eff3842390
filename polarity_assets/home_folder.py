"""Where a home keeps its files."""

from dataclasses import dataclass
from pathlib import Path

from polarity_assets.errors import PolarityError

HOME_VARIABLE = "POLARITY_HOME"


@dataclass(frozen=True)
class HomeFolder:
    """A folder with polarity.toml, the DuckDB files and Dagster's state."""

    path: Path

    @classmethod
    def open(cls, path: str | Path) -> HomeFolder:
        home = cls(Path(path).expanduser().resolve())
        if not home.exists():
            raise PolarityError(
                f"{home.path} is not a polarity home: it has no polarity.toml. "
                "Create one with `polarity init`, or name yours with --home."
            )
        return home

    def exists(self) -> bool:
        return self.settings_file.is_file()

    @property
    def settings_file(self) -> Path:
        return self.path / "polarity.toml"

    @property
    def published_file(self) -> Path:
        """The copy that readers open. Each build replaces it whole."""
        return self.path / "polarity.duckdb"

    @property
    def store_file(self) -> Path:
        """The file that writers take turns on, and the one to back up."""
        return self.path / "store" / "working.duckdb"

    @property
    def dagster_folder(self) -> Path:
        return self.path / "dagster"

    @property
    def records_done_file(self) -> Path:
        """There while Dagster has a record of every partition of the last build."""
        return self.dagster_folder / "records-done"
