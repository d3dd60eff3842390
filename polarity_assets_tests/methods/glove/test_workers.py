import os
import subprocess
import sys

import pytest

KERNEL = """
from polarity_assets.workers import kernel

@kernel
def double(x):
    return 2 * x

print(double(21), sum(double.stats.cache_hits.values()))
"""


@pytest.fixture
def run_unwritable(tmp_path):
    """Runs a kernel from a folder where a file is in the way of __pycache__, which stops root too."""
    (tmp_path / "script.py").write_text(KERNEL)
    (tmp_path / "__pycache__").touch()

    def run(home):
        env = {**os.environ, "HOME": str(home), "XDG_CACHE_HOME": str(home)}
        env.pop("NUMBA_CACHE_DIR", None)
        return subprocess.check_output([sys.executable, tmp_path / "script.py"], env=env, text=True).split()

    return run


def test_a_read_only_install_caches_in_the_users_folder(run_unwritable, tmp_path):
    assert [run_unwritable(tmp_path / "home") for _ in range(2)] == [["42", "0"], ["42", "1"]]


def test_with_nowhere_to_cache_a_kernel_still_runs(run_unwritable, tmp_path):
    assert run_unwritable(tmp_path / "__pycache__" / "home") == ["42", "0"]
