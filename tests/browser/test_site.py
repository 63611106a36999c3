"""The book and the slides."""

import re
import shutil
import subprocess
import zipfile
from unicodedata import normalize

import ipywidgets as widgets
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from helpers import check
from helpers.widgets.controls import Counter
from helpers.widgets.lineup import Lineup, tally
from tests.conftest import missing
from tests.lessons.running import PATHS
from tools.firefox import find_firefox, firefox

every_lesson = pytest.mark.parametrize("number", PATHS)
editions = pytest.mark.parametrize("edition", ["", "slides/"], ids=["book", "slides"])


def bring(form):
    """Bring a part of a page or a deck into view."""
    form.evaluate(
        """form => window.Reveal ? Reveal.slide(Reveal.getIndices(form.closest('section')).h)
            : form.scrollIntoView({block: 'center', behavior: 'instant'})"""
    )
    return form


def see(form, caption):
    expect(form.locator("figcaption")).to_have_text(caption)
    expect(form.locator("img")).to_have_attribute("alt", caption)
    expect(form.locator("img")).to_be_visible()


@editions
@every_lesson
def test_every_control_gives_the_notebooks_caption(visit, lesson, number, edition):
    page, ran = visit(edition + PATHS[number].stem), lesson(number)
    forms = page.locator("form.explorer").all()
    assert len(forms) == len(ran.explorers) > 0
    for form, explorer in zip(forms, ran.explorers):
        if isinstance(explorer, Lineup):
            play(bring(form), explorer.m)
            continue
        values, seen = {}, set()
        for (name, control), knob in zip(
            explorer.controls.items(), bring(form).locator(".control").all(), strict=True
        ):
            control = control.children[-1] if isinstance(control, widgets.Box) else control
            options = range(6) if isinstance(control, Counter) else control._options_values
            keys = (
                [("Enter", 1), ("Enter", 2)]
                if isinstance(control, Counter)
                else [
                    ("End", -1),
                    ("Home", 0),
                    ("ArrowDown" if isinstance(control, widgets.Dropdown) else "ArrowRight", 1),
                ]
            )
            for key, index in keys:
                knob.press(key)
                values[name] = options[index]
                see(form, explorer.update(**values))
                seen.add(form.locator("img").get_attribute("src"))
        assert len(seen) > 1


def play(form, m):
    """Two rounds of a lineup, by the keyboard."""
    wins = 0
    for played in 1, 2:
        expect(form.get_by_role("button", name="Reveal")).to_be_disabled()
        form.get_by_label("Plot 2", exact=True).press("Space")
        expect(form.locator("figcaption")).to_contain_text("You picked plot 2")
        hidden = form.locator("img").get_attribute("src")
        form.get_by_role("button", name="Reveal").press("Enter")
        words = form.locator("figcaption").inner_text()
        wins += words.startswith("Right: plot 2 ")
        assert (
            words.endswith(tally(wins, played, m))
            and form.locator("img").get_attribute("src") != hidden
        )
        form.page.keyboard.press("Enter")  # the focus has moved to Play again


@editions
@every_lesson
def test_the_judgement_marks_itself(visit, number, edition):
    quiz = bring(visit(edition + PATHS[number].stem).locator("form.quiz"))
    for letter, choice in zip("ABCD", quiz.get_by_role("radio").all(), strict=True):
        choice.press("Space")
        expect(quiz.locator(".verdict")).to_have_text(
            repr(check(f"{number}.4", letter)).replace("`", "")
        )


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (f["id"], f["nodes"][0]["html"][:200])
        for f in found
        if f["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(
    "name",
    ["index", "glossary", "activity", "jupyter", *(p.stem for p in PATHS.values())],
)
def test_a_page_fits_a_phone_and_is_accessible(visit, name):
    page = visit(name, 390, 664)
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    sideways = """[document.documentElement, ...document.querySelectorAll('article, article *')]
        .filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 2
            && (e == document.documentElement || getComputedStyle(e).overflowX != 'visible'))
        .map(e => e.outerHTML.slice(0, 150))"""
    assert page.evaluate(sideways) == []
    for form in page.locator("form.explorer").all():
        picture = bring(form).locator(".frame > img")  # the one that the script puts in
        expect(picture).to_have_js_property("naturalWidth", 720)
        box = picture.bounding_box()
        assert box["width"] > 240 and form.bounding_box()["height"] <= 664
    text = page.locator("article").inner_text()
    assert "not tried yet" not in text and "Run All" not in text and "$$" not in text
    assert serious_faults(page) == []


