"""What each asset computes, and when it is out of date. Knows nothing of Dagster."""
