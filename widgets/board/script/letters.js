// The `letters` widget: a lettered board, and each way its equal letters could spell the goal.
import { Board } from "engine";
import { watchAnswer } from "./answer.js";
import { all, announcer, button, counted, enable, optionalPart, part, write } from "./dom.js";
import { boardOf } from "./engine.js";
import { Player } from "./player.js";
import { listenForSlides } from "./sliding.js";
import { Tray } from "./tray.js";

/** @import { BoardValue } from "./engine.js" */

/**
 * @typedef {object} Letters
 * @property {number} width
 * @property {number} height
 * @property {string[]} start
 * @property {{target: BoardValue}[]} ways
 */

/** @type {(root: HTMLElement, values: {letters: Letters}) => void} */
export function mountLetters(root, { letters }) {
  const labels = ["", ...letters.start.filter(Boolean)];
  let numbered = 0;
  const tiles = Uint16Array.from(letters.start, (letter) => (letter ? ++numbered : 0));
  const start = new Board(letters.width, letters.height, tiles);
  const targets = letters.ways.map((way) => boardOf(way.target));
  const possible = targets.map((target) => start.movesTo(target) !== undefined);
  let chosen = Math.max(possible.indexOf(true), 0);

  const say = announcer(root);
  const tray = new Tray(part(root, "tray"), { buttons: true, label: (tile) => labels[tile] });
  const showFreeTiles = listenForSlides(tray, slide, say);
  const player = new Player(root, (slid) => {
    const outcome = draw();
    say(`${slid ? `${tray.describeSlide(slid)} ` : ""}${player.position} ${outcome}`);
  });
  const cards = all(root, ".pz-way");
  cards.forEach((card, way) => {
    write(card, { possible: possible[way] ? "possible" : "impossible" });
    part(card, "possible").dataset.holds = String(possible[way]);
    card.addEventListener("click", () => {
      chosen = way;
      say(aim(player.board));
    });
  });
  const answerShown = watchAnswer(root, () => aim(player.board));
  const reset = optionalPart(root, "reset") && button(root, "reset", () => say(`Reset. ${aim(start)}`));
  aim(start);
  tray.pieces.forEach((piece, tile) =>
    piece.classList.toggle("pz-twin", labels.indexOf(labels[tile]) < tile),
  );

  /** @param {number[]} slid */
  function slide(slid) {
    let outcome = "";
    const slides = slid.map((tile) => {
      const board = player.board.slide(tile);
      const reached = targets.findIndex((target) => target.text === board.text);
      if (reached >= 0) chosen = reached;
      outcome = aim(board);
      return tray.describeSlide(tile);
    });
    say(`${slides.join(" ")} ${outcome}`);
  }

  /**
   * Finds the moves from `board` to the chosen way.
   * @param {Board} board
   */
  function aim(board) {
    player.load(board, board.movesTo(targets[chosen]) ?? []);
    return draw();
  }

  /** Returns how matters stand, in words. */
  function draw() {
    tray.draw(player.board);
    tray.mark(answerShown() ? [...start.moved(targets[chosen])] : []);
    showFreeTiles();
    cards.forEach((card, way) => (card.ariaPressed = String(way === chosen)));
    if (reset) enable(reset, player.board.text !== start.text);
    const spelt = player.board.text === targets[chosen].text;
    const outcome = status(spelt);
    write(root, { outcome });
    root.classList.toggle("pz-won", spelt);
    return outcome;
  }

  /** @param {boolean} spelt */
  function status(spelt) {
    if (spelt) return `Solved! It reads ${spell(player.board)}.`;
    const [now, goal] = [player.board, targets[chosen]].map((it) => Array.from(it.tiles, (tile) => labels[tile]));
    const wrong = now.filter((letter, cell) => letter && letter !== goal[cell]).length;
    const state = `Not solved: ${counted(wrong, "letter")} out of place.`;
    if (!answerShown()) return state;
    if (!possible[chosen]) return `${state} No slides lead to the way that you chose, so pick a possible one.`;
    return `${state} Play solves it in ${counted(player.moves.length - player.at, "slide")}.`;
  }

  /** @param {Board} board */
  function spell(board) {
    const breaks = (/** @type {number} */ cell) => (cell % board.width ? "" : " ");
    return Array.from(board.tiles, (tile, cell) => breaks(cell) + labels[tile]).join("").trim();
  }
}
