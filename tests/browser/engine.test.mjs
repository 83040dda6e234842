// The WebAssembly module against native results, which tests/suite/browser.rs supplies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { onPage } from "./widgets.mjs";

const native = JSON.parse(readFileSync(process.env.PROOFPRESS_NATIVE, "utf8"));

onPage("seeded boards, their parities and their solutions are the same", {}, async (page) => {
  assert(native.boards.length >= 100);
  const wasm = await page.evaluate(async (cases) => {
    const { Board } = await proofpress.puzzle();
    return cases.map(({ width, height, seed, spoilt }) => {
      const dealt = Board.random(width, height, BigInt(seed));
      const board = spoilt ? dealt.exchange(1, 2) : dealt;
      const { text, sign, j, isSolvable } = board;
      const moves = board.solution();
      const solution = moves ? [...moves] : null;
      return {
        width,
        height,
        seed,
        spoilt,
        text,
        sign,
        j,
        isSolvable,
        inversions: board.inversions().count,
        solution,
      };
    });
  }, native.boards);
  assert.deepEqual(wasm, native.boards);
});

onPage("the census is the same at every distance", {}, async (page) => {
  const wasm = await page.evaluate(async () => {
    const census = new (await proofpress.puzzle()).Census(3, 3);
    while (census.advance());
    return [...census.byDistance];
  });
  assert.deepEqual(wasm, native.byDistance);
});
