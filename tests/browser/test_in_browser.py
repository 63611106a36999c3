"""The course as a student meets it: JupyterLab, in Chromium, at 1280 x 720."""

import re

import pytest
from playwright.sync_api import expect

from tests.lessons.running import PATHS, cells
from tools.browser import command, run_all, scroll_to, wait_for_kernel

expect.set_options(timeout=60_000)
START = PATHS["00"].name


def cells_with(number, pattern):
    every = enumerate(cells(number))
    return [i for i, c in every if c.cell_type == "code" and re.search(pattern, c.source)]


def pixels(cell):
    return cell.locator(".explorer img").screenshot()


def test_saved_picture_then_live_slider_then_reload(lab):
    (index,) = cells_with("00", r"explore\(")
    with lab.open(START) as page:
        cell = scroll_to(page, index)
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        expect(cell).not_to_contain_text("Error displaying widget")

        run_all(page)
        cell = scroll_to(page, index)
        expect(cell.locator(".explorer img")).to_be_visible()
        expect(cell.locator("img:visible")).to_have_count(1)
        before = pixels(cell)
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(cell.locator(".explorer")).to_contain_text("Resample 750 ")
        expect(cell.locator(".explorer img")).to_have_js_property("naturalWidth", 1680)  # sharp
        assert pixels(cell) != before

        command(page, "docmanager:save")
        page.reload()
        wait_for_kernel(page)
        cell = scroll_to(page, index)
        expect(cell.locator(".explorer")).to_contain_text("Resample 750 ")
        before = pixels(cell)
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(cell.locator(".explorer")).to_contain_text("Resample 800 ")
        assert pixels(cell) != before


def test_a_lesson_saved_yesterday_shows_its_picture_and_no_error(lab):
    (index,) = cells_with("00", r"explore\(")
    with lab.open(START) as page:
        run_all(page)
        command(page, "docmanager:save")
    with lab.open(START) as page:  # with a new kernel
        cell = scroll_to(page, index)
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        error = cell.get_by_text("Error displaying widget")
        expect(error).to_have_count(1)
        expect(error).to_be_hidden()


def test_a_key_on_a_control_is_not_a_command(lab):
    index = cells_with("02", r'choice\("Statistic"')[0]
    kinds = "[...jupyterapp.shell.currentWidget.content.widgets].map(cell => cell.model.type)"
    with lab.open(PATHS["02"].name) as page:
        run_all(page)
        cell, before = scroll_to(page, index), page.evaluate(kinds)
        cell.locator(".explorer img").click()
        cell.locator("select").press("m")
        expect(cell.locator("select")).to_have_value("Median")
        for control in ".noUi-handle", ".explorer button":
            for key in "mxdd":
                cell.locator(control).first.press(key)
        assert page.evaluate(kinds) == before
        page.keyboard.press("Escape")  # the notebook's own keys work again outside the explorer
        cell.press("b")
        assert len(page.evaluate(kinds)) == len(before) + 1


def test_no_key_after_a_click_on_any_part_harms_the_lesson_and_a_typed_number_is_set(lab):
    (index,) = cells_with("00", r"explore\(")
    state = """jupyterapp.shell.currentWidget.content.widgets
        .map(cell => [cell.model.type, cell.model.sharedModel.source, cell.isHidden])"""
    parts = [".noUi-base", ".widget-label", ".widget-readout", "img", ".widget-html-content"]
    with lab.open(START) as page:
        run_all(page)
        explorer, before = scroll_to(page, index).locator(".explorer"), page.evaluate(state)
        for part in parts:
            page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.node.focus()")
            explorer.locator(f"{part}:visible").first.click()
            for key in "ArrowLeft", "m", "x", "1", "0", "0", "0", "Enter":
                page.keyboard.press(key)
            expect(page.locator(".jp-Dialog")).to_have_count(0)
            assert page.evaluate(state) == before, part
        for typed, stop in ("1,000", 1000), ("302", 300), ("no number", 300):
            explorer.locator(".widget-readout").click()
            page.keyboard.type(f"{typed}\n")
            expect(explorer).to_contain_text(re.compile(f"Resample {stop:,} |Resample {stop} "))
            expect(explorer.locator(".widget-readout")).to_have_text(str(stop))


def test_a_long_drag_ends_on_the_right_picture(lab):
    (index,) = cells_with("00", r"explore\(")
    with lab.open(START) as page:
        run_all(page)
        cell = scroll_to(page, index)
        picture, handle = cell.locator(".explorer img"), cell.locator(".noUi-handle")
        expect(picture).to_be_visible()
        start, box = pixels(cell), handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 450, y, steps=40)
        expect(cell.locator(".explorer")).to_contain_text("Resample 1 ")
        assert pixels(cell) != start
        page.mouse.move(x + 200, y, steps=60)
        page.mouse.move(x, y, steps=30)
        page.mouse.up()
        expect(cell.locator(".explorer")).to_contain_text("Resample 700 ")
        expect(picture).to_have_js_property("naturalWidth", 1680)
        assert pixels(cell) == start


def test_the_play_button_steps_through_resamples(lab):
    (index,) = cells_with("01", r"player\(")
    with lab.open(PATHS["01"].name) as page:
        run_all(page)
        cell = scroll_to(page, index)
        cell.locator(".widget-play button").first.click()
        expect(cell.locator(".explorer")).to_contain_text("Resample 300 ")


def work_by_keyboard(explorer):
    """Each control takes the focus, and a key on it changes the picture."""
    controls = ".noUi-handle, select, .widget-toggle-button:first-child, .widget-button"
    for control in explorer.locator(controls).all():
        if control.evaluate("c => !!c.closest('.widget-play')"):
            continue
        picture = explorer.locator("img")
        expect(picture).to_have_js_property("naturalWidth", 1680)
        before, tag = picture.get_attribute("src"), control.evaluate("c => c.tagName")
        first = control.evaluate("c => !(c.selectedIndex || +c.getAttribute('aria-valuenow'))")
        control.press("Enter" if tag == "BUTTON" else "End" if first else "Home")
        expect(picture).not_to_have_attribute("src", before)
        expect(explorer).not_to_contain_text("⚠")


@pytest.mark.parametrize("number", PATHS)
def test_explorers_are_live_and_fit_a_projector(lab, number):
    with lab.open(PATHS[number].name) as page:
        run_all(page)
        for index in cells_with(number, r"\b(explore|lineup)\("):
            cell = scroll_to(page, index)
            expect(cell.locator(".explorer img")).to_be_visible()
            expect(cell.locator("img:visible")).to_have_count(1)
            assert cell.locator(".explorer").bounding_box()["height"] <= 550
            work_by_keyboard(cell.locator(".explorer"))
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(
            0
        )
