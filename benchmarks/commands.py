"""The commands that read a home, each as a new process, on the demo's market and on real news."""

from pathlib import Path

from benchmarks.command_runs import import_corpus, run, scratch_folder
from benchmarks.measure import POLARITY, data_path, hardware, print_row, skippable, time_call, time_process
from polarity_assets.home_folder import HomeFolder
from polarity_assets.lineage import term_lineage


def time_commands(name: str, home: HomeFolder, folder: Path) -> None:
    lexicon = data_path("lexicons", "loughran-mcdonald.csv")
    commands: dict[str, list[str | Path]] = {
        "terms": ["terms", "--top", "25"],
        "explain": ["explain", "recalls"],
        "score": ["score", "Profit beats estimates"],
        "status": ["status"],
        "compare": ["compare", lexicon],
        "evaluate": ["evaluate", "--lexicon", lexicon],
        "report": ["report", "--output", folder / "report.html"],
    } | {
        f"export {kind}": ["export", folder / f"terms.{kind}"] for kind in ("csv", "parquet", "json", "xlsx")
    }
    for work, arguments in commands.items():
        print_row(f"{name}: {work}", min(run(home, *arguments) for _ in range(2)))
    print_row(f"{name}: term_lineage in Python", time_call(lambda: term_lineage("recall", home.path), 2))


@skippable("commands")
def main() -> None:
    print_row("--help", min(time_process([*POLARITY, "--help"]) for _ in range(2)))
    with scratch_folder() as folder:
        demo, real = HomeFolder(folder / "demo"), HomeFolder(folder / "real")
        print_row("demo", run(demo, "demo"))
        time_commands("demo", demo, folder)
        import_corpus(real, data_path("reuters-headlines"))
        run(real, "build")
        time_commands("reuters-headlines", real, folder)


if __name__ == "__main__":
    print(hardware())
    main()
