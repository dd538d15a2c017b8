"""The WebAssembly build in headless Chromium. `scripts/slow-checks wasm` runs this file."""

import shlex
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from chromium import SCREENSHOTS
from program import ROOT, report, wait_for
from selenium.webdriver import ActionChains

pytest_plugins = ["chromium"]
PLAYGROUND = ROOT / "build/wasm/playground.html"


def change(browser, **values):
    script = """const control = arguments[0];
        control[{ "select-one": "selectedIndex", checkbox: "checked" }[control.type] ?? "value"] = arguments[1];
        control.dispatchEvent(new Event("input", { bubbles: true }));"""
    for name, value in values.items():
        browser.js(script, browser[name], value)


def expect_the_commands_cave(browser):
    assert browser.text("problem") == ""
    digest = report(*map(Path, shlex.split(browser.text("command"))[1:]))["digest"]
    assert browser.text("summary").endswith(digest)
    return digest


def test_every_control_changes_the_cave_to_that_of_its_command(browser):
    browser.open(PLAYGROUND)
    seen = [expect_the_commands_cave(browser)]
    changes = {"rule": "4,4", "fill": 0.47, "steps": 3, "seed": 99, "size": "70x44", "edge": 2, "border": 2}
    changes |= {"min_region": 30, "min_island": 200, "connect": False, "keep_largest": True, "clearance": 3}
    for name, value in changes.items():
        change(browser, **{name: value})
        seen.append(expect_the_commands_cave(browser))
    assert len(set(seen)) == len(seen)


def test_every_lattice_gives_a_cave(browser):
    browser.open(PLAYGROUND)
    for lattice in range(5):
        change(browser, lattice=lattice)
        expect_the_commands_cave(browser)
        assert 20 < float(browser.text("summary").split("%")[0]) < 80
        browser.driver.save_screenshot(SCREENSHOTS / f"playground-{lattice}.png")


def test_a_painted_mask_can_be_saved_for_the_command(browser):
    browser.open(PLAYGROUND)
    browser.driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(Path.cwd())}
    )
    plain = browser.text("summary")
    ActionChains(browser.driver).click_and_hold(browser["cave"]).move_by_offset(200, 0).release().perform()
    browser["save"].click()
    wait_for(lambda: Path("mask.txt").exists() and Path("mask.txt").stat().st_size > 0)
    assert Path("mask.txt").read_text().split()[25][40:58] == 18 * "."
    expect_the_commands_cave(browser)
    browser.driver.save_screenshot(SCREENSHOTS / "playground-mask.png")
    browser["clear"].click()
    assert browser.text("summary") == plain


def test_a_mistake_is_shown_as_text(browser):
    browser.open(PLAYGROUND)
    change(browser, rule="<b>x")
    assert "'<b>x' is not a rule" in browser.text("problem")


def test_the_guides_page_draws_its_cave(driver):
    shutil.copytree(ROOT / "build/wasm/npm", "node_modules/doline")
    shutil.copy(ROOT / "examples/embed/level.html", ".")
    digest = report("cave --size 80x50 --seed 7 --border 1 --connect")["digest"]
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=Path.cwd())) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        driver.get(f"http://127.0.0.1:{server.server_port}/level.html")
        wait_for(lambda: driver.title != "A cave")
        server.shutdown()
    assert driver.title == digest
