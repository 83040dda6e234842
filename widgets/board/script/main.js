// Registers the built-in widgets. Each starts from a copy of its still picture, so the markup is
// written once, in the template, and nothing moves when the figure comes alive.
import * as engine from "engine";
import { mountBoard } from "./board.js";
import { mountChecks } from "./checks.js";
import { all } from "./dom.js";
import { startEngine } from "./engine.js";
import { mountLetters } from "./letters.js";
import { mountOracle } from "./oracle.js";
import { mountReplay } from "./replay.js";
import { mountSearch } from "./search.js";

/** @type {Record<string, Mount>} */
const WIDGETS = {
  board: mountBoard,
  checks: mountChecks,
  letters: mountLetters,
  oracle: mountOracle,
  replay: mountReplay,
  search: mountSearch,
};

for (const [name, mount] of Object.entries(WIDGETS)) {
  proofpress.widget(name, async (element, values) => {
    await startEngine();
    await mount(element.appendChild(copyOfStill(element)), values);
  });
}

// For the reader's console, the tests and the benchmark.
Object.assign(proofpress, { puzzle: () => startEngine().then(() => engine) });

/** @param {HTMLElement} element */
function copyOfStill(element) {
  const still = element.parentElement?.querySelector(".widget-still .pz");
  if (!still) throw new Error("its template has no element of class “pz”");
  const copy = /** @type {HTMLElement} */ (still.cloneNode(true));
  for (const control of all(copy, "[disabled]")) control.removeAttribute("disabled");
  return copy;
}
