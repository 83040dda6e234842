// The film plays, pauses, keeps still for those who ask, and can be read on a phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { BROWSER, nextScheme, openSite, swipe } from "./helper.mjs";

const site = await openSite();
after(() => site.close());

const ALONE = { path: "film.svg", reducedMotion: "no-preference" };
const states = (film) =>
  film.evaluate(() => [...new Set(document.getAnimations().map((it) => it.playState))].join());
const clock = (film) => film.evaluate(() => document.getAnimations()[0].currentTime);

test("the film plays, and pauses by pointer and by keyboard", () =>
  site.visit({ ...ALONE, scheme: nextScheme() }, async (page) => {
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

test("within the article it waits for the reader", () =>
  site.visit({ scheme: nextScheme(), reducedMotion: "no-preference" }, async (page) => {
    const frame = page.locator("figure.film iframe");
    await frame.scrollIntoViewIfNeeded();
    const play = frame.contentFrame().getByRole("button", { name: "Play" });
    await play.waitFor();
    const film = await (await frame.elementHandle()).contentFrame();
    assert.equal(await states(film), "paused");
    await play.press("Enter");
    assert.equal(await states(film), "running");
  }));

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
    // Chromium's pointer starts in the corner of the page.
    if (BROWSER === "chromium") await page.mouse.move(-10, -10);
    assert.equal(await states(page), "running");
    await page.mouse.move(400, 200);
    assert.equal(await states(page), "paused");
  });
  await site.visit({ path: "film.svg", javaScriptEnabled: false }, async (page) =>
    assert.equal(await states(page), ""),
  );
});

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** Gives the film a function that lists the texts now in plain sight. */
const watch = (film) =>
  film.evaluate(() => {
    const clear = (it) => !it || (Number(getComputedStyle(it).opacity) > 0.9 && clear(it.parentElement));
    globalThis.inSight = () => [...document.querySelectorAll("text:not(.clock *)")].filter(clear);
    globalThis.wordsOf = (text) => text.textContent.replace(/\s+/g, " ").trim();
  });

test("on a phone its lettering is legible, and a finger can seek", () =>
  site.visit(PHONE, async (page) => {
    const frame = page.locator("figure.film iframe");
    await frame.scrollIntoViewIfNeeded();
    await frame.contentFrame().getByRole("button", { name: "Play" }).waitFor();
    const film = await (await frame.elementHandle()).contentFrame();
    const sizes = await film.evaluate(() =>
      [...document.querySelectorAll("text")].map((text) => [
        parseFloat(text.closest("[font-size]").getAttribute("font-size")) * text.getScreenCTM().d,
        text.textContent,
      ]),
    );
    assert(sizes.length > 50);
    assert.deepEqual(sizes.filter(([size]) => size < 12), []);
    const strip = await film.locator(".seek").boundingBox();
    assert(strip.height >= 44);
    assert((await film.locator(".knob").boundingBox()).height >= 14);
    await swipe(page, { x: strip.x + strip.width / 4, y: strip.y + 20 }, strip.width / 2, 0);
    await film.waitForFunction(() => {
      const share = document.getAnimations()[0].currentTime / 1000 / document.documentElement.dataset.seconds;
      return Math.abs(share - 0.75) < 0.02;
    });
  }));

test("a time in the transcript seeks in the film above it", () =>
  site.visit({ path: "film.html", scheme: nextScheme() }, async (page) => {
    await page.getByRole("link", { name: "0:35" }).click();
    await page.frameLocator(".film iframe").locator(".now", { hasText: "0:35" }).waitFor();
    assert.match(page.url(), /film\.html$/);
  }));

test("the article links to its poster, and to the video only if the build has one", async () => {
  await site.visit({}, async (page) => {
    assert.match(await page.getByRole("link", { name: "a poster" }).getAttribute("href"), /poster\.png$/);
    assert.equal(await page.getByRole("link", { name: "Video (MP4)" }).count(), 0);
  });
  const prepare = (page) => page.addInitScript(() => (globalThis.proofpressVideos = ["film.mp4"]));
  await site.visit({ prepare }, async (page) =>
    assert.match(await page.getByRole("link", { name: "Video (MP4)" }).getAttribute("href"), /\/film\.mp4$/),
  );
});

test("there is time to read each label and caption", () =>
  site.visit({ path: "film.svg" }, async (page) => {
    await watch(page);
    const shown = await page.evaluate(() => {
      const seconds = new Map();
      for (let time = 0; time < document.documentElement.dataset.seconds; time += 0.25) {
        for (const animation of document.getAnimations()) animation.currentTime = time * 1000;
        for (const text of globalThis.inSight()) seconds.set(text, (seconds.get(text) ?? 0) + 0.25);
      }
      return [...seconds].map(([text, time]) => [globalThis.wordsOf(text), time]);
    });
    assert(shown.some(([words, time]) => words === "1896" && time >= 6));
    const hurried = shown.filter(([words, time]) => time < Math.max(3, words.split(" ").length / 4));
    assert.deepEqual(hurried, []);
  }));

test("its clock gives the time and the length", () =>
  site.visit({ path: "film.svg#t=62.5" }, async (page) => {
    const reading = () => page.locator(".clock text").allTextContents();
    assert.deepEqual(await reading(), ["1:02", "1:21"]);
    await page.keyboard.press("Space");
    await page.locator(".clock .now", { hasNotText: "1:02" }).waitFor();
  }));

test("an address stops it at the very moment, even while it plays", () =>
  site.visit(ALONE, async (page) => {
    for (const second of [10, 20, 30, 40, 50]) {
      await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.ready)));
      await page.evaluate((at) => (location.hash = `t=${at}`), second);
      await page.waitForFunction(() =>
        document.getAnimations().every((it) => it.playState === "paused" && !it.pending),
      );
      assert.equal(Math.round(await clock(page)), second * 1000);
      await page.keyboard.press("Space");
    }
  }));

test("each of its claims in the record opens at a moment that shows it", () =>
  site.visit({ ...ALONE, path: "claims.html" }, async (page) => {
    const { claims } = JSON.parse(readFileSync(`${process.env.PROOFPRESS_SITE}/claims.json`));
    const filmed = claims.filter((claim) => claim.page === "film.svg");
    assert(filmed.length > 20);
    assert((await page.locator('a[href^="film.svg#t="]').count()) >= filmed.length);
    await page.goto(new URL(filmed[0].link, page.url()).href);
    await watch(page);
    for (const { link, text } of filmed) {
      const [, moment] = link.split("#t=");
      await page.evaluate((second) => (location.hash = `t=${second}`), moment);
      await page.waitForFunction((at) => Math.abs(document.getAnimations()[0].currentTime - at) < 1, moment * 1000);
      const seen = await page.evaluate(() => globalThis.inSight().map(globalThis.wordsOf));
      assert(seen.some((words) => words.includes(text)), `${text} at ${moment}`);
      assert.equal(await states(page), "paused");
    }
  }));

test("the transcript has all that the film says", () =>
  site.visit({ path: "film.svg" }, async (page) => {
    await watch(page);
    const said = await page
      .locator("text:not(.clock *, [data-transcript] *)")
      .evaluateAll((texts) => texts.map(globalThis.wordsOf));
    assert(said.includes("1896") && said.includes("181,440"));
    await page.goto(new URL("film.html", page.url()).href);
    const transcript = await page.locator("main").evaluate((main) => {
      for (const citation of main.querySelectorAll(".citation")) citation.remove();
      return main.textContent.replace(/\s+/g, " ");
    });
    assert.deepEqual(said.filter((words) => !transcript.includes(words)), []);
  }));
