// The `replay` widget: a list of moves, played on a board. With phases it is the three-cycle.
import { Board } from "engine";
import { all, announcer, make, part } from "./dom.js";
import { boardOf } from "./engine.js";
import { describeFactors, drawCoins } from "./meter.js";
import { Player } from "./player.js";
import { Tray, fewDisplaced } from "./tray.js";

/** @type {Mount} */
export function mountReplay(root, { replay }) {
  const start = boardOf(replay?.start);
  const say = announcer(root);
  const tray = new Tray(part(root, "tray"));
  const chips = all(root, ".pz-move");
  const phases = all(root, ".pz-phase");
  const block = make("span", "pz-block");
  /** @type {[number, number] | undefined} The moves that the circling lies between. */
  const circling = replay.phases && [replay.phases[0], replay.phases[0] + replay.phases[1]];

  const player = new Player(root, (slid) => {
    draw();
    const factors = circling ? "" : ` ${describeFactors(player.board)}`;
    say(`${slid ? `${tray.describeSlide(slid)} ` : ""}${player.position}${factors}`);
  });
  player.load(start, replay.moves);
  // A shortcut for the pointer; the slider does the same for the keyboard.
  chips.forEach((chip, at) => chip.addEventListener("click", () => player.seek(at + 1)));
  draw();

  const end = player.boards[player.moves.length];
  const cycled = fewDisplaced(start, end);
  const followed =
    cycled.length > 0 ? cycled : fewDisplaced(start, Board.solved(start.width, start.height));
  const ending = new Tray(part(root, "end"));
  ending.draw(end);
  for (const each of [tray, ending]) each.mark(followed);
  if (circling) outline(player.boards.slice(circling[0], circling[1] + 1));

  function draw() {
    tray.draw(player.board);
    if (!circling) drawCoins(root, player.board);
    chips.forEach((chip, at) => {
      chip.classList.toggle("pz-done", at < player.at);
      chip.classList.toggle("pz-latest", at === player.at - 1);
    });
    for (const phase of phases)
      phase.classList.toggle("pz-now", phase.contains(chips[player.at - 1] ?? null));
  }

  /**
   * Draws a frame round the block of four cells that the gap circles on these boards.
   * @param {Board[]} boards
   */
  function outline(boards) {
    const cells = boards.map((board) => board.tiles.indexOf(0));
    const [x, y] = tray.place(Math.min(...cells));
    block.style.cssText = `--x:${x};--y:${y}`;
    tray.element.firstElementChild?.append(block);
  }
}
