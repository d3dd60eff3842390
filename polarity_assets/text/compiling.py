"""Runs a function that reads tokens either as plain Python or compiled, whichever will end sooner."""

import hashlib
import sys
from collections.abc import Callable
from inspect import isfunction
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

# Plain Python reads about this many tokens in the time that numba takes to load.
_WORTH_COMPILING = 200_000
_registered: set[Callable[..., Any]] = set()
_lock = Lock()


class Compilable:
    """A function, with the modules that hold the functions which it calls."""

    def __init__(self, function: Callable[..., Any], *modules: ModuleType) -> None:
        self.plain, self._modules = function, modules
        self._compiled: Callable[..., Any] | None = None
        self._tokens_read = 0

    def compiled_for(self, tokens: int) -> Callable[..., Any] | None:
        """None until this process has had enough tokens to pay for loading numba."""
        with _lock:
            self._tokens_read += tokens
            if self._compiled is None and self._tokens_read >= _WORTH_COMPILING:
                self._compiled = self._compile()
            return self._compiled

    def _compile(self) -> Callable[..., Any]:
        from numba.extending import register_jitable

        from polarity_assets.workers import announce_compiling, kernel

        modules = (sys.modules[self.plain.__module__], *self._modules)
        for module in modules:
            for each in set(filter(isfunction, vars(module).values())) - _registered:
                _registered.add(register_jitable(each))
        # Whole packages, since the constants that are compiled in, such as the roles, stand in other files.
        files = {file for module in modules for file in Path(str(module.__file__)).parent.glob("*.py")}
        source = b"".join(file.read_bytes() for file in sorted(files))
        function, version = self.plain, hashlib.sha256(source).hexdigest()

        # numba's cache notices a change in this closure's values, but not in the files of what it calls.
        def run(arguments: tuple[Any, ...]) -> Any:
            assert version
            return function(*arguments)

        compiled = kernel(run, exact=True)
        announce_compiling(compiled)
        return lambda *arguments: compiled(arguments)
