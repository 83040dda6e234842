// Makes claims open, by pointer and by keyboard.
import { CLAIM, all, make, up } from "./dom.js";
import { closer, hide, isLastStop, panel, show } from "./panel.js";
import { say } from "./site.js";
import { labels } from "./template.js";

const CONTROL = "a[href], button, summary, label, input, select, textarea";
/** A pointer that moves farther than this while down is selecting text. */
const DRAG = 5;

/** @type {Map<EventTarget | null, HTMLElement>} Each button, and what holds its claims. */
const holders = new Map();
/** @type {Map<EventTarget | null, HTMLElement>} The reverse. */
const buttons = new Map();
/** The button of the open panel, and the chart's mark if that was pressed. @type {{button: HTMLElement, mark?: Element | null} | undefined} */
let opened;
let pressed = { x: 0, y: 0, mouse: false };

export function openClaims() {
  document.body.append(panel);
  all(CLAIM).forEach(prepare);
  all("table").forEach(rove);
  document.addEventListener("pointerdown", ({ clientX, clientY, pointerType }) => {
    pressed = { x: clientX, y: clientY, mouse: pointerType === "mouse" };
  });
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
}

/** One button serves a claim and those inside it. @param {HTMLElement} claim */
function prepare(claim) {
  // Widgets take their own clicks, and navigation only repeats titles.
  if (up(claim, ".widget-still, nav, .masthead, .correction-facts")) return;
  const control = up(claim, CONTROL);
  if (!control) claim.classList.add("claim");
  const holder = control ?? up(claim, "svg, math, [role=img]") ?? claim;
  if (buttons.has(holder) || up(holder.parentNode, ".claim")) return;
  let button = holder;
  if (holder.matches("span, data") && !holder.querySelector(`${CONTROL}, math`)) {
    button.setAttribute("role", "button");
    if (claim.dataset.condition) button.ariaLabel = button.title = say("condition");
  } else {
    button = make(control ? "button.claim-button.beside" : "button.claim-button");
    const label = `${labels.open ?? say("open")}: ${claim.textContent?.slice(0, 80)}`;
    button.setAttribute("aria-label", label);
    if (holder.matches("td, th, li, dt, dd")) holder.append(button);
    else outside(holder).after(button);
  }
  Object.assign(button, { tabIndex: 0, ariaHasPopup: "dialog", ariaExpanded: "false" });
  holders.set(button, holder);
  buttons.set(holder, button);
}

/** The nearest element that a button may follow. @param {HTMLElement} node */
const outside = (node) =>
  (node.matches("tr, thead, tbody, summary") && up(node, "table, details")) || node;

/** A table is one tab stop, and arrow keys move within it. @param {HTMLElement} table */
function rove(table) {
  const stops = all("[aria-haspopup]", table).filter((stop) => holders.has(stop));
  stops.slice(1).forEach((stop) => (stop.tabIndex = -1));
  table.addEventListener("keydown", (event) => {
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (at < 0) return;
    const column = (/** @type {HTMLElement} */ stop) => stop.closest("td")?.cellIndex;
    const inLine = (/** @type {HTMLElement} */ stop) => column(stop) === column(stops[at]);
    const next = {
      ArrowLeft: stops[at - 1],
      ArrowRight: stops[at + 1],
      ArrowUp: stops.slice(0, at).findLast(inLine),
      ArrowDown: stops.slice(at + 1).find(inLine),
      Home: stops[0],
      End: stops.at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    stops.forEach((stop) => (stop.tabIndex = stop === next ? 0 : -1));
    next.focus();
  });
}

/** The claims that place a chart's bar or point, its own value first. @param {HTMLElement} mark */
function claimsOf(mark) {
  const cells = all("td", up(mark, "figure") ?? mark);
  const { cell, xCells = "", yCells = "" } = mark.dataset;
  const places = new Set(`${cell} ${yCells} ${xCells}`.split(" ").filter(Boolean).slice(0, 5));
  return [...places].flatMap((at) => (cells[+at] ? all(CLAIM, cells[+at]) : []));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, detail, clientX, clientY } = event;
  if (target === closer) return close(true);
  if (event.composedPath().includes(panel)) return;
  const mark = up(target, "figure [data-cell]");
  const marked = mark ? claimsOf(mark) : [];
  const chosen = marked[0] ?? (up(target, CONTROL) ? null : up(target, ".claim"));
  let button = holders.has(target) ? /** @type {HTMLElement} */ (target) : undefined;
  for (let at = /** @type {HTMLElement | null} */ (chosen); at && !button; at = at.parentElement)
    button = buttons.get(at);
  const byMouse = detail > 0 && pressed.mouse;
  if (!button || (byMouse && Math.hypot(clientX - pressed.x, clientY - pressed.y) > DRAG))
    return close();
  const again = opened?.button === button && opened.mark === mark;
  // The second click of a double click does not undo the first.
  if (again && byMouse && detail > 1) return;
  if (again) close(!mark);
  else open(button, chosen ? [chosen, ...marked] : [], mark);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, shiftKey } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (key === "Escape") close(true);
  if (holders.has(target) && (key === "Enter" || key === " ")) {
    event.preventDefault();
    if (opened?.button === target) close(true);
    else open(target, [], null);
  }
  // Tabbing out of the panel carries on from the claim.
  if (key === "Tab" && opened && isLastStop(target, shiftKey)) {
    close(true);
    if (shiftKey) event.preventDefault();
  }
}

/** @param {HTMLElement} button @param {HTMLElement[]} first @param {Element | null} mark */
function open(button, first, mark) {
  close();
  const holder = holders.get(button) ?? button;
  const members = new Set([...first, holder, ...all(CLAIM, holder)]);
  const claims = [...members].filter((claim) => claim.matches(CLAIM));
  opened = { button, mark };
  highlight(true);
  show(claims, mark ?? (claims[0].getClientRects().length ? claims[0] : button));
}

/** @param {boolean} [refocus] */
function close(refocus) {
  if (!opened) return;
  highlight(false);
  // A mark's own button is folded away in the chart's table.
  const fold = opened.mark && up(opened.button, "details:not([open])");
  if (refocus) (fold ? all("summary", fold)[0] : opened.button).focus({ preventScroll: !!fold });
  hide();
  opened = undefined;
}

/** @param {boolean} on */
function highlight(on) {
  if (!opened) return;
  opened.button.ariaExpanded = String(on);
  (opened.mark ?? holders.get(opened.button))?.classList.toggle("open", on);
}
