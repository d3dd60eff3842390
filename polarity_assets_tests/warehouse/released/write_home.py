"""Writes home.tar.xz with the released command: python write_home.py PATH/TO/RELEASED/polarity

The home has made-up data, one stock under two spellings, one under two with prices for each, and a seam.
Its last import of news was built and then undone, so the published file has a row that the store lacks.
"""

import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

DAYS = [f"2024-06-{day:02}" for day in (3, 4, 5, 6, 7, 10, 11, 12)]
TITLES = {1: "wins a large order", 3: "recalls its pumps", 5: "raises its forecast"}
FILES = [
    ("stocks", ["ticker,name", "NRVK,Norvik", "NRVK.US,Norvik Pumps", "VOD LN Equity,Vodel"]),
    (
        "prices",
        ["ticker,date,close"]
        + [
            f"{ticker},{day},{start + at % 3}"
            for start, ticker in enumerate(["NRVK.US", "VOD LN Equity", "TLM.B", "TLM-B"], 40)
            for at, day in enumerate(DAYS)
        ],
    ),
    ("prices", ["ticker,date,close,adj_close", *(f"SEAM,{day},1000,1000" for day in DAYS[:3])]),
    ("prices", ["ticker,date,close,adj_close", *(f"SEAM,{day},101,101" for day in DAYS[3:])]),
    (
        "news",
        ["ticker,date,title", f"NRVK.US,{DAYS[1]},The company {TITLES[1]}"]
        + [
            f"{ticker},{DAYS[at]},The company {title}"
            for ticker in ["NRVK", "VOD LN Equity", "TLM.B", "SEAM"]
            for at, title in TITLES.items()
        ],
    ),
    ("news", ["ticker,date,title", f"NRVK,{DAYS[2]},The company is undone"]),
]

if __name__ == "__main__":
    with TemporaryDirectory() as folder:

        def released(*arguments, lines=()):
            command = [sys.argv[1], *arguments, "--home", folder]
            subprocess.run(command, input="\n".join(lines), text=True, check=True)

        released("init")
        for kind, lines in FILES:
            released("import", kind, "-", lines=lines)
        released("build")
        released("import", "undo")
        with tarfile.open(Path(__file__).with_name("home.tar.xz"), "w:xz") as archive:
            for name in ("polarity.toml", "polarity.duckdb", "store/working.duckdb"):
                archive.add(Path(folder, name), name)
