// The `oracle` widget: set any board, read the verdict with its working, and watch it be solved.
// The field and the link keep to the board that was set, while the tray plays its solution.
import { Board } from "engine";
import { watchAnswer } from "./answer.js";
import { announcer, button, part } from "./dom.js";
import { boardOf, tossed } from "./engine.js";
import { listenForExchanges } from "./exchanging.js";
import { Field } from "./field.js";
import { linkBoard } from "./link.js";
import { Player } from "./player.js";
import { Tray } from "./tray.js";
import { SIDES, readBoard, withinSizes } from "./typed.js";
import { drawVerdict, withholdVerdict } from "./verdict.js";

/** @type {Mount} */
export function mountOracle(root, values) {
  const opening = withinSizes(boardOf(values.board));
  const say = announcer(root);
  const tray = new Tray(part(root, "tray"), { buttons: true });
  const putDown = listenForExchanges(
    tray,
    (a, b, announcement) => set(player.board.exchange(a, b), announcement),
    say,
  );
  const player = new Player(root, (slid) => {
    draw();
    const ending = player.board.isSolved ? " Solved!" : "";
    say(`${slid ? `${tray.describeSlide(slid)} ` : ""}${player.position}${ending}`);
  });
  const answerShown = watchAnswer(root, () => player.stop());
  const field = new Field(root, (text) => read(text, ""), say);
  const link = linkBoard(root, openLink, tell);

  const sides = ["width", "height"].map(
    (name) => /** @type {HTMLSelectElement} */ (part(root, name)),
  );
  for (const side of sides) {
    side.replaceChildren(...SIDES.map((length) => new Option(String(length))));
    side.addEventListener("change", () => {
      const [width, height] = sides.map((each) => Number(each.value));
      set(Board.solved(width, height), `A board ${width} wide and ${height} high.`);
    });
  }
  button(root, "shuffle", () => {
    set(tossed(player.board), "Shuffled.");
    field.advise("The tiles went back in at random, so the verdict is the toss of a coin.");
  });
  button(root, "reset", () => set(opening, "Reset."));

  field.write(opening.text);
  load(opening);
  link.follow();

  /** @param {string} text */
  function openLink(text) {
    const board = read(text, "The link’s board cannot be used: ");
    field.write(board?.text ?? text);
  }

  /**
   * Sets the board that `text` describes, and leaves the field as it is.
   * @param {string} text
   * @param {string} source Put before an error.
   */
  function read(text, source) {
    try {
      const board = readBoard(text, player.board);
      say(`Board set. ${load(board)}`);
      return board;
    } catch (error) {
      player.load(player.board, []);
      withholdVerdict(root);
      link.point(undefined);
      field.complain(`${source}${/** @type {Error} */ (error).message}`);
    }
  }

  /** @param {string} text */
  function tell(text) {
    field.advise(text);
    say(text);
  }

  /**
   * @param {Board} board
   * @param {string} announcement
   */
  function set(board, announcement) {
    field.write(board.text);
    say(`${announcement} ${load(board)}`);
  }

  /**
   * Returns the verdict in words, unless it is folded away.
   * @param {Board} board
   */
  function load(board) {
    player.load(board, board.solution() ?? []);
    field.advise();
    [sides[0].value, sides[1].value] = [String(board.width), String(board.height)];
    link.point(board);
    const verdict = draw();
    return answerShown() ? verdict : "";
  }

  function draw() {
    tray.draw(player.board);
    putDown();
    return drawVerdict(root, tray, player.board, player.moves.length - player.at);
  }
}