@every_lesson
def test_every_slide_fits_and_each_answer_follows_its_explorer(visit, number):
    page = visit(f"slides/{PATHS[number].stem}")
    slides = page.evaluate(
        """() => Reveal.getSlides().map((slide, k) => {
            Reveal.slide(k);
            const body = slide.querySelector('.body');
            const spills = body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
            return {spills, text: slide.innerText, live: !!slide.querySelector('.explorer')};
        })"""
    )
    assert [slide for slide in slides if slide["spills"]] == []
    order = "".join(
        "P" if "Predict." in s["text"] else "A" if "Answer." in s["text"] else "E" * s["live"]
        for s in slides
    )
    assert re.fullmatch("(E*PE+A)+E*", order)
    notes = " ".join(page.locator("aside.notes").all_text_contents())
    assert "min for this section" in notes and "Surely Surely" not in notes
    bring(page.locator("form.explorer").first)
    assert serious_faults(page) == []


def test_a_slide_is_turned_by_the_keyboard_even_from_a_control(visit):
    page = visit("slides/00_start_here")
    slider, at = bring(page.locator("form.explorer")).locator("input"), "Reveal.getIndices().h"
    start = page.evaluate(at)
    slider.press("ArrowRight")
    assert page.evaluate(at) == start
    slider.press("PageDown")
    assert page.evaluate(at) == start + 1


def test_a_late_or_failed_picture_says_so_and_no_old_one_stays(visit):
    page, held = visit("index"), []
    page.route("**/*.webp", lambda route: held.append(route))
    page.goto(page.url.replace("index", "00_start_here"), wait_until="domcontentloaded")
    form = bring(page.locator("form.explorer"))
    expect(form.locator(".trouble")).to_have_text("Loading…")
    for route in held[:]:
        route.continue_()
    expect(form.locator("img")).to_be_visible()
    form.locator("input").press("Home")
    expect(form.locator("figcaption")).to_contain_text("Resample 1 ")
    expect(form.locator("img")).to_be_hidden()
    wanted = form.locator("img").evaluate("image => image.src")
    next(route for route in held if route.request.url == wanted).abort()
    expect(form.locator(".trouble")).to_contain_text("could not be loaded")
    expect(form.locator("img")).to_be_hidden()


def test_play_steps_through_the_resamples(visit):
    form = bring(visit("01_brigadeiros").locator("form.explorer:has(.play)"))
    form.locator("input").press("Home")
    form.get_by_role("button", name="Play").click()
    expect(form.locator("figcaption")).to_contain_text(re.compile("Resample [3-9] "))


def test_a_term_leads_to_its_definition_and_on_to_the_section_that_teaches_it(visit):
    page = visit("index")
    page.get_by_role("textbox", name="Search").fill("standard error")
    page.keyboard.press("Enter")
    expect(page.locator("ul.search")).to_contain_text("Confidence intervals")
    expect(page.locator("ul.search")).not_to_contain_text("panel(")
    first = page.locator(".definitions p").first
    expect(first.locator("b")).to_have_text("Standard error")
    first.get_by_role("link").last.click()
    expect(page.locator("section:target")).to_contain_text("standard error")


def test_the_front_page_has_an_explorer_a_picture_for_each_lesson_and_a_way_for_teachers(visit):
    page = visit("index")
    form = page.locator("form.explorer")
    form.locator("input").press("Home")
    expect(form.locator("figcaption")).to_contain_text("Resample 1 ")
    pictures = page.locator(".card img").evaluate_all("all => all.map(image => image.src)")
    assert len(set(pictures)) == len(PATHS)
    assert page.locator(".cards").count() == 4
    for target in "teaching.html", "homework.html", f"slides/{PATHS['00'].stem}.html":
        expect(page.locator(f'article a[href="{target}"]').first).to_be_visible()


