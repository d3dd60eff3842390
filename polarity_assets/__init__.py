"""A financial sentiment dictionary learned from how stock prices reacted to the news."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polarity_assets.scoring.dictionary import Dictionary

__all__ = ["Dictionary"]


def __getattr__(name: str) -> Any:
    # Every command imports this package, and most have no use for a dictionary.
    if name == "Dictionary":
        from polarity_assets.scoring.dictionary import Dictionary

        return Dictionary
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
