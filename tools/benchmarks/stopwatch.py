"""A stopwatch inside JupyterLab's page, from an input to the frame that shows its result."""

from collections.abc import Callable, Sequence
from typing import Any

from playwright.sync_api import Page

# It stops at the first new picture: the old one, reloaded or sharpened, does not count.
# The form may end its work with a message in place of a picture.
STOPWATCH = """() => {
  let start = null, cell, old, working;
  window.begin = (target, now = performance.now()) => {
    [start, cell, working, window.lap] = [now, target.closest('.jp-Cell'), false, null];
    old = [...cell.querySelectorAll('img')];
    old = {images: old, addresses: old.map(image => image.src)};
  };
  for (const type of ['keydown', 'click', 'change'])
    addEventListener(type, e => begin(e.target, e.timeStamp), true);
  const stop = () => {
    const from = start;
    start = null;
    if (from !== null) requestAnimationFrame(() => setTimeout(() => window.lap = performance.now() - from));
  };
  document.addEventListener('load', ({target}) => {
    if (start === null || target.tagName != 'IMG') return;
    const sharpened = old.images.includes(target) && target.naturalWidth > 1500;
    if (!sharpened && !old.addresses.includes(target.src)) stop();
  }, true);
  new MutationObserver(() => {
    if (start === null || !cell.querySelector('.workbench')) return;
    if (cell.textContent.includes('Working…')) working = true;
    else if (working && !cell.querySelector('.headline')) stop();
  }).observe(document.body, {childList: true, subtree: true});
}"""
WAIT = """async () => {
  for (let i = 0; i < 200 && window.lap === null; i++) await new Promise(r => setTimeout(r, 25));
  return window.lap;
}"""
Laps = list[float]


def timed(page: Page, actions: Sequence[Callable[[], Any]]) -> Laps:
    """Milliseconds for each action that changed the picture, or ended in a message."""
    laps = []
    for action in actions:
        action()
        laps.append(page.evaluate(WAIT))
        page.wait_for_timeout(60)
    page.wait_for_timeout(700)  # let the picture sharpen before the next control
    return [float(lap) for lap in laps if lap is not None]
