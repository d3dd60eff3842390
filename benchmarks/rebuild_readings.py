"""Has pretrained models read the common words of the news, and writes the result into the package.

It uses only the corpora's text. No price and no label has a part in it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

import duckdb
import numpy as np
from lemminflect import getAllInflections
from scipy.stats import zscore

from benchmarks.entailment import BASE, CONTRADICTION, ENTAILMENT, NEUTRAL, SMALL, contrasts, entail
from benchmarks.headline_readings import verdicts_in_headlines
from benchmarks.language_model import log_odds
from benchmarks.measure import data_path
from polarity_assets.methods.meanings import READINGS_FILE, meaning_vectors
from polarity_assets.text import grammar
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.tokens import NAME, WORD, tokens_of

# A premise, a hypothesis, and -1 where the hypothesis is the opposite of the others.
_VALENCE_TESTS = (
    ("Acme {}", "Acme's shares will rise", 1),
    ("Acme {}", "Acme has a problem", -1),
    ("Acme in the news: {}", "This is good for Acme", 1),
    ("Acme, {}", "Acme's investors are worried", -1),
    ("{}", "All is well", 1),
)
_HEADLINE_WEIGHT = 0.7
# The start of a text, its end with the word, and the two words that may come next.
_CONTINUATIONS = (
    (
        "<|im_start|>user\nIs the term positive, negative or neutral for a company's stock when it appears "
        'in a news headline?<|im_end|>\n<|im_start|>assistant\nIn a headline about a company, "',
        '{}" is',
        " positive",
        " negative",
    ),
    ("Markets wrap: shares of Acme, on the", " {} news, were", " up", " down"),
)
_CONTINUATION_WEIGHTS = (0.6, 0.4)
# The language model is slow, so it reads only the words that the news uses this often.
_LEAST_USES = 20
# At this scale a ridge regression leans on the blend, and on a single verdict only where prices insist.
_DETAIL = 0.045
_TEXTS = """
    SELECT title AS text FROM read_parquet($archive)
    UNION SELECT title || ' ' || body FROM read_parquet($headlines)
    UNION SELECT body[:3000] FROM read_parquet($articles)"""
_BEFORE_NOUN = r"\b(?:the|an?|its|their|of|in|on|for|with|from|by) ([A-Za-z]+)"
_VERB_FORMS = ("VBD", "VBG", "VBN")
# The model takes any vigorous verb for a faster pace, so only the surest words of speed count.
_DIRECTION_TESTS = (
    (1, 1.0, {"number": "The number got bigger", "pressure": "There is more pressure"}),
    (-1, 1.0, {"number": "The number got smaller", "pressure": "There is less pressure"}),
    (1, 5.35, {"pace": "The pace got faster", "decline": "The decline got faster"}),
    (-1, 5.35, {"pace": "The pace got slower", "decline": "The decline got slower"}),
)


@dataclass(frozen=True)
class Word:
    lemma: str
    forms: Counter[str]
    after_determiner: int

    @property
    def text(self) -> str:
        return min(self.forms, key=lambda form: (-self.forms[form], form))

    def share_of(self, *tags: str) -> float:
        """Of its uses, those in the inflections with these tags."""
        inflections = getAllInflections(self.lemma)
        forms = {form for tag in tags for form in inflections.get(tag, ())} - {self.lemma}
        return sum(self.forms[form] for form in forms) / self.forms.total()


def common_words() -> list[Word]:
    """Those of the lexicon that the news uses five times, and others that it often writes in lower case."""
    files = {
        name: str(data_path(f"reuters-{name}", "news.parquet"))
        for name in ("archive", "headlines", "articles")
    }

    def counted(pattern: str) -> list[tuple[str, int]]:
        found = f"SELECT unnest(regexp_extract_all(text, $pattern, 1)) AS form FROM ({_TEXTS})"
        query = f"SELECT form, count(*) FROM ({found}) WHERE len(form) > 1 GROUP BY form"
        return duckdb.execute(query, files | {"pattern": pattern}).fetchall()

    forms: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    in_lower_case, after_determiner = Counter[str](), Counter[str]()
    for form, uses in counted("([A-Za-z]+)"):
        for token in tokens_of(form):
            forms[token.lemma, token.kind][form.lower()] += uses
            in_lower_case[token.lemma] += uses * form.islower()
    for form, uses in counted(_BEFORE_NOUN):
        if not form.endswith(("ing", "ed")):
            after_determiner[look_up(form).lemma] += uses
    words = {
        lemma: Word(lemma, each, after_determiner[lemma])
        for (lemma, kind), each in sorted(forms.items(), reverse=True)
        if (kind == WORD and each.total() >= 5 and in_lower_case[lemma])
        or (kind == NAME and len(lemma) > 3 and in_lower_case[lemma] >= max(10, 0.3 * each.total()))
    }
    return [words[lemma] for lemma in sorted(words)]


def valences(words: list[Word]) -> np.ndarray:
    """A blend of the model's verdicts on each word, and then each verdict and its neutrality, scaled down.

    One template alone is noisy, and misses what a word means in a headline: "recall" is also to remember.
    """
    verdicts, neutralities = [], []
    for premise, hypothesis, sign in _VALENCE_TESTS:
        verdict, neutrality = contrasts(
            entail(BASE, [premise.format(word.text) for word in words], hypothesis)
        )
        verdicts.append(sign * verdict)
        neutralities.append(neutrality)
    lemmas = [word.lemma for word in words]
    known = np.column_stack([*verdicts, *neutralities, meaning_vectors(lemmas)])
    in_headlines = zscore(verdicts_in_headlines(lemmas, known))
    blend = zscore(zscore(np.mean(verdicts, axis=0)) + _HEADLINE_WEIGHT * in_headlines)
    details = _DETAIL * np.transpose([*verdicts, *neutralities, in_headlines])
    return np.column_stack([with_language_model(words, blend), details])


def with_language_model(words: list[Word], blend: np.ndarray) -> np.ndarray:
    """Adds its verdicts, which know the business sense of "churn" and "takeover", on the same scale."""
    rows = [at for at, word in enumerate(words) if word.forms.total() >= _LEAST_USES]
    verdicts = [
        zscore(log_odds(start, [ending.format(words[at].text) for at in rows], one, other))
        for start, ending, one, other in _CONTINUATIONS
    ]
    both = blend.copy()
    both[rows] = blend[rows].mean() + blend[rows].std() * zscore(
        blend[rows] + np.dot(_CONTINUATION_WEIGHTS, verdicts)
    )
    return zscore(both)


def directions(words: list[Word]) -> np.ndarray:
    """1 where "The number rose" entails that it got bigger, and "The pressure rose" that there is more.

    A word of speed, such as "accelerate", is found in the same way.
    """
    predicates = {at: predicate for at, word in enumerate(words) if (predicate := _predicate(word))}
    found = np.zeros(len(words))
    for direction, least_margin, tests in _DIRECTION_TESTS:
        rows = [at for at in predicates if not found[at]]
        for subject, hypothesis in tests.items():
            logits = entail(BASE, [f"The {subject} {predicates[at]}" for at in rows], hypothesis)
            margins = logits[:, ENTAILMENT] - logits[:, [CONTRADICTION, NEUTRAL]].max(axis=1)
            rows = [at for at, margin in zip(rows, margins, strict=True) if margin > least_margin]
        found[rows] = direction
    return found


def _predicate(word: Word) -> str | None:
    """For a word that the news uses as a verb or as a comparative."""
    inflections = getAllInflections(word.lemma)
    if word.lemma in ("up", "down"):
        return f"went {word.lemma}"
    if (
        word.forms.total() < 20
        or word.share_of(*_VERB_FORMS, "JJR") < 0.07
        or word.lemma in grammar.CEDING_VERBS
    ):
        return None
    return inflections["VBD"][0] if "VBD" in inflections else f"got {inflections.get('JJR', ('',))[0]}"


def rising(words: list[Word]) -> np.ndarray:
    """For each noun, two contrasts of the logits for each of three premises, standardised."""
    rows, columns = [at for at, word in enumerate(words) if _is_noun(word)], []
    for model, premise, hypothesis in (
        (SMALL, "Company news: rising {}", "The news is good"),
        (SMALL, "Company news: falling {}", "The news is good"),
        (BASE, "Acme: higher {}", "Acme is doing well"),
    ):
        columns += contrasts(entail(model, [premise.format(words[at].text) for at in rows], hypothesis))
    found = np.zeros((len(words), len(columns)))
    found[rows] = np.column_stack(columns)
    return found


def _is_noun(word: Word) -> bool:
    """In the news, and not only in the lexicon: "miss" and "struggle" are verbs there."""
    parts, uses = look_up(word.lemma).parts_of_speech, word.forms.total()
    is_verb = "VERB" in parts and (word.share_of(*_VERB_FORMS) > 0.4 or word.after_determiner < 0.03 * uses)
    is_other = bool(parts & {"ADJ", "ADV"}) or word.lemma in grammar.SPANS_OF_TIME
    return uses >= 40 and "NOUN" in parts and not is_verb and not is_other


def main() -> None:
    words = common_words()
    np.savez_compressed(
        READINGS_FILE,
        words=[word.lemma for word in words],
        valence=valences(words).astype(np.float16),
        direction=directions(words).astype(np.int8),
        rising=rising(words).astype(np.float16),
    )
    print(f"Wrote the readings of {len(words):,} words.")


if __name__ == "__main__":
    main()
