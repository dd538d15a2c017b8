"""The pages in headless Chromium, against the engine's own figures. `scripts/slow-checks pages` runs this file."""

import base64
import shlex
from pathlib import Path

import numpy as np
import pytest
from chromium import SCREENSHOTS
from program import ROOT, report, run
from selenium.webdriver import Keys

pytest_plugins = ["chromium"]
HOSTILE = "<!--<script><img src=x onerror=alert(1)>&amp;\"'é.txt"


@pytest.mark.parametrize(
    "flags",
    [
        "--size 120x80 --border 1 --min-region 8 --connect --show-spawn --wall-color 402000 --floor-color tan",
        "--size 61x37 --preset roguebasin --invert",
        "--size 50 --edge wrap --steps settle --wall-share 0.5 --connectivity 8",
        "--size 40x30 --chunk=-1,2",
        "--size 40x30 --rule life --steps 300 --window 5,5",
        "--size 30 --keep-largest --require-floor 0.55",
    ],
)
def test_a_cave_is_what_its_command_makes(browser, flags):
    own = report("cave --seed 1 -o page.html", flags)
    browser.open("page.html")
    assert browser.remade()[0]["digest"] == own["digest"]
    last = int(browser["step"].get_attribute("max"))
    for fill, stop in [(0.47, last), (0.33, 0), (0.41, 1), (0.52, last - 1), (0, 2), (1, last)]:
        browser.set("fill", fill)
        browser.set("step", stop)
        facts, picture = browser.remade("--measure")
        assert (facts["fill"], facts["seed"]) == (fill, own["seed"])
        assert browser.text("step-shown") in (str(facts["steps"]), "settle")
        for name in ("walls", "regions", "largest_region", "islands", "perimeter"):
            assert browser.text(name) == str(facts[name])
        np.testing.assert_array_equal(browser.picture(), picture)
    browser["reset"].click()
    assert browser.text("walls") == str(own["walls"])


def test_a_cave_in_three_dimensions_has_a_slider_for_the_slice(browser):
    run("cave --size 40x30x20 --seed 1 -o page.html -o cave.npy")
    browser.open("page.html")
    for z in (3, 10, 16):
        browser.set("slice", z)
        np.testing.assert_array_equal(browser.picture()[..., 0] < 128, np.load("cave.npy")[z])
    browser.driver.save_screenshot("cubes.png")


def test_hexagons_are_drawn_with_their_odd_rows_shifted(browser):
    run("cave --neighborhood hex --size 40x30 --steps 1 --seed 1 -o page.html -o cave.npy")
    browser.open("page.html")
    assert not browser["slice"].is_displayed()
    picture, (y, x) = browser.picture(), np.indices((30, 40))
    width = picture.shape[1] / 40.5
    centres = (((y + 2 / 3) * width * 3**0.5 / 2).astype(int), ((x + 0.5 + y % 2 / 2) * width).astype(int), 0)
    np.testing.assert_array_equal(picture[centres] < 128, np.load("cave.npy"))
    browser.driver.save_screenshot("hexagons.png")


def test_a_pattern_has_steps_but_no_fill(browser):
    Path("glider.rle").write_text("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    run("cave --input glider.rle --steps 40 -o page.html")
    browser.open("page.html")
    assert not browser["fill"].is_displayed()
    for step, corner in [(0, 0), (20, 5), (40, 10)]:
        browser.set("step", step)
        walls = np.argwhere(browser.picture()[..., 0] == 0)
        assert len(walls) == int(browser.text("walls")) == browser.remade()[0]["walls"] == 5
        assert walls.min(axis=0).tolist() == [corner, corner]


def test_a_fill_that_cannot_be_shaped_says_why(browser):
    Path("mask.txt").write_text(".#???\n" * 5)
    run("cave --mask mask.txt --fill 1 --connect --seed 1 -o page.html")
    browser.open("page.html")
    browser.set("fill", 0)
    browser.set("step", 0)
    assert browser.text("problem") in run("cave --mask mask.txt --fill 0 --steps 0 --connect", status=2).stderr
    assert browser.text("problem") and not browser["cave"].is_displayed()


def point_at(browser, curve, fill):
    browser.set("curve", curve)
    browser.set("fill", fill)
    box = browser["point"].rect
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    browser.set("curve", 0)
    browser.set("fill", 0)
    browser.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y})


def test_pointing_at_a_curve_shows_its_cave(browser):
    sweep = report("sweep --size 64 --samples 8 --measure --seed 18446744073709551615 -o page.html")
    browser.open("page.html")
    assert "seed 18446744073709551615" in browser.text("terms")
    assert (
        len(browser.all(".curve", "1"))
        == len(browser.all(".interval", "1"))
        == len(browser.all(".threshold", "1"))
        == 4
    )
    for curve, fill in [(1, 33), (2, 55), (3, 77)]:
        point_at(browser, curve, fill)
        expected = sweep["rules"][curve]
        facts, picture = browser.remade()
        assert (facts["rule"], facts["fill"]) == (expected["rule"], fill / 100)
        np.testing.assert_array_equal(browser.picture(), picture)
        assert float(browser.text("wall_share")) == pytest.approx(expected["wall_share"][fill], rel=1e-3)
        words = browser.all("#rows td:nth-child(2)", "it.textContent")[curve].split()
        (interval,) = expected["intervals"]
        assert [float(words[0]), float(words[3])] == pytest.approx([interval["low"], interval["high"]], abs=5e-4)


