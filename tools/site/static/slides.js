// Turns the slides, fits each to the screen, and keeps the notes' window and the projector alike.
"use strict";
const LARGEST = 46, SMALLEST = 18;  // pixels of text, on a slide of 1280 x 720
const SHARE_FOR_A_PICTURE = 0.62;  // of its slide's body, at the least

// The text is as large as fits. A picture takes all the room that the text leaves.
function fit(slide) {
  const body = slide.querySelector(".body");
  const picture = body.querySelector(".frame, figure.still img");
  const overflows = () => body.scrollHeight > body.clientHeight + 1
    || [body, ...body.querySelectorAll("pre, .result")].some(part => part.scrollWidth > part.clientWidth + 1)
    || (picture && picture.offsetHeight < SHARE_FOR_A_PICTURE * body.clientHeight);
  for (let size = picture ? 30 : LARGEST; size >= SMALLEST; size--) {
    body.style.fontSize = `${size}px`;
    if (!overflows()) break;
  }
}

// A slider or a menu keeps the arrow keys, and a button or a choice the space bar.
function isForAControl(key) {
  const control = key.target?.closest?.("form :is(input, select, button)");  // forwarded keys have no target
  if (!control || key.key.startsWith("Page")) return false;
  if (control.matches("select, [type=range]")) return /^(Arrow|Home|End| |Enter)/.test(key.key);
  return [" ", "Enter"].includes(key.key) || (control.type == "radio" && ["ArrowUp", "ArrowDown"].includes(key.key));
}

Reveal.initialize({
  width: 1280, height: 720, margin: 0, center: false, hash: true, transition: "none", controls: false, display: "flex",
  slideNumber: "c/t", scrollActivationWidth: null, plugins: [RevealNotes],
  keyboardCondition: key => !isForAControl(key),
}).then(() => fit(Reveal.getCurrentSlide()));
Reveal.on("slidechanged", ({currentSlide}) => fit(currentSlide));

// reveal.js ignores every key while an input has the focus, so any other key takes the focus away.
addEventListener("keydown", key => {
  if (!key.target.closest?.("form") || isForAControl(key) || ["Tab", "Shift"].includes(key.key)) return;
  key.target.blur();
  if (key.key == "Escape") key.stopPropagation();
}, true);
// After a mouse or a finger, the arrow keys go on turning the slides.
for (const type of ["click", "change"]) addEventListener(type, event => {
  const byPointer = type == "click" ? event.detail > 0 && !event.target.matches("select, option") : event.target.dataset.pointed;
  if (byPointer && event.target.closest("form")) setTimeout(() => document.activeElement.blur());
  if (type == "change") delete event.target.dataset.pointed;
});
addEventListener("pointerdown", ({target}) => target.matches("select") && (target.dataset.pointed = "yes"));

const otherWindows = new BroadcastChannel(location.pathname);
addEventListener("moved", ({target, detail}) =>
  otherWindows.postMessage({place: [...document.forms].indexOf(target), state: detail}));
otherWindows.onmessage = ({data}) => document.forms[data.place].follow(data.state);
