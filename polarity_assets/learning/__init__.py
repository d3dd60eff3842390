"""The methods, word vectors and evaluation: arrays in, arrays out."""
