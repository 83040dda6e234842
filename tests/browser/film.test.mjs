// The film plays, pauses, and keeps still for those who ask.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { SCHEMES, openSite } from "./helper.mjs";

const site = await openSite();
after(() => site.close());

const ALONE = { path: "film.svg", reducedMotion: "no-preference" };
const states = (film) =>
  film.evaluate(() => [...new Set(document.getAnimations().map((it) => it.playState))].join());
const clock = (film) => film.evaluate(() => document.getAnimations()[0].currentTime);

for (const scheme of SCHEMES) {
  test(`the film plays, and pauses by pointer and by keyboard (${scheme})`, () =>
    site.visit({ ...ALONE, scheme }, async (page) => {
      assert.equal(await states(page), "running");
      await page.mouse.click(400, 200);
      assert.equal(await states(page), "paused");
      await page.keyboard.press("Space");
      assert.equal(await states(page), "running");
      await page.keyboard.press("Enter");
      assert.equal(await states(page), "paused");
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      assert.equal(await clock(page), 5000);
    }));

  test(`within the article it waits for the reader (${scheme})`, () =>
    site.visit({ scheme, reducedMotion: "no-preference" }, async (page) => {
      const frame = page.locator("figure.film iframe");
      await frame.scrollIntoViewIfNeeded();
      const play = frame.contentFrame().getByRole("button", { name: "Play" });
      await play.waitFor();
      const film = await (await frame.elementHandle()).contentFrame();
      assert.equal(await states(film), "paused");
      await play.press("Enter");
      assert.equal(await states(film), "running");
    }));
}

test("under reduced motion it is still", () =>
  site.visit({ path: "film.svg" }, async (page) => assert.equal(await states(page), "paused")));

test("at its end it offers to play again", () =>
  site.visit(ALONE, async (page) => {
    await page.evaluate(() => {
      const end = document.documentElement.dataset.seconds * 1000;
      for (const animation of document.getAnimations()) animation.currentTime = end - 200;
    });
    await page.getByRole("button", { name: "Play" }).click();
    assert.equal(await states(page), "running");
    assert((await clock(page)) < 30000);
  }));

test("without scripts it waits under the pointer, and is still under reduced motion", async () => {
  await site.visit({ ...ALONE, javaScriptEnabled: false }, async (page) => {
    assert.equal(await states(page), "running");
    await page.mouse.move(400, 200);
    assert.equal(await states(page), "paused");
  });
  await site.visit({ path: "film.svg", javaScriptEnabled: false }, async (page) =>
    assert.equal(await states(page), ""),
  );
});
