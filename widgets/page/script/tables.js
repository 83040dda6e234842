// A table that is too wide scrolls under its first column, and never shows a part of a figure.
import { all, make } from "./dom.js";
import { say } from "./site.js";

/** The pixels across a printed page. */
const PAPER = 630;
/** A first column that takes more of the width than this scrolls with the others. */
const WIDEST_PINNED = 0.45;

/** Call again whenever its size may have changed. @param {HTMLElement} table */
export function fitTable(table) {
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
  const hidden = { left: -1, right: -1 };
  for (const cell of cells.filter((it) => !pinned || it.previousElementSibling)) {
    const box = cell.getBoundingClientRect();
    const { paddingLeft, paddingRight } = getComputedStyle(cell);
    const [from, to] = [box.left + parseFloat(paddingLeft), box.right - parseFloat(paddingRight)];
    // A column that could never be seen whole must not be hidden for good.
    const fits = to - from < right - left - 24;
    if (from < left - 1) hidden.left = Math.max(hidden.left, fits ? to - left : 0, 0);
    if (to > right + 1) hidden.right = Math.max(hidden.right, fits ? right - from : 0, 0);
  }
  const [leftEdge, rightEdge] = all(":scope > button", scroller);
  const outer = scroller.getBoundingClientRect();
  leftEdge.hidden = hidden.left < 0;
  rightEdge.hidden = hidden.right < 0;
  leftEdge.style.cssText = `left:${left - outer.left}px;width:${hidden.left}px`;
  rightEdge.style.cssText = `right:${outer.right - right}px;width:${hidden.right}px`;
}
