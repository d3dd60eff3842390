"""Pretrained transformer models, which need the [encoder] extra."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.progress import progress_bar
from polarity_assets.scoring.supervised.target import TARGET

DEFAULT_ENCODER = "cross-encoder/nli-deberta-v3-base"
DEFAULT_WORD_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
INSTALL_ADVICE = 'run `pip install ".[encoder]"` in the folder that polarity was installed from'

_HYPOTHESIS = f"{TARGET} is doing well"
_MOST_TOKENS = 96
_TEXTS_AT_ONCE = 32
# The last layers serve the task that the model was trained for, and carry less about the text itself.
_DEPTHS = (2 / 3, 5 / 6)


def has_encoder_extra() -> bool:
    return all(find_spec(package) for package in ("torch", "transformers"))


def model_reference(name: str | Path) -> str:
    """A folder by its full path, so that a saved model finds it from anywhere. A hub's name as it is."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else str(name)


def encode_headlines(name: str, masked_texts: Sequence[str]) -> np.ndarray:
    """Reads each text as the premise of "TARGET is doing well".

    Gives the hidden states at two depths, averaged over all tokens and then over the target's alone.
    """
    tokenizer, model, layers = _load(name, _DEPTHS)
    spellings = tokenizer([TARGET, f" {TARGET}"], add_special_tokens=False).input_ids
    target_ids = [token for spelling in spellings for token in spelling]

    def encode(texts: list[str]) -> np.ndarray:
        tokens = _tokens(tokenizer, texts, [_HYPOTHESIS] * len(texts))
        states = model(**tokens, output_hidden_states=True).hidden_states
        masks = (tokens.attention_mask.numpy(), np.isin(tokens.input_ids.numpy(), target_ids))
        return np.hstack([_pooled(states[layer].numpy(), mask) for mask in masks for layer in layers])

    return _in_batches(masked_texts, tokenizer, encode)


def encode_words(name: str, words: Sequence[str]) -> np.ndarray:
    """A vector for each word, read alone."""
    tokenizer, model, _ = _load(name, (1.0,))

    def encode(texts: list[str]) -> np.ndarray:
        tokens = _tokens(tokenizer, texts)
        return _pooled(model(**tokens).last_hidden_state.numpy(), tokens.attention_mask.numpy())

    return _in_batches(words, tokenizer, encode)


def _tokens(tokenizer: Any, *texts: list[str]) -> Any:
    return tokenizer(*texts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")


def _pooled(states: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The mean direction of the chosen tokens, scaled so that its numbers are near 1."""
    weights = mask / np.sqrt((states**2).mean(axis=2)) / mask.sum(axis=1, keepdims=True).clip(1)
    return np.einsum("bt,btd->bd", weights, states)


def _in_batches(
    texts: Sequence[str], tokenizer: Any, encode: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    """Texts of like length go together, so little is padding. Half precision keeps 100,000 rows small."""
    import torch

    order = np.argsort([len(tokenizer.tokenize(text, verbose=False)) for text in texts], kind="stable")
    encoded = np.empty(0)
    with torch.inference_mode(), progress_bar("Encoding", len(texts), "texts") as bar:
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = order[start : start + _TEXTS_AT_ONCE]
            vectors = encode([texts[at] for at in batch])
            if not start:
                encoded = np.empty((len(texts), vectors.shape[1]), np.float16)
            encoded[batch] = vectors
            bar.update(len(batch))
    return encoded


@lru_cache(maxsize=2)
def _load(name: str, depths: tuple[float, ...]) -> tuple[Any, Any, list[int]]:
    """The tokenizer, the model without the layers that go unused, and the layer at each depth."""
    if not has_encoder_extra():
        raise PolarityError(f"The pretrained model {name} needs the [encoder] extra: {INSTALL_ADVICE}.")
    import torch
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    # A saved scorer can name any model, so neither a model's own code nor pickled weights are accepted.
    try:
        with _quiet_transformers():
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            if config.is_encoder_decoder or tokenizer.pad_token is None:
                raise ValueError("it is not an encoder of the BERT family")
            layers = [max(1, round(depth * config.num_hidden_layers)) for depth in depths]
            config.num_hidden_layers = layers[-1]
            model = AutoModel.from_pretrained(
                name, config=config, trust_remote_code=False, use_safetensors=True, dtype=torch.float32
            )
    except Exception as error:  # The hub's client and each file format have errors of their own.
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise PolarityError(
            f"Could not load the pretrained model {name}: {reason}. Check the name and the network, or give "
            "a folder with safetensors weights. `polarity train --encoder none` needs no model."
        ) from None
    if config.model_type == "deberta-v2":
        _drop_far_positions(model.encoder)
    return tokenizer, model, layers


def _drop_far_positions(encoder: Any) -> None:
    """DeBERTa scores each token against 512 distances in each layer: half its time, on a headline.

    Distances beyond _MOST_TOKENS never occur, so leaving them out changes no result.
    """
    if encoder.relative_attention and encoder.position_buckets >= 2 * _MOST_TOKENS:
        table, middle = encoder.rel_embeddings.weight, encoder.position_buckets
        table.data = table.data[middle - _MOST_TOKENS : middle + _MOST_TOKENS]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = _MOST_TOKENS


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    """Hides the report of unused weights, which are left out on purpose."""
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    # With disable=None, tqdm draws only on a terminal.
    hook = logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **{**options, "disable": None}))
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
