"""Runs a function that reads tokens either as plain Python or compiled, whichever will end sooner."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from inspect import isfunction
from threading import Lock
from types import CodeType, ModuleType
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
        function, version = self.plain, code_digest(modules)

        # numba's cache notices a change in this closure's values, but not in the files of what it calls.
        def run(arguments: tuple[Any, ...]) -> Any:
            assert version
            return function(*arguments)

        compiled = kernel(run, exact=True)
        announce_compiling(compiled)
        return lambda *arguments: compiled(arguments)


def code_digest(modules: Iterable[ModuleType]) -> str:
    """Of the code and constants as they were loaded. An upgrade may have changed the files since."""
    definitions = [[(name, _definition(value)) for name, value in vars(each).items()] for each in modules]
    return hashlib.sha256(repr(definitions).encode()).hexdigest()


def _definition(value: object) -> object:
    code = getattr(value, "__code__", value)
    if isinstance(code, CodeType):
        return code.co_code, code.co_names, list(map(_definition, code.co_consts))
    return value if isinstance(value, int | float | tuple) else getattr(value, "_fields", None)
