"""The [vectors] table of polarity.toml."""

from pydantic import Field

from polarity_assets.settings.section import Section


class VectorSettings(Section):
    """GloVe word vectors, fitted on all news, binned or not."""

    dimensions: int = Field(100, ge=2, le=1000, description="Length of a word's vector.")
    window: int = Field(10, ge=1, le=100, description="Words to either side that count as context.")
    epochs: int = Field(10, ge=1, le=1000, description="Passes over the co-occurrence counts.")
    learning_rate: float = Field(0.15, gt=0, le=1, description="AdaGrad's first step size.")
    x_max: float = Field(30.0, gt=0, description="The count from which a pair of words has full weight.")
    alpha: float = Field(0.75, gt=0, le=1, description="Exponent of the weight of rarer pairs.")
    seed: int = Field(0, ge=0, description="The same seed gives the same vectors on any number of cores.")
    min_count: int = Field(5, ge=1, description="Occurrences that a word needs to get a vector.")
    max_words: int = Field(50_000, ge=2, le=1_000_000, description="Only this many commonest words get one.")
    monthly_refit_from: int = Field(
        100_000,
        ge=1,
        description="Once earlier months hold this many news items, a month's vectors are fitted on "
        "those months alone, so that a daily build need not fit them again.",
    )
