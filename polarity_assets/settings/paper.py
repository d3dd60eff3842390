"""The [paper] table of polarity.toml."""

from typing import Annotated, Literal

from pydantic import Field

from polarity_assets.settings.section import Section

PartOfSpeech = Literal["NOUN", "PROPN", "VERB", "ADJ", "ADV"]


class PaperSettings(Section):
    """The method of Bernabé-Moreno et al. (2020), used by `polarity build --method paper`."""

    window_days: int = Field(2, ge=1, le=20, description="Trading days over which a move is measured.")
    thresholds: list[Annotated[float, Field(gt=0, le=100)]] = Field(
        [2.0, 4.0, 6.0, 8.0, 10.0],
        min_length=1,
        description="The bins, in percent. The reaction method shows them too, but does not learn from them.",
    )
    analyser: Literal["fast", "stanza"] = Field(
        "fast", description='"fast", or "stanza", which needs the stanza extra and its English model.'
    )
    parts_of_speech: list[PartOfSpeech] = Field(
        ["NOUN", "PROPN", "VERB", "ADJ"],
        min_length=1,
        description="The words that are kept, from NOUN, PROPN (names), VERB, ADJ and ADV.",
    )
    extra_stop_words: list[str] = Field([], description="Words to drop beside the built-in stop words.")
    min_documents: int = Field(
        10, ge=1, description="The Polarity Computing Threshold: news items that a term must appear in."
    )
    min_bin_rate: float = Field(
        0.01, ge=0, le=1, description="Occurrences that a term needs in a bin, per news item in that bin."
    )
    guiding_terms_per_bin: int = Field(
        100, ge=1, description="How many of each bin's terms guide, taken by TF-IDF."
    )
    neighbours: int = Field(10, ge=0, le=1000, description="Size of a guiding term's neighbourhood.")
