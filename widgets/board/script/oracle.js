// The `oracle` widget: set any board, read the verdict with its working, and watch it be solved.
import { Board } from "engine";
import { announcer, button, part } from "./dom.js";
import { boardOf, shuffled } from "./engine.js";
import { listenForExchanges } from "./exchanging.js";
import { linkBoard } from "./link.js";
import { Player } from "./player.js";
import { Tray } from "./tray.js";
import { drawVerdict } from "./verdict.js";

const SIDES = [2, 3, 4, 5, 6];

/** @type {Mount} */
export function mountOracle(root, values) {
  const opening = boardOf(values.board);
  const say = announcer(root);
  const tray = new Tray(part(root, "tray"), { buttons: true });
  const putDown = listenForExchanges(
    tray,
    (a, b, said) => set(player.board.exchange(a, b), said),
    say,
  );
  const player = new Player(root, (slid) => {
    draw();
    const ending = player.board.isSolved ? " Solved!" : "";
    say(`${slid ? `${tray.describeSlide(slid)} ` : ""}${player.position}${ending}`);
  });

  /** @type {HTMLInputElement} */
  const field = part(root, "text");
  const hint = part(root, "hint");
  const advice = hint.textContent ?? "";
  field.addEventListener("input", () => read(field.value, ""));
  field.addEventListener(
    "change",
    () => field.ariaInvalid === "true" && say(hint.textContent ?? ""),
  );
  field.addEventListener("paste", (event) => {
    // A one-line field would drop the line ends that part the rows.
    const rows =
      event.clipboardData
        ?.getData("text")
        .trim()
        .split(/\s*[\r\n]\s*/) ?? [];
    if (rows.length < 2) return;
    event.preventDefault();
    field.value = rows.map((row) => row.replace(/\/$/, "")).join("/");
    read(field.value, "");
  });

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
  button(root, "shuffle", () => set(shuffled(player.board), "Shuffled."));
  button(root, "reset", () => set(opening, "Reset."));

  const link = linkBoard(root, (text) => read(text, "The link’s board cannot be used: "), tell);
  load(withinSizes(opening));
  link.follow();

  /**
   * @param {string} text
   * @param {string} source Put before an error, when the text is not the field's.
   */
  function read(text, source) {
    try {
      set(withinSizes(Board.parse(text)), "Board set.");
    } catch (error) {
      player.stop();
      const message = `${source}${/** @type {Error} */ (error).message}.`;
      field.ariaInvalid = String(source === "");
      hint.textContent = message[0].toUpperCase() + message.slice(1);
      hint.classList.add("pz-problem");
    }
  }

  /** @param {string} text */
  function tell(text) {
    hint.textContent = text;
    hint.classList.remove("pz-problem");
    say(text);
  }

  /**
   * @param {Board} board
   * @param {string} said
   */
  function set(board, said) {
    say(`${said} ${load(board)}`);
  }

  /** @param {Board} board */
  function load(board) {
    player.load(board, board.solution() ?? []);
    return draw();
  }

  /** Returns the verdict in words. */
  function draw() {
    const { board } = player;
    tray.draw(board);
    putDown();
    // What is being typed stays as it is typed.
    if (!typing()) field.value = board.text;
    field.ariaInvalid = "false";
    hint.textContent = advice;
    hint.classList.remove("pz-problem");
    [sides[0].value, sides[1].value] = [String(board.width), String(board.height)];
    link.point(board);
    return drawVerdict(root, tray, board, player.moves.length - player.at);
  }

  function typing() {
    try {
      return (
        document.activeElement === field && Board.parse(field.value).text === player.board.text
      );
    } catch {
      return false;
    }
  }
}

/** @param {Board} board */
function withinSizes(board) {
  if (SIDES.includes(board.width) && SIDES.includes(board.height)) return board;
  throw new Error(`this board is ${board.width}×${board.height}, and the oracle takes 2×2 to 6×6`);
}
