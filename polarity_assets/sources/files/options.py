"""What the user says about a file, where the file itself leaves it open."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    ticker: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column's name or number for a role. An empty name means that no column has the role."""
    date_format: str | None = None
    timezone: str | None = None
    decimal_mark: str | None = None
    sheet: str | None = None
    labels: str | None = None
    """What class codes mean, as in `0=negative,1=positive,2=neutral`."""
