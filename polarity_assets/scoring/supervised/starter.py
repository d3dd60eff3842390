"""The context scorers that ship with the package: a head for each year's starter dictionary."""

from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised.encoder import QUICK_ENCODER, encode_hypotheses, require_encoder_extra
from polarity_assets.scoring.supervised.head import Head
from polarity_assets.scoring.supervised.model import Model
from polarity_assets.scoring.supervised.teaching import context_model

STARTER = "starter"
HEADS_FILE = Path(__file__).with_name("starter_heads.npz")
PROBE = "Acme gains as Talmar recalls cars"
# Well above the rounding that differs between processors.
_PROBE_TOLERANCE = 0.1


def starter_model(as_of: str | None = None) -> Model:
    """The newest that knew nothing after the month `as_of`, given as YYYY-MM."""
    if not (months := _months_until(as_of)):
        raise PolarityError(
            f"No starter model is as old as {as_of}: the first is of {_months_until(None)[0]}. "
            "Give a later month."
        )
    return _model_of(months[-1])


def starter_model_before(month: str) -> Model | None:
    """The newest that ended before the month, and so may score its news in a backtest."""
    months = [each for each in _months_until(month) if each != month]
    return _model_of(months[-1]) if months else None


def starter_head(as_of: str | None) -> Head | None:
    months = _months_until(as_of)
    return _head_at(len(months) - 1) if months else None


def _months_until(month: str | None) -> list[str]:
    return [each for each in _arrays()["month"].tolist() if month is None or each <= month]


@cache
def _arrays() -> dict[str, np.ndarray]:
    """`probe`, and arrays with a row for each head, oldest first."""
    with np.load(HEADS_FILE, allow_pickle=False) as arrays:
        return dict(arrays)


def _head_at(at: int) -> Head:
    """Checks first that the encoder is still the one that the heads were fitted on."""
    require_encoder_extra("The context scorer")
    if not np.allclose(encode_hypotheses(QUICK_ENCODER, [PROBE])[0], _arrays()["probe"], 0, _PROBE_TOLERANCE):
        raise PolarityError(
            f"{QUICK_ENCODER} has other weights than the starter model was fitted on. Upgrade polarity, or "
            "fit your own with `polarity train --start none --output MODEL`."
        )
    values = {each.name: _arrays()[each.name][at] for each in fields(Head)}
    return Head(**{name: value if value.ndim else value.item() for name, value in values.items()})


@lru_cache(maxsize=2)
def _model_of(month: str) -> Model:
    at = _months_until(None).index(month)
    rows, agreement = _arrays()["rows"][at].item(), tuple(_arrays()["agreement"][at].tolist())
    return context_model(_head_at(at), Dictionary.starter(as_of=month), QUICK_ENCODER, rows, agreement)
