"""Exercises in code, run on the book's own pages."""

import json
import re

import pytest
from playwright.sync_api import expect

from helpers.building.command import read
from helpers.building.lessons import exercises_in
from helpers.homework.sets import course_sets, signs_of
from tests.conftest import missing
from tests.lessons.running import PATHS
from tools.firefox import find_firefox, firefox

START = PATHS["00"].stem


def solutions(number):
    posed = exercises_in(read(PATHS[number]))[:3]
    return {each.number: f"{each.solution}\n{each.call}" for each in posed}


def run(page, number, code):
    form = page.locator(f'form.exercise[data-number="{number}"]')
    form.get_by_role("textbox").fill(code)
    form.get_by_role("button", name="Run").click()
    expect(form.get_by_role("button", name="Stop")).to_be_hidden(timeout=180_000)
    return form


@pytest.mark.parametrize("number", PATHS)
def test_every_solution_is_accepted(visit, number):
    page = visit(PATHS[number].stem)
    for exercise, code in solutions(number).items():
        form = run(page, exercise, code)
        assert form.locator(".verdict").inner_text().startswith("✔"), form.inner_text()


def test_a_lessons_solutions_are_accepted_in_firefox(address, tmp_path):
    if not find_firefox():
        missing("no Firefox on PATH")
    with firefox(tmp_path) as browser:
        browser.go(f"{address}{PATHS['01'].stem}.html")
        for exercise, code in solutions("01").items():
            verdict = browser.run(
                f"""const form = document.querySelector('[data-number="{exercise}"]');
                form.elements.code.value = {json.dumps(code)};
                form.elements.run.click();
                while (!form.elements.stop.hidden) await new Promise(go => setTimeout(go, 50));
                return form.innerText;"""
            )
            assert "✔" in verdict, verdict


def test_reading_downloads_no_python_and_a_verdict_no_drawing_code(visit):
    page, asked = visit("index"), []
    page.context.on("request", lambda request: asked.append(request.url))
    visit(START).locator("form.exercise textarea").last.click()
    assert not [url for url in asked if re.search("/python/|worker", url)]
    run(page, "00.1", solutions("00")["00.1"])
    assert any("numpy" in url for url in asked)
    assert not [url for url in asked if re.search("matplotlib|scipy|ipy", url)]


def test_answers_and_ticks_are_there_on_the_next_visit_and_earlier_answers_run_first(visit):
    page = visit(START)
    run(page, "00.1", solutions("00")["00.1"])
    page.locator("form.quiz input").nth(1).check()
    expect(visit("index").locator(".card").first).to_contain_text("2 of 4")
    expect(page.locator(".so-far")).to_be_visible()
    first = visit(START).locator("form.exercise").first
    expect(first.locator("textarea")).to_have_value(solutions("00")["00.1"])
    expect(first.locator(".verdict")).to_contain_text("✔")
    expect(page.locator("form.quiz .verdict")).to_contain_text("✔")
    expect(run(page, "00.2", "print(round(middle))").locator("pre")).to_have_text("20")


def test_a_loop_is_stopped_an_error_shows_its_line_and_text_stays_text(visit):
    page = visit(START, 390, 664)
    form = run(page, "00.1", "x = 1\ny = np.ones(3)[7]\nz = 2")
    error = form.locator("pre").inner_text()
    assert error.startswith("Line 2: y = np.ones(3)[7]\nIndexError") and error.count("\n") == 1
    expect(run(page, "00.1", "if x\n  y").locator("pre")).to_contain_text("Line 1: if x")
    expect(run(page, "00.1", "print('<b>x</b>')").locator("pre")).to_have_text("<b>x</b>")

    box = form.get_by_role("textbox")
    box.fill("")
    box.press_sequentially("while True:\nprint(“go”)")
    endless = 'while True:\n    print("go")'
    expect(box).to_have_value(endless)
    expect(box).to_have_attribute("autocapitalize", "off")
    box.press("Shift+Enter")
    expect(form.locator(".news")).to_contain_text("Running your answer")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(form.locator(".news")).to_contain_text("Stopped")
    expect(box).to_have_value(endless)
    expect(run(page, "00.2", solutions("00")["00.2"]).locator(".verdict")).to_contain_text("✔")


def test_a_lost_connection_is_named_and_run_works_again(visit):
    page = visit(START)
    page.context.route("**/numpy-*", lambda route: route.abort())
    expect(run(page, "00.1", "1").locator(".news")).to_contain_text("try again")
    page.context.unroute("**/numpy-*")
    expect(run(page, "00.1", "1 + 1").locator("pre")).to_have_text("2")


@pytest.mark.parametrize("name", course_sets())
def test_the_browser_makes_the_same_homework_for_many_ids(visit, name):
    page, problems = visit(START), course_sets()[name]
    code = f"""from helpers.homework.sets import course_sets, signs_of
problems = course_sets()[{name!r}]
for student in range(40):
    signs = signs_of(problems.data_for(str(student), "cocoa"))
    print(*(sign[:6] for sign in signs.values()))"""
    theirs = run(page, "00.1", code).locator("pre").inner_text().splitlines()
    ours = [signs_of(problems.data_for(str(student), "cocoa")) for student in range(40)]
    assert theirs == [" ".join(sign[:6] for sign in signs.values()) for signs in ours]
