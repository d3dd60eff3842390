"""Makes the company matcher's everyday words from GPT-2's vocabulary. It needs the `encoder` extra."""

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.rebuild_vectors import MODEL
from polarity_assets.text.companies.vocabulary import EVERYDAY_WORDS_FILE
from polarity_assets.text.lemmas import look_up


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    spellings = (tokenizer.decode([number]) for number in range(tokenizer.get_vocab_size()))
    # Only a common word has a token of its own. A token that starts with a space starts a word.
    words = (each[1:] for each in spellings if each[:1] == " " and each[1:].isalpha() and each.islower())
    english = {word for word in words if "PROPN" not in look_up(word).parts_of_speech}
    EVERYDAY_WORDS_FILE.write_text("\n".join(sorted(english)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
