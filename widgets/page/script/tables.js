// A table that is too wide scrolls under its first column, and never shows a part of a figure.
import { all, make } from "./dom.js";
import { say } from "./site.js";

/** The pixels across a printed page. */
const PAPER = 630;
/** The pixels across the sign at an edge. */
const SIGN = 7;
/** A first column that takes more of the width than this scrolls with the others. */
const WIDEST_PINNED = 0.45;

/** Call again whenever its size may have changed. @param {HTMLElement} table */
export function fitTable(table) {
  if (matchMedia("print").matches) return;
  const overflows = table.scrollWidth > table.clientWidth + 1;
  table.style.setProperty("--print-zoom", String(overflows ? Math.min(1, PAPER / table.scrollWidth) : 1));
  table.classList.add("fitted");
  if (overflows && !table.parentElement?.matches(".scroller")) wrap(table);
  if (table.parentElement?.matches(".scroller")) cover(table);
}

/** @param {HTMLElement} table */
function wrap(table) {
  const edge = (/** @type {string} */ side, /** @type {number} */ way) => {
    const button = make(`button.scroller-${side}`);
    // The table itself scrolls by keyboard.
    Object.assign(button, { tabIndex: -1, ariaLabel: say("table.more") });
    button.onclick = () => table.scrollBy({ left: way * Math.max(button.offsetWidth, table.clientWidth / 3) });
    return button;
  };
  const scroller = make("div.scroller");
  table.replaceWith(scroller);
  scroller.append(table, edge("left", -1), edge("right", 1));
  table.tabIndex = 0;
  table.addEventListener("scroll", () => cover(table));
}

/** Covers the column that each edge cuts, with a sign that there is more. @param {HTMLElement} table */
function cover(table) {
  const scroller = /** @type {HTMLElement} */ (table.parentElement);
  const cells = all(":scope > * > tr:first-child > *", table);
  const [frame, first] = [table, cells[0]].map((it) => it.getBoundingClientRect());
  const pinned = first.width < frame.width * WIDEST_PINNED;
  scroller.classList.toggle("pinned", pinned);
  const rightToLeft = getComputedStyle(table).direction === "rtl";
  const left = frame.left + (pinned && !rightToLeft ? first.width : 0);
  const right = frame.right - (pinned && rightToLeft ? first.width : 0);
  const spans = cells
    .filter((cell) => !pinned || cell.previousElementSibling)
    .map((cell) => {
      const box = cell.getBoundingClientRect();
      const { paddingLeft, paddingRight } = getComputedStyle(cell);
      return [box.left + parseFloat(paddingLeft), box.right - parseFloat(paddingRight)];
    });
  const hidden = {
    left: spans.some(([from]) => from < left - 1) ? 0 : -1,
    right: spans.some(([, to]) => to > right + 1) ? 0 : -1,
  };
  // A column that could never be seen whole must not be hidden for good.
  for (const [from, to] of spans.filter((span) => span[1] - span[0] < right - left - 4 * SIGN)) {
    if (hidden.left >= 0 && from < left + SIGN) hidden.left = Math.max(hidden.left, to - left);
    if (hidden.right >= 0 && to > right - SIGN) hidden.right = Math.max(hidden.right, right - from);
  }
  const [leftEdge, rightEdge] = all(":scope > button", scroller);
  const outer = scroller.getBoundingClientRect();
  leftEdge.hidden = hidden.left < 0;
  rightEdge.hidden = hidden.right < 0;
  leftEdge.style.cssText = `left:${left - outer.left}px;width:${hidden.left}px`;
  rightEdge.style.cssText = `right:${outer.right - right}px;width:${hidden.right}px`;
}
