"""Saves a trained scorer as data: a zip of one JSON document and plain arrays. Loading it runs no code."""

import json
import zipfile
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from polarity_assets.errors import PolarityError
from polarity_assets.output_file import written_whole
from polarity_assets.progress import log
from polarity_assets.scoring.supervised import views
from polarity_assets.scoring.supervised.head import Head
from polarity_assets.scoring.supervised.kernels import Kernel
from polarity_assets.scoring.supervised.model import Model, Summary
from polarity_assets.scoring.supervised.starter import STARTER, starter_model

FORMAT_VERSION = 3
"""Raise it also when a dictionary would score the probes differently, or older models are refused."""
_DOCUMENT = "model.json"
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Model, Summary, Kernel, Head, *views.ALL)}
_DAMAGE = (
    *(zipfile.BadZipFile, EOFError, MemoryError, RuntimeError, OSError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def save_model(model: Model, path: str | Path) -> None:
    arrays: list[np.ndarray] = []
    document = {"format": FORMAT_VERSION, "encoder": model.summary.encoder, "model": _packed(model, arrays)}
    with written_whole(Path(path)) as partial, zipfile.ZipFile(partial, "w") as archive:
        # A bare ZipInfo has a fixed date, so that one model is always the same bytes.
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), json.dumps(document))
        for number, array in enumerate(arrays):
            with archive.open(zipfile.ZipInfo(f"{number}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_model(path: str | Path) -> Model:
    """A saved model or, for the text "starter", the context scorer that ships with the package.

    Also loads the model's encoder, if it has one, and checks that all still scores as it did.
    """
    if path == STARTER:
        return starter_model()
    if not Path(path).is_file():
        raise PolarityError(f"There is no model file at {path}. Make one with `polarity train`.")
    with Path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                    raise ValueError("it has been compressed")
                document = json.loads(archive.read(_DOCUMENT))
                if document["format"] > FORMAT_VERSION:
                    raise PolarityError(
                        f"{path} has model format {document['format']}, which is newer than this version of "
                        f"polarity reads ({FORMAT_VERSION}). Upgrade polarity, or train the model again."
                    )
                model: Model = _unpacked(document["model"], archive)
            is_unchanged = model.scores_as_when_trained()
        except _DAMAGE as error:
            raise PolarityError(
                f"{path} is damaged, or is not a model ({error}). Make it again with `polarity train`."
            ) from None
    if is_unchanged:
        return model
    if document["format"] < FORMAT_VERSION and model.dictionary is not None:
        log.warning(
            f"{path} was trained when polarity applied dictionaries by other rules, so its scores have "
            "shifted. For the best scores, make it again with `polarity train`."
        )
        return model
    cause = f"its encoder {model.summary.encoder}, or " if model.summary.encoder else ""
    raise PolarityError(
        f"{path} no longer scores as it did when it was trained: {cause}the way polarity reads text "
        "has changed. Make it again with `polarity train`."
    )


def is_model_file(path: Path) -> bool:
    """Whether the file begins as a model does, even if it is damaged further on."""
    with path.open("rb") as file:
        start = file.read(64)
    return start.startswith(b"PK") and _DOCUMENT.encode() in start


def _packed(value: Any, arrays: list[np.ndarray]) -> Any:
    """JSON in which every object has one key, the kind of thing that it stands for."""
    if type(value) in _KINDS.values():
        named = {field.name: _packed(getattr(value, field.name), arrays) for field in fields(value)}
        return {type(value).__name__: named}
    if isinstance(value, dict):
        return {"dict": {key: _packed(item, arrays) for key, item in value.items()}}
    if isinstance(value, list | tuple):
        return [_packed(item, arrays) for item in value]
    if isinstance(value, csr_array):
        return {"sparse": _packed([value.data, value.indices, value.indptr, value.shape], arrays)}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"strings": value.tolist()}
        arrays.append(value)
        return {"array": len(arrays) - 1}
    return value


def _unpacked(value: Any, archive: zipfile.ZipFile) -> Any:
    if isinstance(value, list):
        return [_unpacked(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, content)] = value.items()
    if kind == "array":
        with archive.open(f"{content}.npy") as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            # The checksum is compared only once a member has been read to its end.
            if member.read(1):
                raise ValueError("an array is longer than it says")
            return array
    if kind == "strings":
        return np.array(content, object)
    if kind == "sparse":
        *parts, shape = _unpacked(content, archive)
        matrix = csr_array(tuple(parts), shape=tuple(shape))
        matrix.check_format(full_check=True)
        return matrix
    named = {key: _unpacked(item, archive) for key, item in content.items()}
    return named if kind == "dict" else _KINDS[kind](**named)
