"""Prints pip constraints that hold each dependency to the oldest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    if bounded := re.match(r"([\w-]+)>=([\d.]+)", requirement):
        print(f"{bounded[1]}=={bounded[2]}")
