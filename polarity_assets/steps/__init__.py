"""What each asset computes, for a given scope of partitions."""
