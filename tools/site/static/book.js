// Handouts, the ticks of the quizzes, and the search.
"use strict";

// A browser prints only the pictures that it has. So they are fetched once the page has loaded.
function picturesForPaper() {
  const images = [...document.querySelectorAll(".on-paper img")];
  for (const image of images) if (!image.src) Object.assign(image, {fetchPriority: "low", src: image.dataset.src});
  return Promise.allSettled(images.map(image => image.decode()));
}
addEventListener("load", picturesForPaper);
for (const button of document.querySelectorAll("button.print"))
  button.onclick = () => picturesForPaper().then(() => print());

// Sphinx makes the names of the parts headings, and gives them no level.
for (const name of document.querySelectorAll('.caption[role="heading"]')) name.setAttribute("aria-level", 2);

for (const form of document.querySelectorAll("form.quiz")) {
  const {number} = form.dataset;
  if (progress.read(number).letter) form.follow(progress.read(number).letter);
  form.addEventListener("input", ({target}) =>
    progress.write(number, {letter: target.value, ...(target.dataset.state == "right" && {right: true})}));
}

// A search for a term starts with its definition, which leads on to the section that teaches it.
async function showDefinitions(results) {
  const asked = (new URLSearchParams(location.search).get("q") ?? "").trim().toLowerCase();
  const terms = await (await fetch("glossary.json")).json();
  const fitting = terms.filter(({term}) => asked && (term.toLowerCase() + "s").includes(asked));
  fitting.sort((a, b) => a.term.length - b.term.length);
  const box = Object.assign(document.createElement("div"), {className: "definitions"});
  box.innerHTML = fitting.slice(0, 4).map(({html}) => `<p>${html}</p>`).join("");
  results.before(box);
}
if (document.querySelector("#search-results")) {
  showDefinitions(document.querySelector("#search-results"));
  const plainText = Search.htmlToText;  // it makes the few lines under each result
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    page.querySelectorAll(".no-search, .editions, .highlight, .exercise, .on-paper").forEach(part => part.remove());
    return plainText(page.documentElement.outerHTML, anchor);
  };
}
