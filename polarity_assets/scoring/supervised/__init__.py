"""The headline scorer, which is taught by a dictionary, by labelled headlines or by both."""
