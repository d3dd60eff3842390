"""Runs the polarity command as a real process. `python -m` on this module is that process."""

import importlib
import subprocess
import sys
from pathlib import Path

_SLOW_TO_IMPORT = {
    "import": ["pandas", "polarity_assets.ingest.loading"],
    "harvest": ["polarity_assets.ingest.harvest", "polarity_assets.sources.yahoo_prices"],
    "build": ["exchange_calendars", "numba", "polarity_assets.orchestration.running"],
}


def start(*arguments, largest_file=0):
    """Returns once the imports are done, so that a kill lands in the command's real work."""
    process = subprocess.Popen(
        [sys.executable, "-m", __name__, str(largest_file), *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    assert process.stdout.readline() == "ready\n", process.stderr.read()
    return process


def finished(process):
    """The messages of a process that must succeed."""
    _, messages = process.communicate(timeout=600)
    assert process.returncode == 0, messages
    return messages


if __name__ == "__main__":
    from polarity_assets.cli.main import main

    largest_file, *arguments = sys.argv[1:]
    for module in _SLOW_TO_IMPORT.get(arguments[0], []):
        importlib.import_module(module)
    if int(largest_file):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(largest_file), int(largest_file)))
    print("ready", flush=True)
    main(arguments)
