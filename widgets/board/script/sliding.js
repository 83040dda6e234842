// Input for a tray whose tiles slide: click, tap, drag, swipe and arrow keys.
import { hold, listen } from "./pointer.js";

/** @import { Tray } from "./tray.js" */

/** The share of a cell that a drag must cover to count as a move. */
const COMMIT = 0.15;

/**
 * Returns a function to call after each drawing, which shows the tiles that can move, and which way.
 * @param {Tray} tray
 * @param {(tiles: number[]) => void} slide Gets the tiles to slide, in order.
 * @param {(text: string) => void} say
 */
export function listenForSlides(tray, slide, say) {
  tray.element.tabIndex = 0;
  tray.element.setAttribute("aria-roledescription", "sliding puzzle, played with the arrow keys");

  // Safari gives a clicked button no focus, but passes it to what holds the button.
  const whole = /** @type {HTMLElement} */ (tray.element.closest(".pz") ?? tray.element);
  if (whole !== tray.element) whole.tabIndex = -1;

  /** @type {import("./pointer.js").Gestures} */
  const gestures = {
    tap(cell) {
      const { tiles } = lineToGap(tray, cell);
      if (tiles.length > 0) slide(tiles);
      else say(`${tray.name(tray.tiles[cell])} cannot move.`);
    },
    drag(cell, dx, dy) {
      const { tiles, x, y } = lineToGap(tray, cell);
      const along = Math.min(Math.max(dx * x + dy * y, 0), 1);
      for (const tile of tiles) hold(tray.pieces[tile], along * x, along * y);
    },
    drop(cell, dx, dy, byFinger) {
      const { tiles, x, y } = lineToGap(tray, cell);
      if (dx * x + dy * y > COMMIT) slide(tiles);
      else if (Math.hypot(dx, dy) < 2 * COMMIT) return;
      else if (Math.abs(dx) > Math.abs(dy)) arrow(Math.sign(dx), 0);
      // A finger that goes up or down from any other tile means to scroll.
      else if (!byFinger) arrow(0, Math.sign(dy));
    },
    arrow,
  };
  listen(tray, gestures, whole);

  /**
   * Slides whichever tile can go that way.
   * @param {number} dx
   * @param {number} dy
   */
  function arrow(dx, dy) {
    const [x, y] = tray.place(tray.tiles.indexOf(0));
    const cell = tray.cellAt(x - dx, y - dy);
    if (cell === undefined) say("No tile can slide that way.");
    else slide([tray.tiles[cell]]);
  }

  return () =>
    tray.tiles.forEach((tile, cell) => {
      const { tiles, y } = lineToGap(tray, cell);
      const { classList } = tray.pieces[tile];
      classList.toggle("pz-free", tiles.length > 0);
      classList.toggle("pz-rises", y < 0);
      classList.toggle("pz-falls", y > 0);
    });
}

/**
 * The tiles that a push on `cell` would move, nearest the gap first, and the way they would go.
 * @param {Tray} tray
 * @param {number} cell
 */
function lineToGap(tray, cell) {
  const gap = tray.tiles.indexOf(0);
  const [[gapX, gapY], [cellX, cellY]] = [tray.place(gap), tray.place(cell)];
  const [x, y] = [Math.sign(gapX - cellX), Math.sign(gapY - cellY)];
  if (x !== 0 && y !== 0) return { tiles: [], x: 0, y: 0 };
  const tiles = [];
  for (let at = cell; at !== gap; at += x + y * tray.width) tiles.unshift(tray.tiles[at]);
  return { tiles, x, y };
}
