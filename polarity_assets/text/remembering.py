"""What makes it quick to read many words: a cache, and a pause in Python's search for garbage."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_MOST = 1 << 18


def remembered[Result](function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Forgets all when it is full. `lru_cache` takes twice as long, since each call reorders its entries."""

    class Results(dict[str, Result]):
        def __missing__(self, text: str) -> Result:
            if len(self) >= _MOST:
                self.clear()
            self[text] = result = function(text)
            return result

    return Results().__getitem__


@contextmanager
def without_collecting() -> Iterator[None]:
    """Tokens hold no cycles, yet making many has Python search all its objects for some, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
