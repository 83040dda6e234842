// The `board` widget: slide the tiles, and watch two things flip while their product holds still.
import { Board } from "engine";
import { announcer, button, counted, enable, optionalPart, part, write } from "./dom.js";
import { boardOf, shuffled } from "./engine.js";
import { describeFactors, drawMeter } from "./meter.js";
import { listenForSlides } from "./sliding.js";
import { Tray, fewDisplaced } from "./tray.js";

const DEALT = "A new board: this one is solvable, and its J is +1. Reset brings back the first.";

/** @type {Mount} */
export function mountBoard(root, values) {
  const opening = boardOf(values.board);
  const solved = Board.solved(opening.width, opening.height);
  let history = [opening];
  const current = () => history[history.length - 1];

  const say = announcer(root);
  const hint = optionalPart(root, "hint");
  const advice = hint?.textContent ?? "";
  const tray = new Tray(part(root, "tray"), { buttons: true });
  const showFreeTiles = listenForSlides(tray, slide, say);
  const undo = button(root, "undo", () => {
    history.pop();
    const tile = current().tiles[tray.tiles.indexOf(0)];
    draw();
    say(`Undone. ${tray.describeSlide(tile)} ${describeFactors(current())}`);
  });
  const reset = button(root, "reset", () => restart(opening, "Reset."));
  button(root, "shuffle", () => restart(shuffled(opening), "Shuffled to a solvable board."));
  draw();

  /** @param {number[]} tiles */
  function slide(tiles) {
    const slides = tiles.map((tile) => {
      history.push(current().slide(tile));
      draw();
      return tray.describeSlide(tile);
    });
    say(`${slides.join(" ")} ${describeFactors(current())}${current().isSolved ? " Solved!" : ""}`);
  }

  /**
   * @param {Board} board
   * @param {string} announcement
   */
  function restart(board, announcement) {
    history = [board];
    draw();
    say(`${announcement} ${describeFactors(board)}`);
  }

  function draw() {
    const moves = history.length - 1;
    const won = moves > 0 && current().isSolved;
    tray.draw(current());
    tray.mark(fewDisplaced(history[0], solved));
    showFreeTiles();
    drawMeter(root, history);
    const tally = moves === 0 ? "No moves" : counted(moves, "move");
    const dealt = history[0] !== opening;
    hint?.replaceChildren(dealt ? DEALT : advice);
    hint?.classList.toggle("pz-news", dealt);
    write(root, { tally: won ? `Solved in ${tally}` : tally });
    root.classList.toggle("pz-won", won);
    enable(undo, moves > 0);
    enable(reset, current() !== opening);
  }
}
