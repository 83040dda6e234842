// Shows the sign, the gap's colour and J, each as a coin that turns over and a trace of its past.
import { counted, part, prefersStillness, signed, write } from "./dom.js";

/** @import { Board } from "engine" */

/** A trace's step from one move to the next, its swing, and how many moves it keeps. */
const [STEP, SWING, KEPT] = [14, 9, 30];
const FACTORS = /** @type {const} */ (["sign", "colour", "j"]);

/**
 * @param {HTMLElement} root
 * @param {Board[]} history Every board so far; the last is the one shown.
 */
export function drawMeter(root, history) {
  const board = history[history.length - 1];
  drawCoins(root, board);
  for (const factor of FACTORS) drawTrace(part(root, `${factor}-trace`), history, factor);
  write(root, {
    "sign-note": `an ${board.sign > 0 ? "even" : "odd"} arrangement`,
    "colour-note": `${counted(board.gapDistance, "step")} from home`,
  });
}

/**
 * @param {HTMLElement} root
 * @param {Board} board
 */
export function drawCoins(root, board) {
  for (const factor of FACTORS) turnCoin(part(root, factor), board[factor]);
}

/** @param {Board} board */
export function describeFactors(board) {
  return `Sign ${signed(board.sign)}, gap’s colour ${signed(board.colour)}, J ${signed(board.j)}.`;
}

/**
 * @param {HTMLElement} coin
 * @param {number} unit
 */
function turnCoin(coin, unit) {
  if (coin.textContent === signed(unit)) return;
  coin.textContent = signed(unit);
  coin.classList.toggle("pz-even", unit > 0);
  coin.classList.toggle("pz-odd", unit < 0);
  if (prefersStillness()) return;
  const transform = ["perspective(8em) rotateX(100deg)", "perspective(8em) rotateX(0)"];
  coin.animate({ transform }, { duration: 260, easing: "ease-out" });
}

/**
 * Each move has a fixed place along the trace, and the whole of it glides to keep the last in view.
 * @param {SVGElement} trace
 * @param {Board[]} history
 * @param {typeof FACTORS[number]} factor
 */
function drawTrace(trace, history, factor) {
  const first = Math.max(history.length - KEPT, 0);
  const points = history
    .slice(first)
    .map((board, at) => [(first + at) * STEP, -board[factor] * SWING]);
  const dots = points.map(([cx, cy]) =>
    shape("circle", { cx, cy, r: 3.5, class: cy < 0 ? "pz-even" : "pz-odd" }),
  );
  trace.replaceChildren(shape("polyline", { points: points.join(" ") }), ...dots);
  trace.style.transform = `translateX(${(1 - history.length) * STEP}px)`;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
