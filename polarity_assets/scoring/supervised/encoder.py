"""Pretrained transformer models, which need the [encoder] extra."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.progress import progress_bar
from polarity_assets.scoring.supervised.target import TARGET

DEFAULT_ENCODER = "cross-encoder/nli-deberta-v3-base"
QUICK_ENCODER = "cross-encoder/nli-deberta-v3-xsmall"
DEFAULT_WORD_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
INSTALL_ADVICE = 'run `pip install ".[encoder]"` in the folder that polarity was installed from'

_HYPOTHESIS = f"{TARGET} is doing well"
_HYPOTHESIS_WITHOUT_TARGET = "The company is doing well"
# More than a passage has, unless it is not in words.
_MOST_TOKENS = 512
_TOKENS_AT_ONCE = {"cpu": 768, "cuda": 16_384, "mps": 4096}
# The last layers serve the task that the model was trained for, and carry less about the text itself.
_DEPTHS = (2 / 3, 5 / 6)
_HYPOTHESIS_DEPTHS = (9 / 12, 10 / 12, 11 / 12)


def has_encoder_extra() -> bool:
    return all(find_spec(package) for package in ("torch", "transformers"))


def model_reference(name: str | Path) -> str:
    """A folder by its full path, so that a saved model finds it from anywhere. A hub's name as it is."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else str(name)


def require_encoder_extra(what: str) -> None:
    if not has_encoder_extra():
        raise PolarityError(f"{what} needs the [encoder] extra: {INSTALL_ADVICE}.")


def encode_headlines(name: str, masked_texts: Sequence[str]) -> np.ndarray:
    """Reads each text as the premise of "TARGET is doing well".

    Gives the hidden states at two depths, averaged over all tokens and then over the target's alone.
    """
    encoder = _load(name, _DEPTHS)
    spellings = encoder.tokenizer([TARGET, f" {TARGET}"], add_special_tokens=False).input_ids
    target_ids = [token for spelling in spellings for token in spelling]
    return _encode(
        encoder,
        [masked_texts, [_HYPOTHESIS] * len(masked_texts)],
        lambda ids, is_token: [is_token, np.isin(ids, target_ids)],
    )


def encode_hypotheses(name: str, masked_texts: Sequence[str]) -> np.ndarray:
    """The mean hidden states of "TARGET is doing well", read after each text, in the upper layers.

    A model of entailment gathers there what the text says for and against the hypothesis.
    """
    encoder = _load(name, _HYPOTHESIS_DEPTHS)
    hypotheses = [_HYPOTHESIS if TARGET in text else _HYPOTHESIS_WITHOUT_TARGET for text in masked_texts]

    def hypothesis(ids: np.ndarray, is_token: np.ndarray) -> list[np.ndarray]:
        separators = (ids == encoder.tokenizer.sep_token_id).cumsum(axis=1)
        return [is_token & (separators == separators[:, -1:] - 1)]

    return _encode(encoder, [list(map(_without_shouting, masked_texts)), hypotheses], hypothesis)


def encode_words(name: str, words: Sequence[str]) -> np.ndarray:
    """A vector for each word, read alone."""
    return _encode(_load(name, (1.0,)), [words], lambda _ids, is_token: [is_token])


def _without_shouting(masked_text: str) -> str:
    """The tokenizer breaks words in capitals into pieces that mean little."""
    pieces = masked_text.split(TARGET)
    return TARGET.join(map(str.lower, pieces)) if "".join(pieces).isupper() else masked_text


class _Encoder(NamedTuple):
    tokenizer: Any
    model: Any
    layers: list[int]


def _encode(
    encoder: _Encoder,
    texts: Sequence[Sequence[str]],
    choose_tokens: Callable[[np.ndarray, np.ndarray], list[np.ndarray]],
) -> np.ndarray:
    """For each choice of tokens and each layer, their mean state. Half precision keeps 100,000 rows small.

    `texts` holds the texts, or the first and the second of each pair. Texts of like length are read
    together, so that little is padding.
    """
    import torch

    tokenizer, model, layers = encoder
    inputs = tokenizer(*map(list, texts), truncation=True, max_length=_MOST_TOKENS)
    lengths = np.array([len(ids) for ids in inputs.input_ids])
    encoded = np.empty(0)
    with torch.inference_mode(), progress_bar("Encoding", len(lengths), "texts") as bar:
        for batch in _batches(lengths, _TOKENS_AT_ONCE[model.device.type]):
            rows = {name: [column[at] for at in batch] for name, column in inputs.items()}
            tokens = tokenizer.pad(rows, return_tensors="pt")
            masks = choose_tokens(tokens.input_ids.numpy(), tokens.attention_mask.numpy() > 0)
            states = model(**tokens.to(model.device), output_hidden_states=True).hidden_states
            vectors = np.hstack([_pooled(states[at].cpu().numpy(), mask) for mask in masks for at in layers])
            if not len(encoded):
                encoded = np.empty((len(lengths), vectors.shape[1]), np.float16)
            encoded[batch] = vectors
            bar.update(len(batch))
    return encoded


def _batches(lengths: np.ndarray, most_tokens: int) -> Iterator[np.ndarray]:
    """The rows from the longest to the shortest, with about `most_tokens` in each batch."""
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        batch, waiting = np.split(waiting, [max(1, most_tokens // lengths[waiting[0]])])
        yield batch


def _pooled(states: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The mean direction of the chosen tokens, scaled so that its numbers are near 1."""
    weights = mask / np.sqrt((states**2).mean(axis=2)) / mask.sum(axis=1, keepdims=True).clip(1)
    return np.einsum("bt,btd->bd", weights, states)


@lru_cache(maxsize=3)
def _load(name: str, depths: tuple[float, ...]) -> _Encoder:
    """The tokenizer, the model without the layers that go unused, and the layer at each depth."""
    require_encoder_extra(f"The pretrained model {name}")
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
    if config.model_type == "deberta-v2" and config.relative_attention:
        skip_far_positions(model)
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    return _Encoder(tokenizer, model.to(device), layers)


def skip_far_positions(deberta: Any) -> None:
    """DeBERTa scores each token against 512 distances in each layer: half its time, on a headline.

    No distance in a batch is longer than its texts, so leaving out the others changes no result.
    """
    for layer in deberta.encoder.layer:
        layer.attention.self.register_forward_pre_hook(_drop_far_positions, with_kwargs=True)


def _drop_far_positions(attention: Any, args: Any, named: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    table = named["rel_embeddings"]
    middle = len(table) // 2
    reach = attention.pos_ebd_size = min(args[0].shape[1], middle)
    return args, {**named, "rel_embeddings": table[middle - reach : middle + reach]}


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
