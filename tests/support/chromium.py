"""Headless Chromium, as the fixtures `browser` and `driver`."""

import base64
import io
import os
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import ROOT, report
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

SCREENSHOTS = Path(os.environ.get("SCREENSHOTS", ROOT / "build/slow/pages"))


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, name, width=1200):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.get(Path(name).resolve().as_uri())
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.js("return document.body.dataset.ready"))

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def __getitem__(self, name):
        return self.driver.find_element(By.ID, name)

    def text(self, name):
        return self[name].get_attribute("textContent").replace("\xa0", " ")

    def set(self, name, value):
        field = "selectedIndex" if self[name].tag_name == "select" else "value"
        script = f"arguments[0].{field} = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.js(script, self[name], value)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def all(self, selector, expression):
        return self.js(f"return [...document.querySelectorAll(arguments[0])].map((it) => {expression})", selector)

    def picture(self):
        url = self.js("return document.getElementById('cave').toDataURL()")
        return pixels(io.BytesIO(base64.b64decode(url.split(",")[1])))

    def remade(self, *more):
        """The report and the picture of the command that the page shows."""
        words = [Path(word) if " " in word else word for word in shlex.split(self.text("command"))[1:]]
        return report(*words, *more, "-o remade.png"), pixels("remade.png")


def pixels(file):
    return np.asarray(Image.open(file).convert("RGB"))


@pytest.fixture(scope="module")
def driver():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as started:
        yield started


@pytest.fixture
def browser(driver):
    yield Browser(driver)
    assert driver.get_log("browser") == []  # It has every error, and every fetch that the page's policy stopped.
    assert driver.execute_script("return performance.getEntriesByType('resource').length") == 0
