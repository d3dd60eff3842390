"""Each feature timed beside its peer. Run one with `python -m benchmarks.NAME`."""
