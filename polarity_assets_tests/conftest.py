import shutil
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner
from hypothesis import settings

from polarity_assets.cli.main import main
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import demo_home
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing
from polarity_assets.warehouse.schema import create_schema
from polarity_assets_tests.direct_build import build_directly

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def _empty_home(tmp_path_factory):
    return create_home(tmp_path_factory.mktemp("empty"))


@pytest.fixture
def home(_empty_home, tmp_path):
    """An empty home, in a folder whose name has a space, an accent and an apostrophe."""
    return HomeFolder(shutil.copytree(_empty_home.path, tmp_path / "Zoë's home"))


@pytest.fixture
def con():
    """An empty store in memory, for given/expect tests of SQL models."""
    with duckdb.connect() as con:
        con.execute("SET TimeZone = 'UTC'")
        create_schema(con)
        yield con


@pytest.fixture(scope="session")
def polarity():
    """Runs the command in this process, and checks that it succeeds unless told that it fails."""

    def run(*arguments, fails=False, input=None):
        result = CliRunner().invoke(main, [str(part) for part in arguments], input, catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run


@pytest.fixture(scope="session")
def build_home():
    """Builds and publishes as `polarity build` does, without the seconds that Dagster takes."""

    def build(home, method=None, until=None, months=()):
        with writing(home) as con:
            return build_directly(Build(home, con, Request.of(home, method, until)), *months)

    return build


@pytest.fixture(scope="session")
def _market_home(tmp_path_factory):
    return demo_home(tmp_path_factory.mktemp("market"))


@pytest.fixture
def market_home(_market_home, tmp_path):
    """A home of its own with the made-up market stored, and nothing built."""
    return HomeFolder(shutil.copytree(_market_home.path, tmp_path / "made-up market"))


@pytest.fixture(scope="session", params=["reaction", "paper"])
def built_home(request, _market_home, build_home, tmp_path_factory):
    """The made-up market, built by each method in turn. Shared between tests: only read it."""
    home = HomeFolder(shutil.copytree(_market_home.path, tmp_path_factory.mktemp(request.param) / "home"))
    build_home(home, request.param)
    return home
