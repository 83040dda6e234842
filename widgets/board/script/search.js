// The `search` widget: finds every reachable board with no use of parity, then compares with J.
import { Census, countArrangements } from "engine";
import {
  all,
  announcer,
  button,
  counted,
  enable,
  grouped,
  make,
  part,
  pause,
  prefersStillness,
  signed,
  write,
} from "./dom.js";
import { boardOf } from "./engine.js";
import { listenForExchanges } from "./exchanging.js";
import { Tray } from "./tray.js";

/** The most cells for which a step of the search is too short to hold up the page. */
const MOST_CELLS = 10;
/** Milliseconds between distances. The search is far quicker than the eye. */
const BEAT = 55;

/** @type {Mount} */
export function mountSearch(root, values) {
  let board = boardOf(values.board);
  const { width, height } = board;
  if (width !== values.census.width || height !== values.census.height) {
    throw new Error("its board and its census differ in size");
  }
  if (width * height > MOST_CELLS)
    throw new Error(`it searches boards of up to ${MOST_CELLS} cells`);
  /** The search, once it has finished. @type {Census | undefined} */
  let finished;

  const say = announcer(root);
  const tray = new Tray(part(root, "tray"), { buttons: true });
  const putDown = listenForExchanges(tray, exchange, say);
  const run = button(root, "run", search);
  const bars = all(root, ".pz-bar");
  bars.forEach((bar) => bar.append(make("i", "pz-fill")));
  const tallest = Math.max(...values.census.by_distance);
  drawChart([]);
  write(root, { reached: 0, "reached-note": "The outlines are the counts from the build." });
  lookUp();

  async function search() {
    finished = undefined;
    enable(run, false);
    lookUp();
    say("Searching.");
    const census = new Census(width, height);
    let computing = 0;
    for (let more = true; more;) {
      drawChart([...census.byDistance]);
      const note = `Searching: ${counted(census.diameter, "move")} from solved.`;
      write(root, { reached: grouped(census.reachable), "reached-note": note });
      await pause(prefersStillness() ? 0 : BEAT);
      const start = performance.now();
      more = census.advance();
      computing += performance.now() - start;
    }
    finished = census;
    const arrangements = grouped(countArrangements(width * height));
    const note = `Nothing new after ${counted(census.diameter, "move")}. Computed in ${Math.ceil(computing)} ms.`;
    write(root, { arrangements, "reached-note": note, run: "Search again" });
    enable(run, true);
    say(
      `The search reached ${grouped(census.reachable)} of ${arrangements} arrangements. ${lookUp()}`,
    );
  }

  /**
   * @param {number} first
   * @param {number} second
   * @param {string} announcement
   */
  function exchange(first, second, announcement) {
    board = board.exchange(first, second);
    say(`${announcement} ${lookUp()}`);
  }

  /** Draws the reader's board and what each method makes of it, and returns that in words. */
  function lookUp() {
    tray.draw(board);
    putDown();
    const byJ = `${signed(board.j)}, so ${board.j > 0 ? "reachable" : "out of reach"}`;
    const found = finished?.contains(board);
    const distance = found ? distanceOfBoard() : undefined;
    const agrees = found === undefined ? undefined : found === board.j > 0;
    let [bySearch, outcome] = ["no answer yet", "Nothing to compare yet"];
    if (found !== undefined) {
      bySearch =
        distance === undefined ? "never reached it" : `reached it in ${counted(distance, "move")}`;
      outcome = agrees ? "The search agrees with J" : "The search contradicts J";
    }
    write(root, { "by-j": byJ, "by-search": bySearch, outcome });
    part(root, "outcome").dataset.holds = String(agrees ?? "");
    bars.forEach((bar, at) => bar.classList.toggle("pz-yours", at === distance));
    return `J is ${byJ}. Search: ${bySearch}. ${outcome}.`;
  }

  /** A census keeps no distances, so a second one is stopped when it meets the board. */
  function distanceOfBoard() {
    const census = new Census(width, height);
    while (!census.contains(board) && census.advance());
    const { diameter } = census;
    census.free();
    return diameter;
  }

  /** @param {number[]} counts */
  function drawChart(counts) {
    bars.forEach((bar, distance) => {
      const count = counts[distance] ?? 0;
      bar.style.setProperty("--found", String(count / tallest));
      bar.classList.toggle("pz-reached", count > 0);
      bar.title = count > 0 ? `${counted(count, "board")} at ${counted(distance, "move")}` : "";
    });
  }
}
