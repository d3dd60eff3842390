"""Finds what polarity.toml says is known before any news: the prior, and the terms to pin or ignore."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.scoring.starter import (
    starter_columns,
    starter_file,
    starter_month_before,
    starter_months,
)
from polarity_assets.settings.reaction import ReactionSettings
from polarity_assets.text.tokens import LONGEST_TERM, term_spelling, term_words

# A word list says nothing of how sure it is.
_LEXICON_SUPPORT, _LEXICON_ERROR = 0.5, 0.25


class Belief(NamedTuple):
    polarity: float = 0.0
    support: float = 0.0
    error: float = 0.0
    direction: float = 0.0
    slope: float = 0.0
    reports_move: bool = False
    text: str = ""


@dataclass(frozen=True)
class Prior:
    origin: str
    beliefs: Mapping[str, Belief]
    weight: float
    """How many news items it is worth. 0 if there is none."""
    pinned: Mapping[str, float]
    ignored: frozenset[str]


def is_overruled(term: str, overruling: set[str]) -> bool:
    """A phrase replaces its parts in a text, so it would hide the pin or the ban on one of them."""
    return any(f" {each} " in f" {term} " for each in overruling)


class PriorSource:
    def __init__(self, settings: ReactionSettings, home: HomeFolder) -> None:
        self._settings, self._home = settings, home

    @cached_property
    def digest(self) -> str:
        name = self._settings.prior
        files = map(starter_file, starter_months()) if name == "starter" else [self._file] * (name != "none")
        try:
            return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
        except OSError as error:
            raise PolarityError(
                f"The prior {self._file} cannot be read ({error.strerror}). Set reaction.prior in "
                'polarity.toml to a file of terms and scores, to "starter" or to "none".'
            ) from None

    def for_month(self, month: str) -> Prior:
        """A month takes the newest starter that ended before it."""
        settings, starter = self._settings, starter_month_before(month)
        if settings.prior == "none" or (settings.prior == "starter" and not starter):
            origin, beliefs = "", {}
        elif settings.prior == "starter":
            origin, beliefs = "starter", _starter_beliefs(starter)
        else:
            origin, beliefs = "lexicon", self._listed_beliefs
        pinned = {_spelling(term): polarity for term, polarity in settings.pin.items()}
        ignored = frozenset(map(_spelling, settings.ignore))
        return Prior(origin, beliefs, settings.prior_weight if origin else 0, pinned, ignored)

    def overrules(self, term: str) -> bool:
        return is_overruled(term, set(map(term_spelling, [*self._settings.ignore, *self._settings.pin])))

    @property
    def _file(self) -> Path:
        return self._home.path / Path(self._settings.prior).expanduser()

    @cached_property
    def _listed_beliefs(self) -> dict[str, Belief]:
        from polarity_assets.scoring.dictionary_files import read_terms
        from polarity_assets.scoring.term_index import by_spelling, entries_of

        rows, _ = read_terms(self._file)
        rows.setdefault("support", [_LEXICON_SUPPORT] * len(rows["term"]))
        return {
            term: Belief(entry.polarity, entry.support, _LEXICON_ERROR, entry.direction, entry.slope)
            for term, entry in by_spelling(rows["term"], entries_of(rows)).items()
        }


@lru_cache(maxsize=2)
def _starter_beliefs(month: str) -> dict[str, Belief]:
    rows = starter_columns(month)
    rows["error"] = [(high - low) / 3.92 for low, high in zip(rows["low"], rows["high"], strict=True)]
    return dict(
        zip(rows["term"], map(Belief, *(rows[name] for name in Belief._fields), strict=True), strict=True)
    )


def _spelling(term: str) -> str:
    if not term_words(term):
        raise PolarityError(
            f'"{term}" cannot be pinned or ignored: a term is one to {LONGEST_TERM} words, not counting '
            "function words, with no negator or punctuation. Correct it under [reaction] in polarity.toml."
        )
    return term_spelling(term)