def test_thresholds_and_a_part_of_a_large_cave(browser):
    sweep = report("sweep --rule 3,4 --rule 2,4 --size 32,400 --samples 40 --threshold --seed 1 -o page.html")
    browser.open("page.html")
    shown = [float(text.split()[0]) for text in browser.all("#rows td:nth-child(3)", "it.textContent")]
    assert shown == pytest.approx([each["fill"] for each in 2 * sweep["thresholds"]], abs=5e-4)
    browser.set("curve", 2)
    assert browser.text("part") == "256x256 cells of 400x400, from 7,7"
    np.testing.assert_array_equal(browser.picture(), browser.remade()[1][7:263, 7:263])


@pytest.mark.parametrize(
    "flags", ["--fill 0.4 --samples 1", "--rules threshold", "--preset roguebasin", "--steps 1,settle"]
)
def test_any_sweep_shows(browser, flags):
    sweep = report("sweep --size 40x20 --seed 1 -o page.html", flags)
    browser.open("page.html")
    browser.set("curve", len(sweep["rules"]) - 1)
    assert not any("NaN" in path for path in browser.all("path", "it.getAttribute('d')"))
    np.testing.assert_array_equal(browser.picture(), browser.remade()[1])


@pytest.mark.parametrize("game", ["--board 8x8 --arena cave", "--game connect-four"])
def test_a_match_has_its_moves_and_points(browser, game):
    match = report(
        "match champion-8x8 players/classic-30.txt --games 6 --moves --seed 1 -o",
        Path("page.html").resolve(),
        game,
        cwd=ROOT,
    )
    browser.open("page.html")
    width = 8 if "8x8" in game else 7
    for number, record in enumerate(match["records"]):
        browser.set("game", number)
        for turn in (5, len(record["moves"])):
            browser.set("move", turn)
            for seat, mark in enumerate("xo"):
                cells = [(move[1] - 1) * width + move[0] - 1 for move in record["moves"][seat:turn:2] if move]
                assert browser.all(f"#board .{mark}", "Number(it.parentNode.dataset.cell)") == sorted(cells)
        x, o = record["points"] if record["first"] == "A" else record["points"][::-1]
        assert (browser.text("points"), browser.text("x")) == (
            f"x {x}, o {o}",
            match["players"]["AB".index(record["first"])],
        )


def test_ratings_are_the_movers(browser):
    Path("near.txt").write_text("rater\nlook r0 mine 1 0\n")
    run("match near.txt random --board 6x6 --games 1 --seed 1 -o page.html")
    browser.open("page.html")
    browser.set("move", 10)
    mine = np.zeros(36, int)
    mine[browser.all("#board .x", "Number(it.parentNode.dataset.cell)")] = 1
    rim = np.pad(mine.reshape(6, 6), 1)
    neighbours = (rim[2:, 1:-1] + rim[:-2, 1:-1] + rim[1:-1, 2:] + rim[1:-1, :-2]).ravel()
    shown = browser.all("#board text", "[Number(it.parentNode.dataset.cell), Number(it.textContent)]")
    assert len(shown) == 26 and all(neighbours[cell] == rating for cell, rating in shown)
    browser["next"].click()
    assert browser.all("#board text", "1") == []


def test_a_users_text_stays_text(browser):
    Path("<").mkdir()
    player = Path(f"</script>{HOSTILE}")
    player.write_text("rater\nlook r0 mine 1 0\n")
    run("match", player, "random --games 2 -o page.html")
    browser.open("page.html", 360)
    assert browser.text("title") == browser.driver.title == f"{player} against random"
    player.write_text("#..\n...\n")
    run("cave --input", player, "-o page.html")
    browser.open("page.html", 360)
    assert str(player) in browser.text("title") and str(player) in shlex.split(browser.text("command"))
    assert browser.all("img", "1") == []


@pytest.mark.parametrize("width", [1200, 360])
@pytest.mark.parametrize(
    ("words", "slider", "changes"),
    [
        ("cave --size 120x80 --border 1 --connect --spawn", "fill", "walls"),
        ("sweep --measure", "fill", "command"),
        ("match net-8x8 champion-8x8", "move", "now"),
    ],
)
def test_by_keyboard_and_at_any_width(browser, words, slider, changes, width):
    run(words, "--seed 1 -o page.html")
    browser.open("page.html", width)
    before = browser.text(changes)
    browser.keys(Keys.TAB)
    assert browser.driver.switch_to.active_element == browser[slider]
    browser.keys(Keys.RIGHT * (30 if slider == "move" else 2))
    assert browser.text(changes) != before
    assert all(browser.all("input, select", "it.labels.length"))
    assert browser.js("return document.documentElement.scrollWidth") <= width
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    shot = browser.driver.execute_cdp_cmd("Page.captureScreenshot", {"captureBeyondViewport": True})
    (SCREENSHOTS / f"{words.split()[0]}-{width}.png").write_bytes(base64.b64decode(shot["data"]))


def test_a_run_has_its_charts_its_changes_and_its_champions_games(browser):
    run("evolve --generations 60 --seed 1 --checkpoint run")
    run("resume run --generations 100 --spar greedy")
    run("plot run -o page.html")
    browser.open("page.html")
    assert len(browser.all("#charts figure", "1")) == len(browser.all(".change", "1")) == 6
    assert "spar went from none to greedy:16" in browser.text("changes")
    assert browser.text("title") == "the champion against greedy" and len(browser.all("#game option", "1")) == 100
    assert "NaN" not in browser["charts"].get_attribute("innerHTML")
