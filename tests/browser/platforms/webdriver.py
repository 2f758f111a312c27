"""Debian's Firefox and WebKit, under Selenium, because Playwright drives only its own builds of them."""

import shutil
from pathlib import Path
from urllib.parse import urljoin

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

# Browsers trust localhost, and hold back some features from any other plain HTTP address, such as a
# laptop's on the Wi-Fi. This name gives that treatment, and both browsers are told that it is loopback.
HOST = "table.test"
WAIT_SECONDS = 30
# A push can replace an element between finding it and using it.
NOT_READY = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
FIREFOX_PREFERENCES = {
    "network.dns.localDomains": HOST,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}
# WebDriver's classic protocol has no console, so the page keeps its own list.
COLLECT_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. .ci/run installs it."
    return path


def firefox(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(server):
    """It needs a display, which `xvfb-run` gives."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{server.port}"})
    return webdriver.WebKitGTK(options, service)


class Window:
    """A browser with a profile of its own. Every method waits until it can do what it is asked."""

    def __init__(self, driver, origin, width, height):
        self.driver, self.origin = driver, origin
        driver.set_window_size(width, height)

    def open(self, path):
        self.driver.get(urljoin(self.origin, path))

    def _until(self, condition, wanted):
        wait = WebDriverWait(self.driver, WAIT_SECONDS, 0.05, NOT_READY)
        return wait.until(lambda _: condition(), f"Gave up waiting for {wanted}.")

    def _with_text(self, selector, text):
        elements = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in elements if text in element.get_property("textContent")]

    def find(self, selector, text=""):
        return self._until(lambda: self._with_text(selector, text), f"{text!r} in {selector}")[0]

    def has(self, selector, text=""):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return any(text in " ".join(each.split()) for each in self.driver.execute_script(script, selector))

    def expect(self, selector, text=""):
        self._until(lambda: self.has(selector, text), f"{text!r} in {selector}")

    def expect_no(self, selector):
        self._until(lambda: not self.has(selector), f"{selector} to go")

    def click(self, selector, text=""):
        def clicked():
            for element in self._with_text(selector, text):
                if element.is_displayed():
                    element.click()
                    return True
            return False

        self._until(clicked, f"{text!r} in {selector} to take a click")

    def type(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def collect_errors(self):
        self.driver.execute_script(COLLECT_ERRORS)

    def errors(self):
        return self.driver.execute_script("return window.errors")
