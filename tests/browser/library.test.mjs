// The tool library as its readers meet it: the rows behind its figures, and its tables on a phone and on paper.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BROWSER, cutFigures, openSite, violations } from "./helper.mjs";

const site = await openSite();
after(site.close);

const phone = (width) => ({ viewport: { width, height: 720 }, hasTouch: true, isMobile: true });

/** Opens the figure that reads `text`, and gives the panel once its rows are in. */
async function open(page, text) {
  await page.locator("main p").getByRole("button", { name: text, exact: true }).first().click();
  const panel = page.getByRole("dialog");
  await panel.locator(".recheck-holds").waitFor();
  return panel;
}

test("a price opens to its one row", () =>
  site.visit({}, async (page) => {
    const panel = await open(page, "£129");
    assert.equal(await panel.locator("tbody tr").count(), 1);
    assert.match(await panel.locator("tbody tr").textContent(), /^Drill129\.002025/);
    assert.deepEqual(await panel.locator("mark").allTextContents(), ["129.00"]);
  }));

test("a sum opens to the rows that were added, and their total", () =>
  site.visit({}, async (page) => {
    const panel = await open(page, "316");
    const added = (await panel.locator("mark").allTextContents()).map(Number);
    assert.deepEqual([added.length, added.reduce((sum, one) => sum + one)], [5, 316]);
    assert.equal(await panel.locator("tfoot").textContent(), "Total316");
  }));

for (const width of [320, 360]) {
  test(`no table shows a part of a figure at ${width} px, wherever it has scrolled to`, () =>
    site.visit({ ...phone(width), path: "wide.html" }, async (page) => {
      const table = page.locator(".scroller > table");
      await table.scrollIntoViewIfNeeded();
      assert(await page.locator(".scroller-right").isVisible());
      const first = () => table.locator("td").first().evaluate((it) => it.getBoundingClientRect().left);
      const start = await first();
      for (const left of [0, 13, 37, 71, 150, 9999]) {
        await table.evaluate((it, to) => {
          it.scrollLeft = to;
          return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        }, left);
        assert.deepEqual(await page.evaluate(cutFigures), [], `at ${left}`);
        assert.equal(await first(), start);
      }
      assert(await page.locator(".scroller-right").isHidden());
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      assert.deepEqual(await violations(page), []);
    }));
}

test("on a phone the library's own table and a panel show every figure whole", () =>
  site.visit(phone(360), async (page) => {
    await page.locator("figure.table").scrollIntoViewIfNeeded();
    assert.deepEqual(await page.evaluate(cutFigures), []);
    await open(page, "316");
    assert.deepEqual(await page.evaluate(cutFigures), []);
  }));

test("on a phone no date in a panel runs over two lines", () =>
  site.visit({ ...phone(320), path: "visits.html" }, async (page) => {
    const panel = await open(page, "1,850");
    const lines = await panel.getByRole("cell", { name: "2025-01" }).evaluate((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    });
    assert.equal(lines, 1);
  }));

test("every control of the panel and the recheck is a finger high", () =>
  site.visit(phone(360), async (page) => {
    await open(page, "316");
    const heights = await page
      .locator("dialog :is(a, summary, .claim-action, p > button), .recheck button, main summary")
      .evaluateAll((controls) => controls.map((it) => [it.getBoundingClientRect().height, it.textContent]));
    assert(heights.length > 6);
    assert.deepEqual(heights.filter(([height]) => height < 43.5), []);
  }));

// Firefox cannot be told to use the styles for print.
if (BROWSER === "chromium") {
  test("on paper a wide table fits, and a bare address appears once", () =>
    site.visit({ path: "wide.html" }, async (page) => {
      await page.locator(".scroller").waitFor();
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize({ width: 642, height: 900 });
      assert((await page.locator("table").evaluate((it) => it.getBoundingClientRect().width)) <= 642);
      const added = (link) => getComputedStyle(link, "::after").content;
      const [bare, worded] = await page.locator("main a[href^=http]").all();
      assert.equal(await bare.evaluate(added), "none");
      assert.match(await worded.evaluate(added), /example\.com\/b/);
    }));
}
