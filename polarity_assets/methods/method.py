"""What a method has to supply."""

import calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.sql import run_model

if TYPE_CHECKING:
    import pyarrow as pa

    from polarity_assets.settings.model import Settings


@dataclass(frozen=True)
class AsOf:
    """The store as it was known at the end of a month, or on an earlier `until` date."""

    con: DuckDBPyConnection
    month: str
    until: date | None = None

    @property
    def cutoff(self) -> date:
        year, month = map(int, self.month.split("-"))
        month_end = date(year, month, calendar.monthrange(year, month)[1])
        return min(month_end, self.until or month_end)

    def query(self, model: str, **parameters: Any) -> pa.Table:
        """The rows of a model, which may use $month and $cutoff."""
        return run_model(self.con, model, month=self.month, cutoff=self.cutoff, **parameters).to_arrow_table()


@dataclass(frozen=True)
class Weighting:
    """The parameters of a method's weighted_news model, and how far its inputs reach."""

    parameters: dict[str, Any]
    uses_market: bool = False
    price_months_before: int = 1
    news_months_before: int = 0


class OutsideInput(NamedTuple):
    """Something that a method reads and no asset makes, such as a file."""

    description: str
    digest: Callable[[], object]
    """Changes when its content does."""


class Method(Protocol):
    """Each asset's rows, without the month. A change in a `settings` value makes them out of date."""

    code_versions: ClassVar[Mapping[str, int]]
    """Of weighted_news, analysed_news and the three monthly assets. Raise one when its rows would change."""

    reads: ClassVar[Mapping[str, tuple[str, ...]]]
    """The assets and outside inputs that each monthly asset reads: its edges, and its fingerprint's parts."""

    @property
    def outside_inputs(self) -> Mapping[str, OutsideInput]: ...

    @property
    def weighting(self) -> Weighting: ...

    @property
    def analysis_settings(self) -> object: ...

    @property
    def learning_settings(self) -> object: ...

    def analyse(self, items: pa.RecordBatch) -> pa.Table:
        """`words`, `terms` and `weights` for the rows of news_to_analyse.sql, each row on its own."""

    def guiding_polarity(self, as_of: AsOf) -> pa.Table: ...

    def disseminated(self, as_of: AsOf) -> pa.Table: ...

    def dictionary(self, as_of: AsOf) -> pa.Table:
        """The columns of fuzzy_dictionary, less its labels and translations."""

    def term_for(self, text: str) -> str:
        """The dictionary's spelling of a word or phrase in any inflection or case."""

    def why_absent(self, as_of: AsOf, term: str) -> str:
        """Why a term is not in the dictionary, as a clause such as "it is a name"."""


def load_method(name: str, settings: Settings, home: HomeFolder) -> Method:
    """The method `some` is the class `SomeMethod` in methods/some/method.py."""
    module = import_module(f"polarity_assets.methods.{name}.method")
    return getattr(module, f"{name.title()}Method")(settings, home)
