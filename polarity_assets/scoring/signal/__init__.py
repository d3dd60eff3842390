"""The stored news as a point-in-time series of sentiment."""
