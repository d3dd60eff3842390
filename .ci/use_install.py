"""Runs the installed product as a new user would, in the current folder."""

import importlib.util
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

POLARITY = str(Path(sys.executable).with_name("polarity"))
HOME = ["--home", "polarity-demo"]


def polarity(*arguments: str) -> str:
    return subprocess.run([POLARITY, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def assets_in_the_ui() -> set[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    query = json.dumps({"query": "{ assetNodes { assetKey { path } } }"}).encode()
    request = Request(f"http://127.0.0.1:{port}/graphql", query, {"Content-Type": "application/json"})
    with subprocess.Popen([POLARITY, "ui", "--port", str(port), *HOME]) as server:
        try:
            for _ in range(180):
                with suppress(OSError), build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
                    if nodes := json.load(reply)["data"]["assetNodes"]:
                        return {node["assetKey"]["path"][0] for node in nodes}
                time.sleep(1)
        finally:
            server.terminate()
    return set()


assert importlib.util.find_spec("torch") is None, "the core install must not need PyTorch"
assert json.loads(polarity("score", "Profit beats estimates", "--format", "json"))[0]["score"] > 0
assert "fraud" in polarity("demo")
polarity("report", "--output", "report.html", *HOME)
assert "fraud" in Path("report.html").read_text(encoding="utf-8")
assert "fuzzy_dictionary" in assets_in_the_ui()
