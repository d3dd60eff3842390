"""Tells whether texts are mostly in a language other than English."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError

TEXTS_READ = 200
CHARACTERS_READ = 400
# In log likelihood. Terse English, which is mostly names, fits some other language a little better.
CLEAR_MARGIN = 12
NOT_FOREIGN = ("pcm", "zxx")  # A pidgin of English, and text in no language.
FEWEST_ITEMS = 3  # One or two headlines may be little but a foreign company's name.
_ENGLISH_WORD = re.compile(r"\b(the|and|to|of|for|on|with|from|by|its|after|says)\b")


class LanguageTally:
    def __init__(self) -> None:
        self.sample: list[str] = []
        self.count = 0

    def add(self, *columns: pa.Array) -> None:
        """Keeps every nth row, with n doubling as the rows come, so that the sample stays even and small."""
        rows = np.arange(self.count, self.count + len(columns[0]))
        old, new = (2 ** (count // TEXTS_READ).bit_length() for count in (self.count, self.count + len(rows)))
        cells = zip(*(column.filter(rows % new == 0).to_pylist() for column in columns), strict=True)
        self.sample = self.sample[:: new // old] + [" ".join(row)[:CHARACTERS_READ].lower() for row in cells]
        self.count += len(rows)

    def check(self, name: str) -> None:
        texts = [text for text in self.sample if text.strip()]
        # The model takes a second to load, and most English has one of a few words.
        doubtful = [text for text in texts if not _ENGLISH_WORD.search(text)]
        if len(texts) < FEWEST_ITEMS or 2 * len(doubtful) < len(texts):
            return
        foreign = Counter(filter(None, map(_foreign_language, texts)))
        if foreign.total() > len(texts) / 2 and foreign.total() >= FEWEST_ITEMS:
            raise PolarityError(
                f"{name} is mostly not English: about {foreign.total() / len(texts):.0%} of it is in other "
                f"languages, chiefly {foreign.most_common(1)[0][0]!r}. Polarity's word forms and phrases are "
                "English, so translate it, or keep only the English rows."
            )


def _foreign_language(text: str) -> str | None:
    from py3langid import rank

    ranking = rank(text)
    language, best = ranking[0]
    return language if language not in NOT_FOREIGN and best - dict(ranking)["en"] > CLEAR_MARGIN else None
