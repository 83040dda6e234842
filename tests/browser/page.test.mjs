// What must hold of every page of any site in the built-in layout.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { openSite, violations } from "./helper.mjs";

const site = await openSite();
after(site.close);

const files = readdirSync(process.env.PROOFPRESS_SITE, { recursive: true });
const paths = files.filter((path) => path.endsWith(".html"));
assert(paths.includes("index.html") && paths.includes("claims.html"));

const PHONE = { width: 320, height: 640 };
const DESK = { width: 1280, height: 800 };

const spill = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
const unfold = (page) =>
  page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));

const UNMARKED = "main [data-claim]:not(.claim, .widget-still *, .correction-facts *, a:has(+ .beside) *, a:has(+ .beside))";

async function isAccessibleWithClaimOpen(page) {
  await unfold(page);
  const claim = page.locator("main p .claim").first();
  if (await claim.count()) await claim.click();
  assert.deepEqual(await violations(page), []);
  assert.equal(await spill(page), 0);
  await page.keyboard.press("Escape");
}

for (const path of paths) {
  test(`${path}: every claim is marked, axe finds nothing, and it never scrolls sideways`, () =>
    site.visit({ path, colorScheme: "light", viewport: DESK }, async (page) => {
      assert.deepEqual(await page.locator(UNMARKED).evaluateAll((all) => all.map(({ id }) => id)), []);
      await isAccessibleWithClaimOpen(page);
      for (const width of [1920, 1248, 1247, 832, 600, 320]) {
        await page.setViewportSize({ width, height: 800 });
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.equal(await spill(page), 0, `at ${width} px`);
      }
    }));

  test(`${path}: axe finds nothing on a dark phone`, () =>
    site.visit({ path, colorScheme: "dark", viewport: PHONE }, isAccessibleWithClaimOpen));

  // The 404 page links from the root, which only a server has.
  const scheme = path === "404.html" ? "http" : "file";
  test(`${path} fits a phone, from disk and without JavaScript`, () =>
    site.visit({ path, scheme, viewport: PHONE, javaScriptEnabled: false }, async (page) => {
      assert.equal(await spill(page), 0);
    }));
}

test("the checks notice a faint word and a wide box", () =>
  site.visit({ viewport: PHONE }, async (page) => {
    await page.addStyleTag({ content: "h1 { width: 400px; color: #ddd }" });
    assert((await spill(page)) > 0);
    assert.match((await violations(page, "h1")).join(), /color-contrast/);
  }));
