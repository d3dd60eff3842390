"""Makes the package's word vectors from GPT-2's table of tokens. It needs the `encoder` extra."""

from collections import defaultdict

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from polarity_assets.methods.meanings import VECTORS_FILE
from polarity_assets.text.tokens import WORD, tokens_of

MODEL = "openai-community/gpt2"
DIMENSIONS = 192


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "np") as file:
        table = file.get_tensor("wte.weight").astype(float)

    # A token that starts with a space starts a word. A lemma's vector is the mean of its inflections'.
    inflections = defaultdict(list)
    for number in range(len(table)):
        spelling = tokenizer.decode([number])
        form = spelling[1:]
        if spelling[:1] == " " and form.isascii() and form.isalpha() and form.islower():
            (token,) = tokens_of(form)
            if token.kind == WORD:
                inflections[token.lemma].append(number)
    words = sorted(inflections)
    vectors = np.array([table[inflections[word]].mean(axis=0) for word in words])

    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    vectors = (left * values)[:, :DIMENSIONS]
    # Only a vector's direction is used, and 63 steps for each number keep that.
    steps = (31 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).round().astype(np.int8)
    np.savez_compressed(VECTORS_FILE, words=words, vectors=steps)
    print(f"Wrote the vectors of {len(words):,} words.")


if __name__ == "__main__":
    main()
