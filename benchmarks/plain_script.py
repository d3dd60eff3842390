"""From files to a usable dictionary: the real commands beside one plain script of the paper's method.

The script reads a slice of the news. Only its spaCy time is scaled up, so its total is an underestimate.
"""

import tempfile
from pathlib import Path

from benchmarks.measure import POLARITY, Measured, data_path, hardware, print_row, skippable, time_process
from benchmarks.peers import SPACY, run_peer_script
from polarity_assets.home import Home

PEER_STEP = 10
FILES = {"stocks": "stocks.csv", "prices": "prices.parquet", "news": "news.parquet"}


def import_and_build(data: Path, method: str) -> Measured:
    """The clock stops when the dictionary is published, which is before Dagster's record-keeping."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder, "home"))
        commands = [["init"], *(["import", kind, data / name] for kind, name in FILES.items())]
        runs = [time_process([*POLARITY, *command, "--home", home.path]) for command in commands]
        build = [*POLARITY, "build", "--method", method, "--home", home.path]
        runs.append(time_process(build, until=home.published_file.exists))
    return Measured(sum(run.seconds for run in runs), max(run.peak_mb or 0 for run in runs))


@skippable("the plain script")
def main() -> None:
    data = data_path("reuters-headlines")
    ours = {method: import_and_build(data, method) for method in ("paper", "reaction")}
    for method, measured in ours.items():
        print_row(f"import to usable dictionary, {method}", measured)
    with tempfile.TemporaryDirectory() as folder:
        run = run_peer_script(SPACY, "plain_dictionary.py", data, str(PEER_STEP), Path(folder, "terms.csv"))
    peer = Measured(run.seconds + (PEER_STEP - 1) * float(run.result), run.peak_mb)
    for method, measured in ours.items():
        print_row(f"the same, {method} (peer: 1 in {PEER_STEP}, scaled)", measured, "plain script", peer, 15)


if __name__ == "__main__":
    print(hardware())
    main()
