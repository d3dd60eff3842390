"""The default method, which learns from abnormal price moves. docs/method.md describes it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf, OutsideInput, Weighting
from polarity_assets.methods.reaction.prior_source import PriorSource
from polarity_assets.settings.model import Settings
from polarity_assets.text import cleaning
from polarity_assets.text.marks import NAME_RATE, USED_AS_NAME
from polarity_assets.text.tokens import NAME, term_spelling, tokens_in
from polarity_assets.warehouse.fingerprints import file_digest
from polarity_assets.warehouse.sql import run_model, single_row

if TYPE_CHECKING:
    import pyarrow as pa

    from polarity_assets.methods.reaction.month import LearnedMonth

_COPY_DAYS = 3
_LEARNED_FROM = ("guiding_polarity", "weighted_news", "analysed_news", "word_meanings", "prior")


class ReactionMethod:
    code_versions: ClassVar[Mapping[str, int]] = {
        "weighted_news": 1,
        "analysed_news": 1,
        "guiding_polarity": 1,
        "disseminated": 1,
        "fuzzy_dictionary": 1,
    }
    reads: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "guiding_polarity": ("binned_corpus", "weighted_news"),
        "disseminated": _LEARNED_FROM,
        "fuzzy_dictionary": ("disseminated", *_LEARNED_FROM),
    }

    def __init__(self, settings: Settings, home: HomeFolder) -> None:
        self._settings = settings.reaction
        self._thresholds = settings.paper.thresholds
        self._prior = PriorSource(settings.reaction, home)
        self._latest: LearnedMonth | None = None

    @property
    def outside_inputs(self) -> Mapping[str, OutsideInput]:
        vectors = Path(__file__).parents[1] / "meanings" / "vectors.npz"
        return {
            "word_meanings": OutsideInput(
                "Vectors of common English words, which ship with the package.", lambda: file_digest(vectors)
            ),
            "prior": OutsideInput(
                "The starter dictionary, or the word list that reaction.prior names.",
                lambda: self._prior.digest,
            ),
        }

    @property
    def weighting(self) -> Weighting:
        parameters = {
            "opens_before_news": True,
            "further_sessions": 0,
            "thresholds": self._thresholds,
            "cap": self._settings.cap,
            "copy_days": _COPY_DAYS,
            "wire_prefix": cleaning.WIRE_PREFIX,
            "publisher_suffix": cleaning.PUBLISHER_SUFFIX,
            "dateline": cleaning.DATELINE,
        }
        return Weighting(parameters, uses_market=True, price_months_before=7, news_months_before=1)

    @property
    def analysis_settings(self) -> None:
        return None

    @property
    def learning_settings(self) -> dict[str, Any]:
        return self._settings.model_dump() | {"prior_content": self._prior.digest}

    def analyse(self, items: "pa.RecordBatch") -> "pa.Table":
        import pyarrow as pa

        from polarity_assets.text.companies import ALIAS_SEPARATOR
        from polarity_assets.text.news_terms import analyse_news

        names = zip(items["name"].to_pylist(), items["aliases"].to_pylist(), strict=True)
        companies = [ALIAS_SEPARATOR.join(filter(None, [name, *(aliases or ())])) for name, aliases in names]
        return analyse_news(items["title"], items["body"], pa.array(companies, pa.string()))

    def guiding_polarity(self, as_of: AsOf) -> "pa.Table":
        return self._month(as_of).guiding.select(["term", "polarity", "scale"])

    def disseminated(self, as_of: AsOf) -> "pa.Table":
        return self._month(as_of).tables.disseminated

    def dictionary(self, as_of: AsOf) -> "pa.Table":
        return self._month(as_of).tables.dictionary

    def term_for(self, text: str) -> str:
        return term_spelling(text) or text.strip().lower()

    def why_absent(self, as_of: AsOf, term: str) -> str:
        words = [token for token in tokens_in(term) if token.kind <= NAME]
        if not words:
            return "it is a function word or a figure"
        if len(words) > 2:
            return "a term has at most two words, not counting function words"
        if set(map(term_spelling, self._settings.ignore)) & {term, *term.split()}:
            return "polarity.toml ignores it"
        if any(token.kind == NAME for token in words):
            return "it is not an English word that is known here, so it is taken for a name"
        uses = run_model(
            as_of.con,
            "reaction/word_uses",
            month=as_of.month,
            cutoff=as_of.cutoff,
            words=term.split(),
            name_mark=USED_AS_NAME,
        )
        items, name_rate, is_guiding = single_row(uses)
        if name_rate > NAME_RATE:
            return "the news mostly uses it as a name"
        if items < self._settings.min_stocks:
            return f"it is too rare, in {items} news items outside of companies' names"
        if len(words) == 2:
            return "as a phrase it says no more than its words do, or is too rare to tell"
        if not is_guiding:
            return "it is in the news of too few stocks"
        return "neither its price reactions nor the texts it appears in lean clearly one way"

    def _month(self, as_of: AsOf) -> "LearnedMonth":
        """The three monthly assets share one piece of learning."""
        from polarity_assets.methods.reaction.month import LearnedMonth

        if self._latest is None or self._latest.as_of != as_of:
            self._latest = LearnedMonth(as_of, self._settings, self._prior)
        return self._latest
