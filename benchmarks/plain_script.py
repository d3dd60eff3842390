"""From files to a dictionary: the real commands beside one plain script of the paper's method.

The script reads a slice of the news. Only its spaCy time is scaled up, so its total is an underestimate.
"""

from pathlib import Path

from benchmarks.command_runs import import_corpus, run, scratch_folder, total
from benchmarks.measure import Measured, data_path, hardware, print_row, skippable
from benchmarks.peers import SPACY, run_peer_script
from polarity_assets.home_folder import HomeFolder

PEER_STEP = 10


def import_and_build(data: Path, method: str) -> Measured:
    with scratch_folder() as folder:
        home = HomeFolder(folder / "home")
        return total([import_corpus(home, data), run(home, "build", "--method", method)])


@skippable("the plain script")
def main() -> None:
    data = data_path("reuters-headlines")
    ours = {method: import_and_build(data, method) for method in ("paper", "reaction")}
    for method, measured in ours.items():
        print_row(f"import and build, {method}", measured)
    with scratch_folder() as folder:
        part = run_peer_script(SPACY, "plain_dictionary.py", data, str(PEER_STEP), Path(folder, "terms.csv"))
    peer = Measured(part.seconds + (PEER_STEP - 1) * float(part.result), part.peak_mb)
    for method, measured in ours.items():
        print_row(f"the same, {method} (peer: 1 in {PEER_STEP}, scaled)", measured, "plain script", peer)


if __name__ == "__main__":
    print(hardware())
    main()
