"""Which dictionary or model scores: the one that is named, the home's, or else the starter."""

from pathlib import Path

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.scored_rows import Scorer

STARTER = "starter"


def is_built(home: HomeFolder | None) -> bool:
    return home is not None and home.published_file.exists()


def loaded(dictionary: Dictionary | str | Path) -> Dictionary:
    return dictionary if isinstance(dictionary, Dictionary) else Dictionary.load(dictionary)


def chosen_dictionary(home: HomeFolder | None, as_of: str | None) -> Dictionary:
    if home and is_built(home):
        return home_dictionary(home, as_of)
    reason = "this home has not been built yet" if home else "the current folder is not a home"
    starter = Dictionary.starter(as_of)
    log.info(f"Using the starter dictionary{f' of {starter.last_month}' if as_of else ''}, since {reason}.")
    return starter


def home_dictionary(home: HomeFolder, as_of: str | None) -> Dictionary:
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.scoring.stored import stored_terms

    with reading_month(home, as_of) as (con, month):
        return Dictionary(*stored_terms(con, month))


def chosen_scorer(
    home: HomeFolder | None,
    as_of: str | None,
    dictionary: Dictionary | str | Path | None,
    model: str | Path | None,
) -> Scorer:
    """`model` is a file, or the str "starter". Only that one and a home's dictionary come by month."""
    if dictionary is not None and model is not None:
        raise PolarityError("Give either a dictionary or a model.")
    if as_of and (dictionary is not None or model not in (None, STARTER)):
        raise PolarityError("A dictionary or a model from a file has no older months. Leave out as_of.")
    if model == STARTER:
        from polarity_assets.scoring.supervised.starter import starter_model

        return starter_model(as_of)
    if model is not None:
        from polarity_assets.scoring.supervised.model_file import load_model

        return load_model(Path(model))
    return chosen_dictionary(home, as_of) if dictionary is None else loaded(dictionary)
