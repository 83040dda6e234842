// Draws a board. Tiles keep their elements from one board to the next, so CSS can slide them.
import { make } from "./dom.js";

/** @import { Board } from "engine" */

export class Tray {
  /** The elements by tile; the first stands for the gap. @type {HTMLElement[]} */
  pieces = [];
  /** The tiles, cell by cell, as last drawn. @type {number[]} */
  tiles = [];
  width = 0;

  /**
   * @param {HTMLElement} element
   * @param {{buttons?: boolean, label?: (tile: number) => string}} [options]
   */
  constructor(element, { buttons = false, label = String } = {}) {
    this.element = element;
    this.buttons = buttons;
    this.label = label;
  }

  /** @param {Board} board */
  draw(board) {
    const tiles = [...board.tiles];
    if (board.width !== this.width || tiles.length !== this.tiles.length) this.#build(board);
    this.tiles = tiles;
    tiles.forEach((tile, cell) => {
      const [x, y] = this.place(cell);
      const piece = this.pieces[tile];
      piece.style.setProperty("--x", String(x));
      piece.style.setProperty("--y", String(y));
      if (this.buttons) piece.ariaLabel = `${this.name(tile)}, row ${y + 1}, column ${x + 1}`;
    });
    this.element.ariaLabel = `Board, row by row: ${this.#rows().join("; ")}`;
  }

  /**
   * Sets some tiles apart, for the eye to follow.
   * @param {number[]} tiles
   */
  mark(tiles) {
    this.pieces.forEach((piece, tile) => piece.classList.toggle("pz-marked", tiles.includes(tile)));
  }

  /** @param {number} cell */
  place(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /**
   * The cell at a column and row, if that is on the board.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const cell = y * this.width + x;
    return x >= 0 && x < this.width && cell >= 0 && cell < this.tiles.length ? cell : undefined;
  }

  /**
   * The cell of the piece that an event happened on.
   * @param {Event} event
   */
  cellOf(event) {
    const target = /** @type {Node} */ (event.target);
    const cell = this.tiles.findIndex((tile) => this.pieces[tile].contains(target));
    return cell < 0 ? undefined : cell;
  }

  /** @param {number} tile */
  name(tile) {
    return tile === 0 ? "The gap" : `Tile ${this.label(tile)}`;
  }

  /**
   * Words the slide of `tile` that has just been drawn.
   * @param {number} tile
   */
  describeSlide(tile) {
    const step = this.tiles.indexOf(tile) - this.tiles.indexOf(0);
    const ways = Math.abs(step) === this.width ? ["up", "down"] : ["left", "right"];
    return `${this.name(tile)} slid ${ways[Number(step > 0)]}.`;
  }

  #rows() {
    const words = this.tiles.map((tile) => (tile === 0 ? "gap" : this.label(tile)));
    const rows = [];
    while (words.length > 0) rows.push(words.splice(0, this.width).join(" "));
    return rows;
  }

  /** @param {Board} board */
  #build(board) {
    this.width = board.width;
    this.element.style.setProperty("--w", String(board.width));
    this.element.style.setProperty("--h", String(board.height));
    const floor = make("span", "pz-floor");
    this.pieces = Array.from(board.tiles, (_, tile) => this.#piece(tile));
    // A chessboard, with the gap's home in the even colour.
    const squares = this.pieces.map((_, cell) => {
      const [x, y] = this.place(cell);
      return make("i", (board.width + board.height + x + y) % 2 === 0 ? "pz-even" : "pz-odd");
    });
    floor.append(...squares, ...this.pieces);
    this.element.replaceChildren(floor);
  }

  /** @param {number} tile */
  #piece(tile) {
    const piece = make(this.buttons ? "button" : "span", tile === 0 ? "pz-gap" : "pz-tile");
    if (this.buttons) Object.assign(piece, { type: "button", tabIndex: -1 });
    piece.append(make("span", "pz-face", tile === 0 ? "" : this.label(tile)));
    return piece;
  }
}

/**
 * The tiles that stand elsewhere in `after`, if they are few enough for the eye to follow.
 * @param {Board} before
 * @param {Board} after
 */
export function fewDisplaced(before, after) {
  const tiles = [...before.moved(after)];
  return tiles.length <= 3 ? tiles : [];
}
