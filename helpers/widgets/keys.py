"""Keep clicks and keys inside an explorer.

JupyterLab takes a key for a command wherever it is pressed: M turns the cell into text, X cuts
it, and 0 0 restarts the kernel. Only a script in the page can prevent that.
"""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

SCRIPT = """
if (!window.explorerKeys) {
  window.explorerKeys = true;
  const listen = (name, act) => window.addEventListener(name, event => {
    if (event.target.closest?.('.explorer')) act(event.target, event);
  }, true);
  const isNumber = part => part.matches('.widget-readout');
  const handleOf = part => part.closest('.widget-slider')?.querySelector('.noUi-handle');

  // Move the slider to the stop that is nearest to what has been typed beside it.
  const setSlider = number => {
    const slider = number.closest('.widget-slider');
    const listed = [...slider.classList].find(name => name.startsWith('stops='));
    if (!listed) return;
    const stops = listed.slice('stops='.length).split(',').map(decodeURIComponent);
    const track = slider.querySelector('.noUi-target').noUiSlider;
    const typed = number.textContent.trim();
    const plain = typed.replace(/^([1-9]\\d*),(?=\\d{3}$)/, '$1').replace(',', '.');
    const gaps = stops.map(stop => Math.abs(parseFloat(stop) - parseFloat(plain)));
    let place = stops.includes(typed) ? stops.indexOf(typed) : gaps.indexOf(Math.min(...gaps));
    if (place < 0) place = Math.round(track.get());
    track.set(place);
    number.textContent = stops[place];
  };

  listen('keydown', (part, key) => {
    const runsTheCell = key.shiftKey && key.key == 'Enter';
    const isCommand = key.ctrlKey || key.metaKey || key.key == 'Escape' || runsTheCell;
    part.toggleAttribute('data-lm-suppress-shortcuts', !isCommand);
    if (isNumber(part) && key.key == 'Enter') {
      key.preventDefault();
      handleOf(part).focus();
    }
  });
  listen('focusout', part => isNumber(part) && setSlider(part));
  listen('pointerdown', part => {
    const explorer = part.closest('.explorer');
    explorer.tabIndex = -1;  // so a click on its picture or its text gives it the focus
    if (!isNumber(part)) handleOf(part)?.focus({preventScroll: true});
  });
  listen('click', part => {
    const explorer = part.closest('.explorer');
    if (isNumber(part)) window.getSelection().selectAllChildren(part);
    else if (handleOf(part)) handleOf(part).focus({preventScroll: true});
    else if (!explorer.contains(document.activeElement)) explorer.focus({preventScroll: true});
  });
}
"""
GUARD = f'<style onload="{escape(SCRIPT)}">.explorer {{ outline: none; }}</style>'


def stops_class(names: Iterable[str]) -> str:
    """A CSS class that tells the script a slider's stops."""
    return "stops=" + ",".join(quote(name, safe="") for name in names)
