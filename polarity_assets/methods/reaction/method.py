"""The default method's steps, from the store's tables to the arrays that it learns from and back."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf, OutsideInput, Weighting
from polarity_assets.methods.reaction.prior_source import PriorSource
from polarity_assets.methods.reaction.sums import stage_monthly_sums
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.settings.model import Settings
from polarity_assets.text import cleaning, grammar
from polarity_assets.text.tokens import LONGEST_TERM, NAME, term_spelling, tokens_in
from polarity_assets.warehouse.fingerprints import file_digest, known_by
from polarity_assets.warehouse.sql import registered

if TYPE_CHECKING:
    import pyarrow as pa

    from polarity_assets.methods.reaction.evidence import Evidence

_COPY_DAYS = 3
# A run of words is only the start of longer phrases if they have this share of its uses.
_INSIDE_LONGER = 0.65
_MEANINGS = Path(__file__).parents[1] / "meanings"


class ReactionMethod:
    code_versions: ClassVar[Mapping[str, int]] = {
        "weighted_news": 1,
        "analysed_news": 4,
        "guiding_polarity": 3,
        "disseminated": 4,
        "fuzzy_dictionary": 4,
    }
    reads: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "guiding_polarity": ("binned_corpus", "weighted_news"),
        "disseminated": ("guiding_polarity", "word_meanings"),
        "fuzzy_dictionary": (
            "disseminated",
            "guiding_polarity",
            "binned_corpus",
            "weighted_news",
            "word_meanings",
            "prior",
        ),
    }

    def __init__(self, settings: Settings, home: HomeFolder, tuning: Tuning | None = None) -> None:
        self._settings, self._tuning = settings.reaction, tuning or Tuning()
        self._thresholds = settings.paper.thresholds
        self._prior = PriorSource(settings.reaction, home)
        self._summed: object = None
        self._summed_from = ""

    @property
    def outside_inputs(self) -> Mapping[str, OutsideInput]:
        return {
            "word_meanings": OutsideInput(
                "Vectors of common words, which ship with the package.",
                lambda: [file_digest(file) for file in sorted(_MEANINGS.glob("*.npz"))],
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
        return self._settings.model_dump()

    def analyse(self, items: pa.RecordBatch) -> pa.Table:
        from polarity_assets.text.companies import company_names
        from polarity_assets.text.news_terms import analyse_news

        stocks = zip(*(items[column].to_pylist() for column in ("name", "aliases", "ticker")), strict=True)
        companies = [
            company_names(name, aliases or (), ticker) if name or aliases else ""
            for name, aliases, ticker in stocks
        ]
        return analyse_news(items["title"], items["body"], companies)

    def guiding_polarity(self, as_of: AsOf) -> pa.Table:
        # Phrases a little too rare to be terms still show whether a shorter one is only a part of them.
        least = _INSIDE_LONGER * self._tuning.min_phrase_weight
        summed = as_of.con, known_by(as_of.con, ["binned_corpus"], "9999-12")
        # Months are made oldest first, so one table of sums serves a whole run of them.
        if self._summed != summed or as_of.month < self._summed_from:
            stage_monthly_sums(as_of.con, as_of.month, least)
            self._summed, self._summed_from = summed, as_of.month
        return as_of.query(
            "reaction/term_evidence", min_stocks=self._settings.min_stocks, min_phrase_weight=least
        )

    def disseminated(self, as_of: AsOf) -> pa.Table:
        from polarity_assets.methods.reaction.pooling import disseminate

        return disseminate(self.evidence(as_of), self._tuning)

    def dictionary(self, as_of: AsOf) -> pa.Table:
        from polarity_assets.methods.reaction.assembly import assemble, learn
        from polarity_assets.methods.reaction.directions import direction_words

        evidence = self.evidence(as_of)
        pairs = as_of.query("reaction/direction_pairs", directions=direction_words(evidence))
        learned = learn(evidence, as_of.query("reaction/sureness"), pairs, self._tuning)
        items = as_of.query("reaction/corpus")["items"][0].as_py()
        rows = assemble(evidence, learned, items, self._prior.for_month(as_of.month))
        with registered(as_of.con, "assembled", rows):
            return as_of.query("reaction/with_news_counts")

    def evidence(self, as_of: AsOf) -> Evidence:
        from polarity_assets.methods.reaction.evidence import Evidence

        rows = as_of.query(
            "reaction/guiding_terms",
            prepositions="|".join(sorted(grammar.PHRASE_OPENERS)),
            linking_verbs=sorted(grammar.LINKING_VERBS),
            price_nouns=sorted(grammar.PRICE_NOUNS),
            min_weight=self._tuning.min_phrase_weight,
            min_cohesion=self._tuning.min_cohesion,
            inside_longer=_INSIDE_LONGER,
        )
        return Evidence(rows)

    def term_for(self, text: str) -> str:
        return term_spelling(text) or text.strip().lower()

    def why_absent(self, as_of: AsOf, term: str) -> str:
        words = [token for token in tokens_in(term) if token.kind <= NAME]
        if not words:
            return "it is a function word or a figure"
        if len(term.split()) > LONGEST_TERM:
            return f"a term has at most {LONGEST_TERM} words, not counting function words"
        if self._prior.overrules(term):
            return "polarity.toml ignores it, or pins one of its words"
        (uses,) = as_of.query("reaction/term_uses", term=term).to_pylist()
        if not uses["items"] and any(token.kind == NAME for token in words):
            return "it is not an English word that is known here, so it is taken for a name"
        if uses["items"] < self._settings.min_stocks:
            return f"it is too rare: outside of names, {uses['items']} of the news items hold it"
        if " " in term:
            return "as a phrase it says no more than its words do, or is too rare to tell"
        if not uses["is_guiding"]:
            return "it is in the news of too few stocks"
        return "neither its price reactions nor those of the words like it lean clearly one way"
