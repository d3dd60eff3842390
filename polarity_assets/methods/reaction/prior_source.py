"""Finds the prior that polarity.toml names."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.scoring.starter import TERMS_FILE, starter_columns, starter_record
from polarity_assets.settings.reaction import ReactionSettings

if TYPE_CHECKING:
    from polarity_assets.methods.reaction.prior import Prior

# A word list says nothing of how sure it is.
_LEXICON_SUPPORT, _LEXICON_ERROR = 0.5, 0.25


class PriorSource:
    def __init__(self, settings: ReactionSettings, home: HomeFolder) -> None:
        self._name, self._weight = settings.prior, settings.prior_weight
        self._file = TERMS_FILE if self._name == "starter" else home.path / Path(self._name).expanduser()

    @cached_property
    def digest(self) -> str:
        if self._name == "none":
            return ""
        try:
            return hashlib.sha256(self._file.read_bytes()).hexdigest()
        except OSError as error:
            raise PolarityError(
                f"The prior {self._file} cannot be read ({error.strerror}). Set reaction.prior in "
                'polarity.toml to a file of terms and scores, to "starter" or to "none".'
            ) from None

    def for_month(self, month: str) -> "Prior":
        """The starter is no prior for a month that its own news reaches into."""
        from polarity_assets.methods.reaction.prior import NO_PRIOR

        if self._name == "none" or (
            self._name == "starter" and month <= f"{starter_record().last_date:%Y-%m}"
        ):
            return NO_PRIOR
        return self._prior

    @cached_property
    def _prior(self) -> "Prior":
        from polarity_assets.methods.reaction.prior import Belief, Prior
        from polarity_assets.scoring.dictionary_files import read_terms
        from polarity_assets.scoring.term_index import by_spelling

        if self._name == "starter":
            rows = starter_columns()
            errors = [(high - low) / 3.92 for low, high in zip(rows["low"], rows["high"], strict=True)]
            beliefs = map(Belief, rows["polarity"], rows["support"], errors)
            return Prior("starter", dict(zip(rows["term"], beliefs, strict=True)), self._weight)
        rows, _ = read_terms(self._file)
        supports = rows.get("support") or [_LEXICON_SUPPORT] * len(rows["term"])
        terms = by_spelling(rows["term"], rows["polarity"], supports)
        return Prior(
            "lexicon",
            {term: Belief(each.polarity, each.support, _LEXICON_ERROR) for term, each in terms.items()},
            self._weight,
        )
