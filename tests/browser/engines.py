"""Tabs in three browser engines, with the few moves that the journeys need. Elements are found by XPath."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.reader import START_MILLISECONDS

NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
# Firefox would otherwise call home at every start, beyond what its driver already turns off.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


# 0 if the element has the focus, or else the way to Tab towards it.
WAY_TO = """(path) => {
  const target = document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  if (target === document.activeElement) return 0;
  const place = document.activeElement.compareDocumentPosition(target);
  return place & Node.DOCUMENT_POSITION_PRECEDING ? -1 : 1;
}"""
MOST_TABS = 150


class Tab:
    def use_by_keyboard(self, path, keys="\n"):
        """Tab to a control, and press Enter or type."""
        self.see(path)
        for _ in range(MOST_TABS):
            if not (way := self.way_to(path)):
                return self.press(keys)
            self.tab(backwards=way < 0)
        raise AssertionError(f"Tab never reaches {path}")


class PlaywrightTab(Tab):
    def __init__(self, page):
        self.page, self.open, self.reload = page, page.goto, page.reload

    def see(self, path):
        expect(self.page.locator(f"xpath={path}").first).to_be_visible(timeout=START_MILLISECONDS)

    def click(self, path):
        self.page.locator(f"xpath={path}").first.click()

    def type(self, path, text):
        self.page.locator(f"xpath={path}").first.press_sequentially(text)

    def way_to(self, path):
        return self.page.evaluate(WAY_TO, path)

    def tab(self, *, backwards):
        self.page.keyboard.press("Shift+Tab" if backwards else "Tab")

    def press(self, keys):
        self.page.keyboard.type(keys)


class SeleniumTab(Tab):
    def __init__(self, driver):
        self.driver, self.open, self.reload = driver, driver.get, driver.refresh

    def _once_shown(self, path, act):
        def attempt(driver):
            element = driver.find_element(By.XPATH, path)
            if shown := element.is_displayed():
                # WebDriver's own scrolling can leave it under the header.
                driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
                act(element)
            return shown

        WebDriverWait(self.driver, START_MILLISECONDS / 1000, 0.1, NOT_YET).until(attempt, path)

    def see(self, path):
        self._once_shown(path, lambda _: None)

    def click(self, path):
        self._once_shown(path, lambda element: element.click())

    def type(self, path, text):
        self._once_shown(path, lambda element: element.send_keys(text))

    def way_to(self, path):
        return self.driver.execute_script(f"return ({WAY_TO})(arguments[0])", path)

    def tab(self, *, backwards):
        keys = webdriver.ActionChains(self.driver)
        (
            keys.key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT) if backwards else keys.send_keys(Keys.TAB)
        ).perform()

    def press(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys.replace("\n", Keys.RETURN)).perform()


def program(*names, source):
    """Selenium is always given full paths, since it would download whatever it had to look for."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"--all-browsers needs {names[0]} on PATH. Install {source}.", pytrace=False)


def environment(home):
    """Keeps a browser's profile and caches out of the real home."""
    return {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": str(home)}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", source="Debian's firefox-esr")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    path = program("geckodriver", source="conda-forge's geckodriver, or Mozilla's release of it")
    # A release build ignores the settings server above without this.
    service = webdriver.FirefoxService(path, env=environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})
    with webdriver.Firefox(options, service) as driver:
        yield SeleniumTab(driver)


@contextmanager
def virtual_display():
    command = [program("Xvfb", source="Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    path = program("WebKitWebDriver", source="Debian's webkit2gtk-driver")
    # WebKitGTK has no headless mode.
    with virtual_display() as display:
        service = WebKitService(path, env=environment(home) | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield SeleniumTab(driver)
