from types import ModuleType

import pytest

from polarity_assets.text.compiling import code_digest

SOURCE = "LIMIT = 3\ndef doubled(numbers):\n    return [2 * each for each in numbers if each < LIMIT]\n"


def digest_of(source):
    module = ModuleType("made")
    exec(source, vars(module))
    return code_digest([module])


@pytest.mark.parametrize(("old", "new"), [("= 3", "= 4"), ("2 *", "5 *"), ("<", ">")])
def test_compiled_code_is_kept_apart_by_what_was_loaded(old, new):
    assert digest_of(SOURCE.replace(old, new)) != digest_of(SOURCE)


def test_a_comment_compiles_nothing_again():
    assert digest_of(f"# Why.\n{SOURCE}") == digest_of(SOURCE)
