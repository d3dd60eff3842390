"""Tells whether a corpus is mostly in a language other than English."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError

SAMPLE_A_PART = 200
CHARACTERS_READ = 400
# In log likelihood. Terse English, which is mostly names, fits some other language a little better.
CLEAR_MARGIN = 12


class LanguageTally:
    def __init__(self) -> None:
        self.items: Counter[str] = Counter()

    def add(self, news: pa.Table) -> None:
        from py3langid import rank

        starts = (pc.utf8_slice_codeunits(news[field], 0, CHARACTERS_READ) for field in ("title", "body"))
        texts = pc.utf8_trim_whitespace(pc.binary_join_element_wise(*starts, " "))
        texts = texts.filter(pc.not_equal(texts, ""))
        sample = texts.take(np.linspace(0, len(texts) - 1, min(len(texts), SAMPLE_A_PART), dtype=int))
        for text in sample.to_pylist():
            ranking = rank(text.lower())
            language, best = ranking[0]
            is_foreign = (
                language != "pcm" and best - dict(ranking)["en"] > CLEAR_MARGIN
            )  # pcm is a pidgin of English.
            self.items[language if is_foreign else "en"] += round(len(texts) / len(sample))

    def check(self, name: str) -> None:
        total, foreign = self.items.total(), self.items - Counter(en=self.items["en"])
        if foreign.total() > total / 2:
            raise PolarityError(
                f"{name} is mostly not English: about {foreign.total() / total:.0%} of it is in other "
                f"languages, chiefly {foreign.most_common(1)[0][0]!r}. Polarity's word forms and phrases are "
                "English, so import only English news."
            )
