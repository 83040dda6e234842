// How the check panel recomputes each figure. No recipe reads a value that the build produced,
// save the challenge's moves, which it takes from the page's text in order to play them.
import { Board, Census, countArrangements, factorial, thetaIslands } from "engine";
import { numbersIn, printingsOf } from "./printed.js";

/** @import { Figure } from "./printed.js" */

const MOVES = "p.replays.challenge.moves";

/**
 * A fresh set of recipes, by the name that the page prints each figure from.
 * @returns {Record<string, () => Figure>}
 */
export function recipes() {
  const census = once(() => finished(new Census(3, 3)));
  const home = once(() => census().homeCounts());
  const islands = once(thetaIslands);
  const loyd = () => Board.solved(4, 4).exchange(14, 15);
  const arrangements = () => factorial(16) ?? 0n;

  const challenge = once(() => {
    const moves = numbersIn(printingsOf(MOVES)[0]?.text ?? "");
    if (moves.length === 0) throw new Error("the page prints no moves");
    const stray = moves.find((tile) => tile > 15);
    if (stray) throw new Error(`there is no tile ${stray}`);
    return { moves, end: loyd().replay(Uint16Array.from(moves)) };
  });

  return {
    "p.census.3x3.arrangements": () => countArrangements(9),
    "p.census.3x3.reachable": () => census().reachable,
    "p.census.3x3.other_island": () =>
      finished(Census.startingAt(Board.solved(3, 3).exchange(7, 8))).reachable,
    "max(p.census.3x3.by_distance)": () => Math.max(...census().byDistance),
    "len(p.census.3x3.farthest)": () => census().byDistance[census().diameter],
    "p.census.3x3.diameter": () => census().diameter,
    "p.census.3x3.gap_home": () => home().reached,
    "p.census.3x3.three_cycles": () => home().threeCycles,
    "p.sizes.4x4.arrangements": arrangements,
    "p.sizes.4x4.reachable": () => arrangements() / 2n,
    "p.boards.loyd.j": () => loyd().j,
    "p.graphs.theta.arrangements": () => islands().reduce((sum, size) => sum + size),
    "p.graphs.theta.islands": () => islands().length,
    "p.graphs.theta.island_size": () => {
      if (new Set(islands()).size > 1) throw new Error("the islands differ in size");
      return islands()[0];
    },
    [MOVES]: () => {
      const { moves, end } = challenge();
      if (end.tiles.some((tile, cell) => tile !== cell))
        throw new Error(`the moves end at ${end.text}`);
      return moves;
    },
    "p.replays.challenge.length": () => challenge().moves.length,
    "p.replays.challenge.end.text": () => challenge().end.text,
  };
}

/** @param {Census} search */
function finished(search) {
  while (search.advance());
  return search;
}

/**
 * @template T
 * @param {() => T} compute
 */
function once(compute) {
  /** @type {T | undefined} */
  let last;
  return () => (last ??= compute());
}
