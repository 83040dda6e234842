// The playable board at the head of the article.
import assert from "node:assert/strict";
import { swipe } from "./helper.mjs";
import { LOYD, centre, drag, onPage, widget } from "./widgets.mjs";

const factors = async (board) => Promise.all(["sign", "colour", "j"].map(board.text));
const ONE_MOVE = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 0 14";

onPage("opens with 14 and 15 exchanged, and a click moves a tile", {}, async (page) => {
  const board = widget(page, "board");
  assert.equal(await board.board(), LOYD);
  assert.deepEqual(await factors(board), ["−1", "+1", "−1"]);

  await board.tile(14).click();
  assert.equal(await board.board(), ONE_MOVE);
  assert.deepEqual(await factors(board), ["+1", "−1", "−1"]);
  assert.equal(await board.said(), "Tile 14 slid right. Sign +1, gap’s colour −1, J −1.");

  await board.tile(1).click();
  assert.equal(await board.board(), ONE_MOVE);
  assert.equal(await board.said(), "Tile 1 cannot move.");
});

onPage("arrow keys flip the sign and the colour, and J holds still", {}, async (page) => {
  const board = widget(page, "board");
  await board.part("tray").press("ArrowUp");
  assert.equal(await board.said(), "No tile can slide that way.");
  for (const [move, key] of ["Down", "Right", "Down", "Left", "Up"].entries()) {
    await page.keyboard.press(`Arrow${key}`);
    assert.deepEqual(await factors(board), move % 2 ? ["−1", "+1", "−1"] : ["+1", "−1", "−1"]);
    assert.match(await board.said(), new RegExp(`slid ${key.toLowerCase()}`));
  }
  assert.equal(await board.board(), "1 2 3 4/5 6 8 11/9 10 7 0/13 15 14 12");
});

onPage("a line of tiles slides together, and undo and reset take it back", {}, async (page) => {
  const board = widget(page, "board");
  await board.tile(4).click();
  assert.equal(await board.board(), "1 2 3 0/5 6 7 4/9 10 11 8/13 15 14 12");
  assert.equal(await board.text("tally"), "3 moves");
  await board.press("Undo");
  assert.equal(await board.board(), "1 2 3 4/5 6 7 0/9 10 11 8/13 15 14 12");
  assert.match(await board.said(), /^Undone. Tile 4 slid up./);
  await board.press("Reset");
  assert.equal(await board.board(), LOYD);
  assert(await board.part("undo").isDisabled());
});

onPage("a shuffle is solvable, says so, and is new each time", {}, async (page) => {
  const board = widget(page, "board");
  const dealt = new Set();
  for (let deal = 0; deal < 8; deal++) {
    await board.press("Shuffle");
    assert.equal(await board.text("j"), "+1");
    dealt.add(await board.board());
  }
  assert.equal(dealt.size, 8);
  assert.match(await board.part("hint").innerText(), /this one is solvable/);
  await board.press("Reset");
  assert.match(await board.part("hint").innerText(), /arrow keys/);
});

onPage("a drag towards the gap moves a tile, and one away from it does not", {}, async (page) => {
  const board = widget(page, "board");
  await drag(board.tile(14), -0.4, 0);
  assert.equal(await board.board(), LOYD);
  await drag(board.tile(14), 0.4, 0);
  assert.equal(await board.board(), ONE_MOVE);
});

const PHONE = { hasTouch: true, viewport: { width: 320, height: 640 } };

onPage("a finger taps and swipes", PHONE, async (page) => {
  const board = widget(page, "board");
  await board.tile(14).tap();
  assert.equal(await board.board(), ONE_MOVE);

  await swipe(page, await centre(board.tile(11)), 0, 50);
  await board.shows("2 moves");
  assert.equal(await board.board(), "1 2 3 4/5 6 7 8/9 10 0 12/13 15 11 14");
  await swipe(page, await centre(board.tile(11)), 0, -50);
  await board.shows("3 moves");
  await swipe(page, await centre(board.tile(13)), 50, 0);
  await board.shows("5 moves");
});

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  onPage(
    `motion follows the preference ${reducedMotion}`,
    { reducedMotion, scheme: "http" },
    async (page) => {
      const animated = await widget(page, "board")
        .tile(14)
        .evaluate((tile) => {
          tile.click();
          const coin = tile.closest(".pz").querySelector('[data-part="sign"]');
          return [tile, coin].map((element) => element.getAnimations().length > 0);
        });
      assert.deepEqual(animated, [moves, moves]);
    },
  );
}

onPage("the arrow keys still move tiles after a click on a button", { scheme: "http" }, async (page) => {
  const board = widget(page, "board");
  await board.tile(14).click();
  await board.press("Undo");
  await page.keyboard.press("ArrowDown");
  assert.equal(await board.board(), "1 2 3 4/5 6 7 8/9 10 11 0/13 15 14 12");
});
