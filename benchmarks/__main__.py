"""`make bench`: every speed benchmark, one after another. Name some to run only those."""

import importlib
import sys

from benchmarks.measure import hardware

BENCHMARKS = (
    "analysis", "glove", "plain_script", "building", "scoring", "score_file", "commands", "importing",
    "harvesting", "training", "context_speed", "backtest", "scale", "growth",
)  # fmt: skip

print(hardware())
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()
