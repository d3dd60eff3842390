"""The headline scorer that is trained on labelled headlines."""
