// Chooses among recorded pictures and captions, and shows them. It does no statistics.
"use strict";
const phone = matchMedia("screen and (max-width: 680px)");

// slides.js listens for this, and passes it to `follow` of the same form in the other window.
function announce(form, state) {
  form.dispatchEvent(new CustomEvent("moved", {bubbles: true, detail: state}));
}

// The picture of one explorer. It never leaves an old picture beside a new caption.
function screenOf(form, data) {
  const [frame, caption, trouble] = [".frame", "figcaption", ".trouble"].map(s => form.querySelector(s));
  const images = new Map();
  let wanted, queue = [], loading = 0;
  const layout = () => data.layouts[phone.matches && !form.closest(".reveal") ? "phone" : "wide"];

  function load(at) {
    const {folder, pictures, size} = layout(), address = `${data.root}${folder}${pictures[at]}.webp`;
    if (!images.has(address)) {
      const image = new Image(...size);
      loading++;
      image.onload = image.onerror = event => {
        if (event.type == "error") images.delete(address);  // so that it is tried again
        if (image == wanted) settle(event.type == "load" ? "" : "The picture could not be loaded. Move a control to try again.");
        if (event.type == "load") image.decode().catch(() => {});  // now, and not when it is wanted
        loading--;
        next();
      };
      image.src = address;
      images.set(address, image);
    }
    return images.get(address);
  }
  function next() {
    while (loading < 4 && queue.length) load(queue.shift());
  }
  function settle(words) {
    trouble.textContent = words;
    wanted.style.visibility = words ? "hidden" : "";
  }
  return (at, words, neighbours) => {
    wanted = load(at);
    wanted.alt = caption.textContent = words;
    if (frame.firstElementChild != wanted) frame.firstElementChild.replaceWith(wanted);
    settle(wanted.complete && wanted.naturalWidth ? "" : "Loading…");
    queue = neighbours;
    next();
  };
}

function explorer(form, data, show) {
  const inputs = [...form.querySelectorAll(".control")], sizes = data.controls.map(c => c.size);
  const place = setting => setting.reduce((at, value, k) => at * sizes[k] + value, 0);

  function update() {
    const setting = inputs.map(input => Number(input.value)), neighbours = [];
    inputs.forEach((input, k) => {
      if (input.type != "range") return;
      const label = data.controls[k].labels[setting[k]];
      input.parentElement.querySelector("b").textContent = label;
      input.setAttribute("aria-valuetext", label);
    });
    for (let step = 1; step < Math.max(...sizes); step++)  // each control's row, the nearest first
      setting.forEach((value, k) => {
        for (const other of [value + step, value - step])
          if (other >= 0 && other < sizes[k]) neighbours.push(place(setting.map((v, j) => j == k ? other : v)));
      });
    show(place(setting), data.captions[place(setting)], neighbours);
  }
  function change() {
    update();
    announce(form, inputs.map(input => input.value));
  }
  form.follow = values => {
    inputs.forEach((input, k) => input.value = values[k]);
    update();
  };
  form.oninput = change;
  for (const step of form.querySelectorAll(".step")) step.onclick = () => {
    const slider = step.parentElement.querySelector("input");
    slider.value = Number(slider.value) + Number(step.value);
    change();
  };
  inputs.forEach((input, k) => {
    if (input.tagName == "BUTTON") input.onclick = () => {
      input.value = (Number(input.value) + 1) % sizes[k];
      change();
    };
  });
  for (const play of form.querySelectorAll(".play")) {
    const slider = play.parentElement.querySelector("input");
    let timer = null;
    const step = () => {
      slider.value = slider.value == slider.max ? 0 : Number(slider.value) + 1;
      change();
      if (slider.value == slider.max) play.click();
    };
    play.onclick = () => {
      timer = timer ? clearInterval(timer) : setInterval(step, 450);
      play.textContent = timer ? "Pause" : "Play";
    };
  }
  return update;
}

function lineup(form, data, show) {
  const [reveal, again] = form.querySelectorAll("button"), count = data.rounds.length;
  let round = Math.floor(Math.random() * count), dealt = 1, played = 0, wins = 0, revealed = false, note = "";
  const pick = () => Number(form.elements.pick.value);

  function update() {
    const news = revealed ? data.rounds[round].verdicts[pick() - 1] : data.captions[pick()];
    reveal.disabled = revealed || !pick();
    form.elements.pick.forEach(radio => radio.disabled = revealed);
    const words = [news, data.tallies[played][wins], note].join(" ").trim();
    show(2 * round + revealed, words, [2 * round + 1, 2 * ((round + 1) % count)]);
  }
  function change() {
    update();
    announce(form, {round, played, wins, revealed, note, pick: pick()});
  }
  form.follow = state => {
    ({round, played, wins, revealed, note} = state);
    form.elements.pick.forEach(radio => radio.checked = radio.value == state.pick);
    update();
  };
  form.oninput = change;
  reveal.onclick = () => {
    [revealed, played, wins] = [true, played + 1, wins + (pick() == data.rounds[round].real)];
    change();
    again.focus();
  };
  again.onclick = () => {
    [round, revealed] = [(round + 1) % count, false];
    if (dealt++ % count == 0) [played, wins, note] = [0, 0, `You have now seen all ${count} recorded rounds.`];
    form.reset();
    change();
  };
  return update;
}

for (const form of document.querySelectorAll("form.explorer")) {
  const data = JSON.parse(form.querySelector("script").textContent);
  const update = {explorer, lineup}[data.kind](form, data, screenOf(form, data));
  form.onsubmit = () => false;
  new IntersectionObserver(seen => seen.at(-1).isIntersecting && update(), {rootMargin: "300px"}).observe(form);
  phone.addEventListener("change", update);
}
for (const form of document.querySelectorAll("form.quiz")) {
  form.follow = letter => {
    form.elements.choice.value = letter;
    form.querySelector(".verdict").innerHTML = form.querySelector(":checked").dataset.verdict;
  };
  form.oninput = ({target}) => {
    form.follow(target.value);
    announce(form, target.value);
  };
  form.onsubmit = () => false;
}
