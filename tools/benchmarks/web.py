"""The web edition in Chromium: from a key press to the next frame, and a first visit on 4G."""

import time
from argparse import Namespace
from collections import defaultdict
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from ..browser import chromium, served
from ..build import NOTEBOOKS, chosen
from .table import header, row

SITE = NOTEBOOKS.parent / "site"
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
# Resolves in the frame that shows the picture, once it has been decoded.
STOPWATCH = """form => {
  window.lap = new Promise(done => addEventListener('keydown', async key => {
    const state = () => form.querySelector('figcaption, .verdict').textContent + form.querySelector('img')?.src;
    const old = state();
    const frame = () => new Promise(requestAnimationFrame);
    const shown = () => state() != old && !form.querySelector('.trouble')?.textContent;
    for (let k = 0; k < 300 && (await frame(), !shown()); k++);
    setTimeout(() => done(performance.now() - key.timeStamp));
  }, {once: true, capture: true}));
}"""

# The same, from a step that a player takes by itself.
NEXT_STEP = """form => new Promise(done => new MutationObserver(async (_, self) => {
  const start = performance.now();
  self.disconnect();
  do await new Promise(requestAnimationFrame); while (form.querySelector('.trouble').textContent);
  setTimeout(() => done(performance.now() - start));
}).observe(form.querySelector('figcaption'), {childList: true}))"""
CONTROLS = ".control, .play, .picks label:first-child input, .reveal-it, .again"
KEYS = {"range": ["ArrowLeft", "ArrowRight"], "select-one": ["Home", "End"]}
KINDS = {"range": "Sliders", "select-one": "Menus"}


def time_control(page: Page, form: Locator, control: Locator) -> tuple[str, float]:
    """The kind of a control, and the time of its first press."""
    control.focus()
    page.wait_for_timeout(400)  # a hand takes longer to reach it
    if control.get_attribute("class") == "play":
        control.click()
        lap = form.evaluate(NEXT_STEP)
        if control.inner_text() == "Pause":
            control.click()
        return "Play buttons", float(lap)
    kind = control.evaluate("control => control.type")
    at_the_start = kind in KEYS and control.input_value() == "0"
    form.evaluate(STOPWATCH)
    page.keyboard.press(KEYS.get(kind, ["Space"])[at_the_start])
    return KINDS.get(kind, "Buttons, picks and quizzes"), float(page.evaluate("lap"))


def first_visit(browser: Browser, address: str) -> float:
    """Seconds from asking for a page, with nothing cached, to its first slider's next picture."""
    page = browser.new_page(viewport={"width": 390, "height": 844})
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_4G)
    started = time.perf_counter()
    page.goto(address, wait_until="domcontentloaded")
    form = page.locator("form.explorer:has([type=range])").first
    slider = form.locator("[type=range]").first
    form.evaluate(STOPWATCH)
    slider.press("ArrowRight" if slider.input_value() == "0" else "ArrowLeft")
    page.evaluate("lap")
    seconds = time.perf_counter() - started
    page.close()
    return seconds


def report(options: Namespace) -> None:
    if not SITE.exists():
        raise SystemExit("Write the site first: python run.py site")
    laps, visits = defaultdict(list), []
    with served(SITE) as top, chromium() as browser:
        for path in chosen(options.only):
            visits.append(first_visit(browser, f"{top}{path.stem}.html"))
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{top}{path.stem}.html")
            for form in page.locator("form.explorer, form.quiz").all():
                quiz = form.get_attribute("class") == "quiz"
                controls = (
                    [form.locator("input").first] if quiz else form.locator(CONTROLS).all()
                )
                for control in controls:
                    kind, lap = time_control(page, form, control)
                    laps[kind].append(lap)
            page.close()
    header("On the web", "Controls", "Median, ms", "Slowest, ms")
    for kind, times in laps.items():
        row(kind, len(times), median(times), max(times))
    print(
        f"\nA first slider on slow 4G: {median(visits):.1f} s in the median lesson, {max(visits):.1f} s at most."
    )
