"""Runs a command until standard input closes, and then stops it with all that it started.

`polarity ui` holds the other end of that input, so even a `kill -9` of it leaves no service behind.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_PATIENCE_SECONDS = 30


def supervise(command: list[str]) -> None:
    services = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    ended = threading.Event()

    def after(wait: Callable[[], object]) -> None:
        wait()
        ended.set()

    for wait in (lambda: os.read(sys.stdin.fileno(), 1), services.wait):
        threading.Thread(target=after, args=(wait,), daemon=True).start()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ended.set())
    ended.wait()
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(services.pid)], capture_output=True, check=False)
        return
    services.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        services.wait(_PATIENCE_SECONDS)
    with suppress(ProcessLookupError):
        os.killpg(services.pid, signal.SIGKILL)


if __name__ == "__main__":
    supervise(sys.argv[1:])
