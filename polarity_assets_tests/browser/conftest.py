import shutil

import pytest

# Long, since a wait ends as soon as its condition holds, and the machine may be busy.
PATIENCE_MS = 180_000
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_LOCAL = ("file:", "data:", "blob:", "http://127.0.0.1:")


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_QUIET) as browser,
    ):
        yield browser


@pytest.fixture
def page(browser):
    """A page that cannot reach beyond this machine, and fails the test if it tries."""
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda address: not address.startswith(_LOCAL), refuse)
        yield context.new_page()
    assert outside == []
