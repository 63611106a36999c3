// Starts Python, and passes it the text of each cell. It does no statistics and no judging.
"use strict";
const HOME = new URL("../python/", location).href;
const NEEDED_FIRST = ["page_runner", "numpy", "pandas", "dateutil", "pytz", "six", "tqdm"];
const plainFetch = self.fetch.bind(self);
self.fetched = new Map();  // sitecustomize.py takes its packages from here, if they have come
let runner = null;

async function download(file) {
  const response = await plainFetch(HOME + file, {cache: file == "archives.json" ? "no-cache" : "default"});
  if (!response.ok) throw new Error(`${file} could not be downloaded`);
  return response;
}

// The largest file comes packed, since a plain web server would not pack it.
self.fetch = async (address, options) => {
  if (!String(address).endsWith("pyodide.asm.wasm")) return plainFetch(address, options);
  const packed = await download("pyodide.asm.wasm.bin").catch(error => postMessage({failed: String(error)}));
  const wasm = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(wasm, {headers: {"Content-Type": "application/wasm"}});
};

async function keep(file) {
  self.fetched.set(file, await (await download(file)).arrayBuffer());
}

async function fetchPackages(advance) {
  await keep("archives.json");
  const archives = JSON.parse(new TextDecoder().decode(self.fetched.get("archives.json")));
  await Promise.all(NEEDED_FIRST.map(name => keep(archives[name]).then(advance)));
}

async function start() {
  let done = 0;
  const advance = () => postMessage({started: ++done / (NEEDED_FIRST.length + 1)});
  importScripts(HOME + "pyodide.js");
  const starting = loadPyodide({indexURL: HOME, env: {TQDM_DISABLE: "1"}}).finally(advance);
  const [pyodide] = await Promise.all([starting, fetchPackages(advance)]);
  return pyodide.pyimport("page_runner");
}

onmessage = async ({data}) => {
  try {
    runner ??= await start();
    postMessage({result: JSON.parse(runner.run(data.code, data.isTheLearners))});
  } catch (error) {
    postMessage({failed: String(error)});
  }
};
