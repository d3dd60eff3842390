"""A user's first minutes in Dagster's UI, on the demo."""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from curl_cffi import CurlError, post
from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.connections import reading

POLARITY = [sys.executable, "-c", "from polarity_assets.cli.main import main; main()"]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to stop the UI with"),
]


@pytest.fixture
def demo(tmp_path):
    subprocess.run([*POLARITY, "demo", "--home", tmp_path / "demo"], check=True)
    return HomeFolder.open(tmp_path / "demo")


@pytest.fixture
def ui(demo, tmp_path):
    """The address of `polarity ui`, once it has loaded the assets."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, log = f"http://127.0.0.1:{port}", tmp_path / "ui.log"
    command = [*POLARITY, "ui", f"--port={port}", f"--home={demo.path}"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as server,
    ):
        try:
            deadline = time.monotonic() + 300
            while not has_assets(address):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
                time.sleep(0.5)
            yield address
        finally:
            server.terminate()


def has_assets(address):
    with suppress(CurlError):
        return "fuzzy_dictionary" in post(f"{address}/graphql", json={"query": "{assetNodes {id}}"}).text
    return False


def column(home, sql):
    with reading(home) as con:
        return [value for (value,) in con.execute(sql).fetchall()]


def wait_for_success(page):
    status = page.get_by_text(re.compile(r"^(Success|Failure|Canceled)$")).first
    status.wait_for()
    assert status.inner_text() == "Success", page.inner_text("body")


def open_markdown(page, key):
    """A metadata entry's table. Dagster shows a short one in place, and a long one on a click."""
    entry = page.locator("tr").filter(has=page.get_by_text(key, exact=True))
    table, link = entry.locator("table"), entry.get_by_text("Show Markdown")
    # Reloads, as a user would, if the entry does not come.
    for _ in range(4):
        with suppress(BrowserTimeoutError):
            table.or_(link).wait_for(timeout=45_000)
            break
        page.reload()
    assert table.or_(link).count(), page.inner_text("body")
    if table.count():
        return table
    link.click()
    return page.get_by_role("dialog")


def test_materialize_a_month_and_ask_why_a_term_is_negative(page, ui, demo):
    months = "SELECT DISTINCT month FROM fuzzy_dictionary ORDER BY month"
    assert column(demo, months) == ["2023-12"]
    june = f"{ui}/assets/fuzzy_dictionary?view=partitions&partition=2023-06"
    page.goto(f"{ui}/locations/polarity/jobs/older_months")
    page.get_by_role("button", name="Materialize all…").click()
    launcher = page.get_by_role("dialog")
    launcher.get_by_role("textbox").first.fill("2023-06")
    launcher.get_by_role("textbox").first.press("Enter")
    # The notice that links to the run is gone in seconds, so the run is taken from the server's answer.
    with page.expect_response(lambda response: "op=LaunchPipelineExecution" in response.url) as answer:
        launcher.get_by_role("button", name="Launch 1 run").click()
    page.goto(f"{ui}/runs/{answer.value.json()['data']['launchPipelineExecution']['run']['id']}")
    wait_for_success(page)
    assert column(demo, months) == ["2023-06", "2023-12"]

    page.goto(june)
    strongest = column(
        demo, "SELECT text FROM fuzzy_dictionary WHERE month = '2023-06' ORDER BY -abs(polarity), term"
    )
    expect(open_markdown(page, "strongest_terms").get_by_role("cell").first).to_have_text(strongest[0])

    page.goto(f"{ui}/locations/polarity/jobs/explain_term/playground")
    editor = page.locator(".CodeMirror").first
    expect(editor).to_contain_text("lineage")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    # The editor hands its text over after a pause, and then has it checked.
    with page.expect_response(lambda response: "Recalls" in (response.request.post_data or "")):
        page.keyboard.insert_text("ops: {lineage: {config: {term: Recalls}}}")
    page.get_by_role("button", name="Launch Run").click()
    page.wait_for_url("**/runs/*")
    wait_for_success(page)
    news = open_markdown(page, "news")
    headline = news.get_by_role("cell", name=re.compile(r"\w+ «recalls» \w+ in \w+")).first
    assert re.sub("[«»]", "", headline.inner_text()) in column(demo, "SELECT title FROM news")
