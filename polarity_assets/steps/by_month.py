"""The steps that pool all stocks, each as it was known at the end of a month."""

from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from polarity_assets.methods.method import Method
from polarity_assets.steps.by_stock import evidence_steps
from polarity_assets.steps.context import Build
from polarity_assets.steps.step import MonthStep
from polarity_assets.warehouse.fingerprints import fingerprint, known_by

if TYPE_CHECKING:
    import pyarrow as pa

_GLOVE_VERSION = 1


class MonthSteps(NamedTuple):
    """Each comes after those that it may read."""

    glove_vectors: MonthStep
    guiding_polarity: MonthStep
    disseminated: MonthStep
    fuzzy_dictionary: MonthStep


def month_steps(method: Method) -> MonthSteps:
    def learned(name: str) -> tuple[str, int, tuple[str, ...]]:
        return name, method.code_versions[name], method.reads[name]

    return MonthSteps(
        MonthStep("glove_vectors", _GLOVE_VERSION, ("analysed_news",), _glove_settings, _glove, _glove_month),
        MonthStep(*learned("guiding_polarity"), _learning_settings, _guide),
        MonthStep(*learned("disseminated"), _learning_settings, _disseminate),
        MonthStep(*learned("fuzzy_dictionary"), _label_settings, _label),
    )


def dictionary_steps(method: Method) -> list[MonthStep]:
    """Those that the method's dictionary needs, which GloVe's vectors may not be one of."""
    needed = {"fuzzy_dictionary"}.union(*method.reads.values())
    return [step for step in month_steps(method) if step.name in needed]


def method_fingerprint(build: Build) -> int:
    """Of all that turns news and prices into a dictionary: code, settings and outside inputs."""
    method, request = build.method, build.request
    versions = [step.code_version for step in (*evidence_steps(method), *dictionary_steps(method))]
    outside = {name: each.digest() for name, each in method.outside_inputs.items()}
    return fingerprint(request.method_name, request.settings_json, versions, outside)


def _learning_settings(build: Build, month: str) -> object:
    return build.request.method_name, build.method.learning_settings, build.as_of(month).cutoff


def _guide(build: Build, month: str) -> pa.Table:
    return build.method.guiding_polarity(build.as_of(month))


def _disseminate(build: Build, month: str) -> pa.Table:
    return build.method.disseminated(build.as_of(month))


def _label_settings(build: Build, month: str) -> object:
    return _learning_settings(build, month), build.request.settings.labels


def _label(build: Build, month: str) -> pa.Table:
    from polarity_assets.steps.labelling import with_labels

    return with_labels(build.method.dictionary(build.as_of(month)), build.request.settings.labels)


def _glove_settings(build: Build, month: str) -> object:
    return _glove_cutoff(build, month), build.request.settings.vectors


def _glove(build: Build, month: str) -> pa.Table:
    from polarity_assets.methods.glove.vectors import word_vectors

    return word_vectors(build.con, _glove_cutoff(build, month), build.request.settings.vectors)


def _glove_month(build: Build, month: str) -> str:
    return f"{_glove_cutoff(build, month):%Y-%m}"


def _glove_cutoff(build: Build, month: str) -> date:
    """A large corpus is fitted on earlier months alone, so that a daily build need not fit it again."""
    previous_month_end = date.fromisoformat(f"{month}-01") - timedelta(days=1)
    _, earlier_items = known_by(build.con, ["analysed_news"], f"{previous_month_end:%Y-%m}")
    cutoff = build.as_of(month).cutoff
    if earlier_items >= build.request.settings.vectors.monthly_refit_from:
        return min(previous_month_end, cutoff)
    return cutoff
