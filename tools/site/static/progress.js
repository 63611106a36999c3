// What the learner has typed and got right. It is kept in this browser, and goes nowhere else.
"use strict";
const progress = {
  key: number => `bootstrap-course:${number}`,
  read(number) {
    try {
      return JSON.parse(localStorage.getItem(this.key(number))) ?? {};
    } catch {
      return {};
    }
  },
  // Says whether it could be kept, which it cannot where a browser blocks storage.
  write(number, news) {
    try {
      localStorage.setItem(this.key(number), JSON.stringify({...this.read(number), ...news}));
      return true;
    } catch {
      return false;
    }
  },
};

function showProgress() {
  let right = 0, all = 0;
  for (const label of document.querySelectorAll("[data-exercises]")) {
    const numbers = label.dataset.exercises.split(" ");
    const done = numbers.filter(number => progress.read(number).right).length;
    label.textContent = done ? `${done == numbers.length ? "✔ " : ""}${done} of ${numbers.length} exercises` : "";
    right += done;
    all += numbers.length;
  }
  for (const total of document.querySelectorAll(".so-far")) {
    total.hidden = !right;
    Object.assign(total.querySelector("progress"), {max: all, value: right});
    total.querySelector("span").textContent = `You have done ${right} of the ${all} exercises.`;
  }
}
addEventListener("pageshow", showProgress);
showProgress();
