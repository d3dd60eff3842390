"""Drives the stock Chromium and Firefox through WebDriver. Playwright can drive only its own Firefox."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

# Long, since a wait ends as soon as its condition holds, and the machine may be busy.
PATIENCE = 90


def start_browser(name, scripts=True):
    """A browser that can look up no host's name."""
    programs = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}[name]
    browser, driver = shutil.which(programs[0]) or shutil.which(name), shutil.which(programs[1])
    if not (browser and driver):
        pytest.skip(f"{' and '.join(programs)} are not both on PATH")
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.set_preference("network.dns.disabled", True)
        options.set_preference("javascript.enabled", scripts)
        start, service = webdriver.Firefox, webdriver.FirefoxService(driver)
    else:
        options = webdriver.ChromeOptions()
        for flag in (
            "--headless",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ):
            options.add_argument(flag)
        javascript = {"profile.managed_default_content_settings.javascript": 1 if scripts else 2}
        options.add_experimental_option("prefs", javascript)
        start, service = webdriver.Chrome, webdriver.ChromeService(driver)
    options.binary_location, options.enable_bidi = browser, True
    return start(options, service)


class Reader:
    """Someone who reads a report. `errors` gathers what its scripts throw."""

    def __init__(self, driver):
        self.driver, self.errors = driver, []
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def open(self, path, fragment="", width=1280):
        self.driver.get("about:blank")
        viewport = {"width": width, "height": 900}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        self.driver.get(path.as_uri() + fragment)
        self.wait_until_drawn()

    def reload(self):
        self.driver.refresh()
        self.wait_until_drawn()

    def wait_until_drawn(self):
        self.wait_for(lambda: self.errors or self.all("body[data-drawn]"))
        assert self.errors == []

    def wait_for(self, condition):
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector):
        """Of the elements that are shown."""
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.run(f"{script}.map(e => e.innerText)", selector)

    def text(self, selector):
        return " ".join(self.texts(selector))

    def numbers(self, selector):
        return [float(text.replace("−", "-").replace(",", "")) for text in self.texts(selector)]

    def click(self, selector):
        """In the middle of the window, clear of the bars that stay at its top."""
        target = self.one(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", target)
        target.click()

    def search(self, text):
        box = self.one("#search")
        box.clear()
        box.send_keys(text)

    def select(self, selector, text):
        Select(self.one(selector)).select_by_visible_text(text)

    def chart(self, selector, expression):
        """Evaluates an expression about `plot`, the view of the chart in an element, once that is drawn."""
        find = "const plot = [...Bokeh.index].find(view => view.frame && arguments[0].contains(view.el));"
        script = f"{find} return plot?.is_idle ? [{expression}] : null"
        return self.wait_for(lambda: self.run(script, self.one(selector)))[0]
