import inspect

import pytest

import polarity_assets
from polarity_assets.fuzzy import POLARITY
from polarity_assets.lineage import term_lineage

PUBLIC = [*(getattr(polarity_assets, name) for name in polarity_assets.__all__), term_lineage]


@pytest.mark.parametrize("named", [*PUBLIC, type(POLARITY.level(9))])
def test_a_notebook_can_show_its_signatures(named):
    """Annotations may name modules that are imported only when they are used."""
    methods = [each for _, each in inspect.getmembers(named, inspect.isfunction)]
    for function in methods if inspect.isclass(named) else [named]:
        assert str(inspect.signature(function)).startswith("(")