def test_on_a_phone_a_slider_takes_one_step_and_the_page_stays_put(visit):
    page = visit(PATHS["00"].stem, 390, 664)
    form = bring(page.locator("form.explorer"))
    page.mouse.wheel(0, -20)  # which is when a theme offers "Back to top"
    expect(page.locator(".back-to-top")).to_be_hidden()
    form.get_by_role("button", name="one step on").click()
    expect(form.locator("figcaption")).to_contain_text("Resample 750 ")
    for part in "input", ".frame > img", "figcaption":
        expect(form.locator(part)).to_be_in_viewport(ratio=1)


def test_after_a_click_on_an_answer_right_turns_the_slide(visit):
    page = visit(f"slides/{PATHS['00'].stem}")
    answer, at = (
        bring(page.locator("form.quiz")).locator("input").first,
        "Reveal.getIndices().h",
    )
    start = page.evaluate(at)
    answer.click()
    page.keyboard.press("ArrowRight")
    assert page.evaluate(at) == start + 1 and answer.evaluate("radio => radio.checked")


def test_the_notes_window_turns_the_slides_and_moves_the_projectors_explorer(visit):
    page = visit(f"slides/{PATHS['00'].stem}")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value
    current = notes.frame_locator("#current-slide iframe")
    expect(current.locator(".reveal.ready")).to_be_visible()
    expect(notes.locator("#connection-status")).to_be_hidden()
    notes.keyboard.press("ArrowRight")
    page.wait_for_function("Reveal.getIndices().h == 1")
    form = bring(page.locator("form.explorer"))
    current.locator(".present form.explorer input").press("Home")
    expect(form.locator("figcaption")).to_contain_text("Resample 1 ")


def test_slides_explorers_and_the_search_work_in_firefox(address, tmp_path):
    if not find_firefox():
        missing("no Firefox on PATH")
    step = """const form = document.querySelector('form.explorer');
        window.Reveal?.slide(Reveal.getIndices(form.closest('section')).h);
        form.scrollIntoView();
        form.querySelector('.step[value="1"]').click();
        await new Promise(go => setTimeout(go, 500));
        await form.querySelector('img').decode();
        return form.querySelector('figcaption').innerText;"""
    with firefox(tmp_path) as browser:
        for name in "index", PATHS["00"].stem, f"slides/{PATHS['00'].stem}":
            browser.go(f"{address}{name}.html")
            assert "Resample 750 " in browser.run(step)
        browser.go(f"{address}search.html?q=standard+error")
        found = browser.run(
            """while (!document.querySelector('.definitions b'))
                await new Promise(go => setTimeout(go, 50));
            return document.querySelector('.definitions b').innerText;"""
        )
        assert found == "Standard error"


@every_lesson
@pytest.mark.parametrize("width", [1280, 390])
def test_a_handout_has_every_figure_and_heading_with_no_scrolling(
    visit, tmp_path, number, width
):
    if not shutil.which("pdftotext"):
        missing("Poppler's pdftotext and pdfimages are not on PATH")
    page, pdf = visit(PATHS[number].stem, width), tmp_path / "handout.pdf"
    page.locator("form.quiz input").first.evaluate("radio => radio.click()")
    verdict = page.locator("form.quiz .verdict").inner_text()
    page.evaluate("print = () => { window.printed = true }; null")
    page.get_by_role("button", name="Print as a handout").click()
    page.wait_for_function("window.printed")
    page.pdf(path=pdf)
    images = subprocess.check_output(["pdfimages", "-list", pdf], text=True)
    figures = page.locator("figure.still, form.explorer").count()
    assert len(re.findall(r"(?m)^ *\d+ +\d+ image", images)) >= figures > 0
    text = letters(subprocess.check_output(["pdftotext", pdf, "-"], text=True))
    for heading in page.locator("article h2").all_text_contents():
        assert letters(heading) in text
    assert letters(verdict) not in text


def letters(text):
    return re.sub("[^a-z]", "", normalize("NFKD", text.lower()))


def test_the_activity_prints_on_one_page(visit):
    assert visit("activity").pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_the_site_is_small_enough_and_its_download_is_a_course(site):
    assert sum(file.stat().st_size for file in site.rglob("*")) < 250e6
    assert (site / ".nojekyll").exists()
    names = zipfile.ZipFile(site / "bootstrap-course.zip").namelist()
    for file in (
        "run.py",
        "constraints.txt",
        "helpers/stats/runs.py",
        "data/dax.csv",
        f"notebooks/{PATHS['00'].name}",
    ):
        assert f"bootstrap-course/{file}" in names
