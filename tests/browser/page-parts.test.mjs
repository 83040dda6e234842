// The parts of the built-in layout, on the site in specimen/.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./helper.mjs";

const site = await openSite();
after(site.close);

const onPage = (name, options, use) => test(name, () => site.visit(options, use));
const box = (page, selector) => page.locator(selector).first().boundingBox();
const WIDE = { viewport: { width: 1400, height: 900 } };
const NARROW = { viewport: { width: 400, height: 900 } };

async function notesAreAtTheFoot(page) {
  const [note, posts] = [await box(page, ".notes li"), await box(page, ".posts")];
  assert(note.y > posts.y + posts.height);
}

onPage("notes stand beside their marks, clear of each other", WIDE, async (page) => {
  const [text, mark] = [await box(page, "main"), await box(page, ".note-mark")];
  const [first, second] = [await box(page, '[id="note:1"]'), await box(page, '[id="note:2"]')];
  assert(first.x > text.x + text.width);
  assert(Math.abs(first.y - mark.y) < 20);
  assert(second.y >= first.y + first.height);
  await page.setViewportSize(NARROW.viewport);
  await notesAreAtTheFoot(page);
});

onPage(
  "without a script, notes stay put",
  { ...WIDE, javaScriptEnabled: false },
  notesAreAtTheFoot,
);

onPage("print is dark on white, with notes and no navigation", WIDE, async (page) => {
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await notesAreAtTheFoot(page);
  assert.equal(await page.locator("nav:visible, .claim-button:visible").count(), 0);
  const ink = await page.evaluate(() => getComputedStyle(document.body).color);
  assert.equal(ink, "rgb(0, 0, 0)");
});

onPage("the contents are open in the margin and folded on a phone", WIDE, async (page) => {
  const link = page.locator(".toc a").last();
  assert((await link.boundingBox()).x < (await box(page, "main")).x);
  await link.click();
  assert.match(page.url(), /#code$/);
  await page.setViewportSize(NARROW.viewport);
  assert(!(await link.isVisible()));
  await page.locator(".toc summary").click();
  assert(await link.isVisible());
});

onPage("a heading links to itself", {}, async (page) => {
  await page.locator("#code .heading-link").click();
  assert.equal(await page.locator(":target").textContent(), "Code");
});

onPage("the first key skips the navigation", { path: "posts/first.html" }, async (page) => {
  assert.equal(await page.locator("[aria-current=page]").textContent(), "A post");
  assert.equal(await page.locator("h1").count(), 1);
  await page.keyboard.press("Tab");
  assert((await box(page, ".skip")).y >= 0);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "1,234");
});

onPage("the notice of corrections is a line that unfolds", NARROW, async (page) => {
  assert((await box(page, ".corrected")).height < 32);
  await page.locator(".corrected summary").click();
  await page.getByRole("link", { name: "The count" }).click();
  assert.match(await page.locator(":target").textContent(), /It said 1,233/);
});

for (const [reducedMotion, expected] of [
  ["reduce", "none"],
  ["no-preference", "pp-appear"],
]) {
  onPage(`motion: ${reducedMotion}`, { reducedMotion }, async (page) => {
    await page.locator(".claim").first().click();
    const name = await page
      .getByRole("dialog")
      .evaluate((at) => getComputedStyle(at).animationName);
    assert.equal(name, expected);
  });
}
