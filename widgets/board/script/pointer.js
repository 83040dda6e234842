// Tells taps from drags on a tray, for mouse, pen and touch alike, and listens for arrow keys.

/** @import { Tray } from "./tray.js" */

/** How far a pointer may wander, in pixels, and still be a tap. */
const SLOP = 8;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Distances are in cells. A drag ends with `drop`, after every held piece has been let go.
 * @typedef {object} Gestures
 * @property {(cell: number) => void} tap
 * @property {(cell: number, dx: number, dy: number) => void} drag
 * @property {(cell: number, dx: number, dy: number, byFinger: boolean) => void} drop
 * @property {(dx: number, dy: number) => void} arrow
 */

/**
 * @param {Tray} tray
 * @param {Gestures} gestures
 * @param {HTMLElement} [keysWithin] The arrow keys work while the focus is anywhere in this.
 */
export function listen(tray, gestures, keysWithin = tray.element) {
  const { element } = tray;
  /** @type {{id: number, cell: number, x: number, y: number, size: number} | undefined} */
  let press;
  let dragged = false;

  // Without this role a screen reader keeps the arrow keys for itself.
  element.setAttribute("role", "application");
  keysWithin.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    // A slider or a field has its own use for the arrows.
    if (/** @type {Element} */ (event.target).matches("input, select, textarea")) return;
    event.preventDefault();
    gestures.arrow(step[0], step[1]);
  });

  element.addEventListener("pointerdown", (event) => {
    const cell = tray.cellOf(event);
    if (cell === undefined || event.button !== 0 || !event.isPrimary) return;
    const size = tray.pieces[0].offsetWidth;
    press = { id: event.pointerId, cell, x: event.clientX, y: event.clientY, size };
    dragged = false;
  });

  // These listen on the window, as a quick swipe may leave the tray before it is first reported.
  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    dragged ||= Math.hypot(dx, dy) > SLOP;
    if (dragged) gestures.drag(press.cell, dx / press.size, dy / press.size);
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  element.addEventListener("click", (event) => {
    const cell = tray.cellOf(event);
    // A click made by a key or a screen reader has no press before it, and a detail of zero.
    if (cell !== undefined && (!dragged || event.detail === 0)) gestures.tap(cell);
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.id !== event.pointerId) return;
    const { cell, x, y, size } = press;
    press = undefined;
    for (const piece of tray.pieces) piece.classList.remove("pz-held");
    if (dragged && event.type === "pointerup") {
      const [dx, dy] = [(event.clientX - x) / size, (event.clientY - y) / size];
      gestures.drop(cell, dx, dy, event.pointerType === "touch");
    }
  }
}

/**
 * Makes a piece follow the pointer.
 * @param {HTMLElement} piece
 * @param {number} dx
 * @param {number} dy
 */
export function hold(piece, dx, dy) {
  piece.classList.add("pz-held");
  piece.style.setProperty("--dx", String(dx));
  piece.style.setProperty("--dy", String(dy));
}
