"""The two ways of learning polarity, which plug into the same assets."""
