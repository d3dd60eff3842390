"""The dictionary in the layouts of other word lists. Their readers match single words, as they are spelt."""

from pathlib import Path
from typing import Any

from polarity_assets.scoring.exporting.files import Columns
from polarity_assets.text.inflections import inflections

_VADER_SCALE = 4
# VADER reverses the word after one of these only if they are not in its lexicon.
_VADER_NEGATIONS = {
    "cannot", "despite", "neither", "never", "no", "none", "nor", "not", "nothing", "nowhere", "rarely",
    "seldom", "without",
}  # fmt: skip
_OTHER_LISTS = ("Uncertainty", "Litigious", "Strong_Modal", "Weak_Modal", "Constraining")


def vader_lexicon(columns: Columns) -> Columns:
    """VADER has no place for support, so it goes into the valence, as it goes into a score."""
    words = {
        word: _VADER_SCALE * row["polarity"] * row["support"]
        for word, row in _spellings(columns).items()
        if row["polarity"] * row["support"] and word not in _VADER_NEGATIONS
    }
    return {"word": list(words), "valence": list(words.values())}


def write_vader(path: Path, lexicon: Columns) -> None:
    """As in VADER's own file, the last line has no line end: NLTK's reader would fail on it."""
    lines = (f"{word}\t{valence!r}" for word, valence in zip(*lexicon.values(), strict=True))
    path.write_bytes("\n".join(lines).encode())


def master_dictionary(columns: Columns) -> Columns:
    """Loughran and McDonald's layout, in which a number above 0 puts a word on a list."""
    words = {word: row["polarity"] for word, row in _spellings(columns).items() if _takes_a_side(row)}
    return {
        "Word": [word.upper() for word in words],
        "Negative": [int(polarity < 0) for polarity in words.values()],
        "Positive": [int(polarity > 0) for polarity in words.values()],
        **{name: [0] * len(words) for name in _OTHER_LISTS},
    }


def _takes_a_side(row: dict[str, Any]) -> bool:
    """A list has no degrees, so a word needs a label other than neutral, and an interval clear of 0."""
    return row["label"] != "neutral" and (row["low"] is None or not row["low"] <= 0 <= row["high"])


def _spellings(columns: Columns) -> dict[str, dict[str, Any]]:
    """Each form of each term that is one word, with that term's row."""
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    words = {row["term"]: row for row in rows if row["term"].replace("-", "").isalnum()}
    forms = {form: row for word, row in words.items() for form in inflections(word)}
    return dict(sorted((forms | words).items()))
