"""Turns a choice of features and kernel into views and a grid to search."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised import encoder as pretrained
from polarity_assets.scoring.supervised import views
from polarity_assets.scoring.supervised.headlines import Headlines, words_of
from polarity_assets.scoring.supervised.kernels import Kernel
from polarity_assets.scoring.supervised.views import ContextScores
from polarity_assets.scoring.supervised.word_vectors import read_home_vectors, read_vector_file

_SHAPES_AND_LENGTHS: dict[str, list[tuple[float, int]]] = {
    "linear": [(1, 1)],
    "rbf": [(gamma, 1) for gamma in (0.25, 0.5, 1, 2)],
    "cosine": [(alpha, 1) for alpha in (1, 2, 4, 8)],
    "spectrum": [(1, n) for n in (2, 3, 4, 5, 6)],
    "subsequence": [(decay, n) for n in (3, 4, 5) for decay in (0.25, 0.5)],
}
_START_WEIGHT = 10.0
_VECTOR_SUFFIXES = (".bin", ".gz", ".txt", ".vec")


class Recipe(NamedTuple):
    features: str
    kernel: str
    views: list[views.View]
    candidates: Sequence[Sequence[Kernel]]
    inputs: str
    """What it uses, in words."""
    encoder: str = ""

    def starting_from(self, context: ContextScores) -> Recipe:
        """Adds a linear kernel on a taught score. Its weight is large, so the ridge hardly shrinks the slope
        and the other kernels are left with what that score misses."""
        start = Kernel("context", "linear", weight=_START_WEIGHT)
        return self._replace(
            views=[context, *self.views],
            candidates=[[*kernels, start] for kernels in self.candidates],
            inputs=f"the context scorer, {self.inputs}",
            encoder=self.encoder or context.model,
        )

    @property
    def cs(self) -> tuple[float, ...]:
        """A linear SVR fits noise at a large C, and is slow to do it."""
        return (0.03, 0.1, 0.3, 1.0) if self.kernel == "linear" else (0.3, 1.0, 3.0, 10.0)


def paper_recipe(features: str, kernel: str, vectors: str, headlines: Headlines) -> Recipe:
    view: views.View
    model = ""
    if features == "characters":
        name, view, inputs = "characters", views.Characters(), "the lower-cased characters"
    elif features in ("bernoulli", "tfidf"):
        name, view, inputs = "ngrams", views.Ngrams("ngrams", features == "tfidf"), "word 1- to 3-grams"
    else:
        view, inputs = _mean_vectors(vectors, features == "fwem", headlines)
        name, model = "vectors", view.model
    candidates = [[Kernel(name, kernel, *values)] for values in _SHAPES_AND_LENGTHS[kernel]]
    return Recipe(features, kernel, [view], candidates, inputs, model)


def blend_recipe(encoder: str, vectors: str, dictionary: Dictionary | None, headlines: Headlines) -> Recipe:
    """Kernels on the words, to which the dictionary, word vectors and an encoder each add theirs."""
    used: list[views.View] = [views.Ngrams("lemmas"), views.Ngrams("clause"), views.Characters(True)]
    inputs = ["word and character n-grams"]
    plain = [
        Kernel("lemmas", "linear", weight=0.2),
        Kernel("clause", "linear", weight=0.5),
        Kernel("characters", "spectrum", length=4, weight=0.3),
    ]
    if dictionary is not None:
        used.append(views.DictionaryScores(views.plain_columns(dictionary)))
        plain.append(Kernel("dictionary", "rbf", 0.25, weight=0.3))
        inputs.append("the dictionary's scores")
    model = ""
    if vectors != "auto":
        view, source = _mean_vectors(vectors, True, headlines)
        used.append(view)
        plain.append(Kernel("vectors", "rbf", 0.5, weight=0.5))
        inputs.append(source)
        model = view.model
    if encoder == "none" or (encoder == "auto" and not pretrained.has_encoder_extra()):
        why = "" if encoder == "none" else f" (for a better model, {pretrained.INSTALL_ADVICE})"
        return Recipe("blend", "sum", used, [plain], f"{', '.join(inputs)}, and no encoder{why}", model)

    model = pretrained.model_reference(pretrained.DEFAULT_ENCODER if encoder == "auto" else encoder)
    candidates = [
        [
            *(replace(kernel, weight=kernel.weight * plain_share) for kernel in plain),
            Kernel("sentence", "rbf", 0.5, weight=1 - target_share),
            Kernel("target", "rbf", 0.5, weight=target_share),
        ]
        for plain_share in (0.2, 0.6)
        for target_share in (0.3, 0.6)
    ]
    described = f"{', '.join(inputs)}, and the encoder {model}"
    return Recipe("blend", "sum", [views.HiddenStates(model), *used], candidates, described, model)


def _mean_vectors(source: str, drops_names: bool, headlines: Headlines) -> tuple[views.MeanVectors, str]:
    path = Path(source).expanduser()
    if source == "auto":
        if not pretrained.has_encoder_extra():
            raise PolarityError(
                "These features need word vectors. Name a word2vec or GloVe file with --vectors, "
                f"train in a home that has been built, or {pretrained.INSTALL_ADVICE}."
            )
        source = pretrained.DEFAULT_WORD_MODEL
    elif HomeFolder(path).exists():
        view = views.MeanVectors(drops_names, *read_home_vectors(HomeFolder.open(path)))
        return view, f"the GloVe vectors of the home {path}"
    elif path.is_file():
        needed = {word.lower() for text in headlines.texts for word in words_of(text)}
        return views.MeanVectors(drops_names, *read_vector_file(path, needed)), f"the word vectors in {path}"
    elif path.suffix.lower() in _VECTOR_SUFFIXES:
        raise PolarityError(f"There is no file of word vectors at {path}. Check the path.")
    model = pretrained.model_reference(source)
    return views.MeanVectors(drops_names, model=model), f"word vectors from the model {model}"
