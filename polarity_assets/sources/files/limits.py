"""How much a file may hold. Each limit is far above real use, and is checked before memory is spent."""

from polarity_assets.errors import PolarityError

MB = 10**6
MAX_FILE_BYTES = 20_000 * MB
MAX_WORKBOOK_BYTES = 500 * MB  # Unpacked.
MAX_WORKBOOK_CELLS = 30_000_000  # Empty ones included.
MAX_JSON_DOCUMENT_BYTES = 200 * MB  # It is parsed whole, unlike JSON Lines.
MAX_ROW_CHARACTERS = 4_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_COLUMNS = 20_000
MAX_MISSING_CELLS = 16_000_000  # In one batch, where rows are shorter than the header.
MAX_ROWS_HELD = 20_000_000  # Of the tables that are read whole: all but news and texts to score.

# Real tables pack to a fifth or a tenth. Up to the allowance, any ratio is let through.
MAX_PACKING_RATIO = 100
PACKING_ALLOWANCE_BYTES = 100 * MB


def check_size(name: str, size: int, limit: int = MAX_FILE_BYTES, advice: str = "Split it up.") -> None:
    if size > limit:
        raise PolarityError(f"{name} holds more than the limit of {limit // MB:,} MB. {advice}")


def check_unpacked_size(name: str, packed: int, unpacked: int, ratio: int = MAX_PACKING_RATIO) -> None:
    if unpacked > max(PACKING_ALLOWANCE_BYTES, packed * ratio):
        raise PolarityError(
            f"{name} unpacks to more than the limit of {ratio:,} times its size, as a compression bomb does. "
            "If you trust it, save it as plain CSV."
        )
    check_size(name, unpacked)


def check_count(place: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise PolarityError(
            f"{place} has more than the limit of {limit:,} {unit}. Split it up or shorten it."
        )
