"""The default method: a term's polarity is the shrunken mean of the abnormal moves around its news."""

from typing import TYPE_CHECKING

from polarity_assets.home import Home
from polarity_assets.pipeline.methods.method import AsOf, Weighting
from polarity_assets.pipeline.methods.paper import PaperMethod
from polarity_assets.settings.model import Settings

if TYPE_CHECKING:
    import pyarrow as pa


class ReactionMethod(PaperMethod):
    def __init__(self, settings: Settings, home: Home) -> None:
        super().__init__(settings)

    @property
    def weighting(self) -> Weighting:
        window = {"opens_before_news": True, "further_sessions": 0, "thresholds": self._settings.thresholds}
        return Weighting(window, uses_market=True, price_months_before=7)

    def guiding_polarity(self, as_of: AsOf) -> "pa.Table":
        return as_of.query("reaction/guiding_polarity")

    def disseminated(self, as_of: AsOf) -> "pa.Table":
        return as_of.con.sql("SELECT * EXCLUDE (month) FROM disseminated LIMIT 0").to_arrow_table()

    def dictionary(self, as_of: AsOf) -> "pa.Table":
        return as_of.query("reaction/fuzzy_dictionary")
