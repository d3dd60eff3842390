"""The manual's `bash` and `python` blocks run, in order, in an empty folder, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from polarity_assets.cli.main import COMMANDS
from polarity_assets.warehouse.schema import VIEWS
from polarity_assets.warehouse.tables import TABLES

CHECKOUT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md")))}


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def examples_in(name):
    return re.findall(r"^```(bash|python)\n(.*?)^```", text_of(name), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PAGES if examples_in(name)])
def test_the_examples_run(name, tmp_path):
    environment = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]}
    environment.pop("POLARITY_HOME", None)
    for language, code in examples_in(name):
        command = ["bash", "-e", "-c", code] if language == "bash" else [sys.executable, "-c", code]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(name))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_every_command_and_table_is_described():
    assert [name for name in COMMANDS if f"`{name}" not in text_of("commands.md")] == []
    assert [name for name in (*TABLES, *VIEWS) if f"`{name}`" not in text_of("tables.md")] == []
