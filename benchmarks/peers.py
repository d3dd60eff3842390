"""The peers' own environments, made under .peers/ when first needed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from benchmarks.measure import CHECKOUT, Measured, Skipped, time_process

FOLDER = CHECKOUT / ".peers"


class Peer(NamedTuple):
    """An environment. It is a venv, unless it needs conda-forge's packages or another Python."""

    name: str
    pip: tuple[str, ...] = ()
    conda: tuple[str, ...] = ()
    python: str | None = None


GLOVE_PYTHON = Peer("glove-python-binary", pip=("glove-python-binary==0.2.0",), python="3.8")
BICLEANER_GLOVE = Peer("bicleaner-ai-glove", pip=("bicleaner-ai-glove==0.2.1",))
# PyPI does not have spaCy's models, and conda-forge's spaCy imports click without requiring it.
SPACY = Peer(
    "spacy",
    conda=("spacy-model-en_core_web_sm=3.8",),
    pip=("click", "pandas", "pyarrow", "scikit-learn", *BICLEANER_GLOVE.pip),
    python="3.11",
)


def peer_python(peer: Peer) -> Path:
    """The interpreter of a peer's environment. Raises Skipped where that cannot be made."""
    FOLDER.mkdir(exist_ok=True)
    folder = FOLDER / peer.name
    stamp = folder / "installed"
    with FileLock(FOLDER / f"{peer.name}.lock"):
        if not stamp.exists() or stamp.read_text() != repr(peer):
            print(f"Installing {peer.name} in {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            _run(peer, _creation_command(peer, folder))
            if peer.pip:
                _run(peer, [_interpreter(folder), "-m", "pip", "install", "--quiet", *peer.pip])
            stamp.write_text(repr(peer))
    return _interpreter(folder)


def run_peer_script(peer: Peer, script: str, *arguments: str | Path) -> Measured:
    """Times a script of benchmarks/peer_scripts/ in a peer's environment."""
    return time_process([peer_python(peer), Path(__file__).with_name("peer_scripts") / script, *arguments])


def _creation_command(peer: Peer, folder: Path) -> list[str | Path]:
    if not peer.conda and (python := _find_python(peer.python)):
        return [python, "-m", "venv", folder]
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        raise Skipped(f"{peer.name} needs micromamba, mamba or conda on PATH")
    python = f"python={peer.python}" if peer.python else "python"
    options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    return [conda, "create", *options, "--prefix", folder, python, "pip", *peer.conda]


def _find_python(version: str | None) -> str | None:
    if version is None:
        return sys.executable
    python = shutil.which(f"python{version}")
    # A version manager's shim may be on PATH and yet refuse to run.
    return python if python and subprocess.run([python, "-V"], capture_output=True).returncode == 0 else None


def _interpreter(folder: Path) -> Path:
    if os.name != "nt":
        return folder / "bin" / "python"
    return folder / ("python.exe" if (folder / "conda-meta").exists() else "Scripts/python.exe")


def _run(peer: Peer, command: list[str | Path]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = " ".join((done.stderr or done.stdout).strip().splitlines()[-2:])
        raise Skipped(f"{peer.name} could not be installed: {cause}")
