// The Run button. Python lives in a worker, which starts at the first press and can be stopped.
"use strict";
{
  const WORKER = new URL("worker.js", document.currentScript.src);
  const forms = [...document.querySelectorAll("form.exercise")];
  const steps = JSON.parse(document.querySelector("#steps")?.textContent ?? "[]");
  let python = null;  // the worker, and what it has run
  let running = null;  // the form whose answer it is working on

  function startPython() {
    const started = {worker: new Worker(WORKER), ran: new Map(), waiting: null};
    started.worker.onmessage = ({data}) => {
      if (data.started) say(running, "Starting Python…", 0.5 * data.started);
      else if (data.failed) started.waiting.reject(data.failed);
      else started.waiting.resolve(data.result);
    };
    started.worker.onerror = event => started.waiting.reject(event.message ?? "it could not be loaded");
    return started;
  }

  function ask(code, isTheLearners) {
    return new Promise((resolve, reject) => {
      python.waiting = {resolve, reject};
      python.worker.postMessage({code, isTheLearners});
    });
  }

  function say(form, words, share) {
    const bar = form.querySelector("progress");
    form.querySelector(".news").textContent = words;
    bar.hidden = share === undefined;
    if (share === null) bar.removeAttribute("value");
    else bar.value = share ?? 0;
  }

  function show(form, {printed = "", error = "", verdict = ""}) {
    const output = form.querySelector("pre");
    output.textContent = [printed, error].filter(Boolean).join("\n");
    output.hidden = !output.textContent;
    form.querySelector(".verdict").innerHTML = verdict;  // `check` has made its words safe
  }

  // The lesson's open cells above this exercise, and the earlier answers as they last finished.
  async function catchUp(form) {
    const above = steps.slice(0, steps.findIndex(step => step.exercise == form.dataset.number));
    for (const [place, step] of above.entries()) {
      const code = step.exercise ? progress.read(step.exercise).ran : step.code;
      if (!code || python.ran.get(step) == code) continue;
      if (python.ran.size) say(form, "Running the lesson above…", 0.5 + 0.5 * place / above.length);
      const {error} = await ask(code, false);
      if (error && !step.exercise) throw error;
      python.ran.set(step, code);
    }
  }

  async function run(form) {
    if (running) return say(form, running == form ? "Still running…" : "Another answer is running. Wait, or stop it.", null);
    const {number} = form.dataset;
    const code = form.elements.code.value;
    running = form;
    form.elements.stop.hidden = false;
    show(form, {});
    say(form, python ? "Running…" : "Starting Python…", python ? null : 0.02);
    try {
      python ??= startPython();
      await catchUp(form);
      say(form, "Running your answer…", null);
      const result = await ask(code, true);
      python.ran.set(steps.find(step => step.exercise == number), code);
      const right = result.state == "right";
      progress.write(number, {ran: code, ...(right && {right, verdict: result.verdict, accepted: code})});
      show(form, result);
      say(form, "");
    } catch (reason) {
      python?.worker.terminate();
      python = null;
      say(form, reason == "stop" ? "Stopped. Your answer is still here." : `Python has failed: ${reason}. Press Run to try again.`);
    }
    if (document.activeElement == form.elements.stop) form.elements.run.focus();
    form.elements.stop.hidden = true;
    running = null;
    forms.filter(other => other != form).forEach(other => say(other, ""));
  }

  // A phone's keyboard curls quotes, and may put in other dashes and spaces.
  function straighten(box) {
    const plain = box.value.replace(/[“”„]/g, '"').replace(/[‘’‚]/g, "'").replace(/[−–]/g, "-").replace(/\u00a0/g, " ");
    if (plain == box.value) return;
    const {selectionStart, selectionEnd} = box;
    box.value = plain;
    box.setSelectionRange(selectionStart, selectionEnd);
  }

  // Tab is left to move between controls, so Enter keeps the indent, and adds to it after a colon.
  function newLine(box) {
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, "\n" + indent);
  }

  function fit(box) {
    box.rows = 1;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 4}px`;
  }

  for (const form of forms) {
    const {number} = form.dataset;
    const box = form.elements.code;
    const kept = progress.read(number);
    box.value = kept.code ?? box.defaultValue;
    if (kept.right && kept.accepted == box.value) show(form, {verdict: kept.verdict});
    fit(box);
    box.oninput = () => {
      straighten(box);
      fit(box);
      if (!progress.write(number, {code: box.value})) say(form, "This browser will not keep your answer.");
    };
    box.onkeydown = key => {
      if (key.key != "Enter" || key.isComposing) return;
      key.preventDefault();
      if (key.shiftKey || key.ctrlKey || key.metaKey) run(form);
      else newLine(box);
    };
    form.onsubmit = event => {
      event.preventDefault();
      run(form);
    };
    form.elements.stop.onclick = () => python.waiting.reject("stop");
    addEventListener("resize", () => fit(box));
  }
}
