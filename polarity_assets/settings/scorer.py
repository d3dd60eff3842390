"""The [scorer] table of polarity.toml."""

from typing import Literal, get_args

from pydantic import Field

from polarity_assets.errors import PolarityError
from polarity_assets.settings.section import Section

Features = Literal["auto", "blend", "bernoulli", "tfidf", "characters", "wem", "fwem"]
KernelName = Literal["auto", "linear", "rbf", "cosine", "spectrum", "subsequence"]
KERNELS: tuple[str, ...] = get_args(KernelName)
_VECTOR_KERNELS = ("linear", "rbf", "cosine")
_KERNELS_OF = {
    "blend": ("sum",),
    "bernoulli": _VECTOR_KERNELS,
    "tfidf": _VECTOR_KERNELS,
    "characters": ("spectrum", "subsequence"),
    "wem": ("cosine", "rbf", "linear"),
    "fwem": ("cosine", "rbf", "linear"),
}


class ScorerSettings(Section):
    """The headline scorer that learns from labels. These are also the defaults of
    `polarity train`. Paths start from this home."""

    labelled_file: str = Field(
        "", description="A file of labelled headlines. Naming one adds the asset headline_scorer."
    )
    context_scorer: bool = Field(
        False, description="Adds the asset context_scorer, which needs the [encoder] extra and no labels."
    )
    features: Features = Field(
        "auto", description='"blend", "bernoulli", "tfidf", "characters", "wem" or "fwem". "auto": the blend.'
    )
    kernel: KernelName = Field(
        "auto",
        description='"linear", "rbf" or "cosine", or for characters "spectrum" or "subsequence". '
        '"auto": the one that suits the features.',
    )
    vectors: str = Field(
        "auto",
        description='Word vectors: a word2vec or GloVe file, "home" for this home\'s own, or a pretrained '
        "model's name or folder.",
    )
    encoder: str = Field(
        "auto",
        description='The blend\'s pretrained model: a name on the model hub, a folder, or "none". '
        '"auto": the default model if the [encoder] extra is installed.',
    )
    dictionary: str = Field(
        "starter",
        description='Whose scores the blend uses: "starter", "home" for this home\'s own, a file, or "none".',
    )
    start: str = Field(
        "auto",
        description='The context scorer that the blend starts from: "starter", a file, or "none". '
        '"auto": the one that goes with the dictionary, if the encoder is "auto" too.',
    )


def settle_choice(features: str, kernel: str) -> tuple[str, str]:
    """Replaces "auto": a kernel alone implies the features that the paper used it with."""
    if features not in get_args(Features):
        raise PolarityError(f"There are no features {features!r}. Choose from {', '.join(_KERNELS_OF)}.")
    if features == "auto":
        is_string_kernel = kernel in _KERNELS_OF["characters"]
        features = "blend" if kernel == "auto" else "characters" if is_string_kernel else "fwem"
    allowed = _KERNELS_OF[features]
    if kernel != "auto" and kernel not in allowed:
        advice = "It has kernels of its own" if features == "blend" else f"They take {', '.join(allowed)}"
        raise PolarityError(
            f"The kernel {kernel!r} does not go with the features {features!r}. {advice}. Change either."
        )
    return features, allowed[0] if kernel == "auto" else kernel
