"""A financial sentiment dictionary learned from how stock prices reacted to the news.

>>> import polarity_assets as polarity
>>> polarity.Dictionary.starter().score("Quarterly loss narrows") > 0
True
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polarity_assets.api.charts import plot_study
    from polarity_assets.api.home import Home
    from polarity_assets.api.learning import learn
    from polarity_assets.api.texts import score
    from polarity_assets.api.transformer import DictionaryTransformer
    from polarity_assets.errors import PolarityError
    from polarity_assets.scoring.dictionary import Dictionary

__all__ = ["Dictionary", "DictionaryTransformer", "Home", "PolarityError", "learn", "plot_study", "score"]

# Every command imports this package, so each name is loaded only when it is used.
_MODULES = {
    "Dictionary": "scoring.dictionary",
    "DictionaryTransformer": "api.transformer",
    "Home": "api.home",
    "PolarityError": "errors",
    "learn": "api.learning",
    "plot_study": "api.charts",
    "score": "api.texts",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
