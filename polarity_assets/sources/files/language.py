"""Tells whether a corpus is mostly in a language other than English."""

from collections import Counter

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError

SAMPLE_A_PART = 200
CHARACTERS_READ = 400
# In log likelihood. Terse English, which is mostly names, fits some other language a little better.
CLEAR_MARGIN = 12
NOT_FOREIGN = ("pcm", "zxx")  # A pidgin of English, and text in no language.
FEWEST_ITEMS = 3  # One or two headlines may be little but a foreign company's name.


class LanguageTally:
    def __init__(self) -> None:
        self.items: Counter[str] = Counter()

    def add(self, news: pa.Table) -> None:
        from py3langid import rank

        positions = np.linspace(0, len(news) - 1, min(len(news), SAMPLE_A_PART), dtype=int)
        for item in (news.slice(at, 1).to_pylist()[0] for at in positions):
            if text := f"{item['title']} {item['body']}".strip()[:CHARACTERS_READ]:
                ranking = rank(text.lower())
                language, best = ranking[0]
                is_foreign = language not in NOT_FOREIGN and best - dict(ranking)["en"] > CLEAR_MARGIN
                self.items[language if is_foreign else "en"] += round(len(news) / len(positions))

    def check(self, name: str) -> None:
        total, foreign = self.items.total(), self.items - Counter(en=self.items["en"])
        if foreign.total() > total / 2 and foreign.total() >= FEWEST_ITEMS:
            raise PolarityError(
                f"{name} is mostly not English: about {foreign.total() / total:.0%} of it is in other "
                f"languages, chiefly {foreign.most_common(1)[0][0]!r}. Polarity's word forms and phrases are "
                "English, so import only English news."
            )
