// Input for a tray whose tiles are lifted out and exchanged: pick two, or drag one onto another.
import { hold, listen } from "./pointer.js";

/** @import { Tray } from "./tray.js" */

/**
 * Returns a function to call after each drawing, which puts down the tile that was picked.
 * @param {Tray} tray
 * @param {(first: number, second: number, announcement: string) => void} exchange Gets two tiles.
 * @param {(text: string) => void} say
 */
export function listenForExchanges(tray, exchange, say) {
  /** @type {number | undefined} */
  let picked;
  let cursor = 0;
  tray.element.classList.add("pz-loose");
  tray.element.setAttribute("aria-roledescription", "board: choose two tiles to exchange them");

  listen(tray, {
    tap(cell) {
      if (picked !== undefined && picked !== cell) return swap(picked, cell);
      cursor = cell;
      pick(picked === cell ? undefined : cell);
      const outcome = picked === undefined ? "put down." : "picked up. Choose another.";
      say(`${tray.name(tray.tiles[cell])} ${outcome}`);
    },
    drag: (cell, dx, dy) => hold(pieceAt(cell), dx, dy),
    drop(cell, dx, dy, byFinger) {
      // A finger that goes up or down from a tile that has not been picked means to scroll.
      if (byFinger && picked !== cell && Math.abs(dx) < 0.5) return;
      const [x, y] = tray.place(cell);
      const target = tray.cellAt(Math.round(x + dx), Math.round(y + dy));
      if (target !== undefined && target !== cell) swap(cell, target);
    },
    arrow(dx, dy) {
      const [x, y] = tray.place(cursor);
      cursor = tray.cellAt(x + dx, y + dy) ?? cursor;
      pick(picked);
      pieceAt(cursor).focus();
    },
  });
  tray.element.addEventListener("keydown", (event) => event.key === "Escape" && pick(undefined));

  /** @param {number} cell */
  function pieceAt(cell) {
    return tray.pieces[tray.tiles[cell]];
  }

  /** @param {number | undefined} cell */
  function pick(cell) {
    picked = cell;
    if (cursor >= tray.tiles.length) cursor = 0;
    tray.tiles.forEach((_, at) => {
      pieceAt(at).ariaPressed = String(at === picked);
      pieceAt(at).tabIndex = at === cursor ? 0 : -1;
    });
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  function swap(first, second) {
    const [one, other] = [tray.tiles[first], tray.tiles[second]];
    cursor = second;
    exchange(one, other, `${tray.name(one)} and ${tray.name(other).toLowerCase()} exchanged.`);
    pieceAt(cursor).focus({ preventScroll: true });
  }

  return () => pick(undefined);
}
