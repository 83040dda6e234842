// A figure of 100,000 rows, and a site that has its own panel.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./helper.mjs";

const site = await openSite();
after(site.close);

test("a large file is weighed before it is loaded, and shown a few rows at a time", () =>
  site.visit({ scheme: "file" }, async (page) => {
    await page.locator(".claim").click();
    const button = page.getByRole("button", { name: /^Show the rows \(loads [\d.]+ MB\)$/ });
    await button.waitFor();
    assert.equal(await page.evaluate(() => typeof globalThis.proofpressRecheck), "undefined");
    await button.click();
    await page.getByText("It comes from 50,000 of the 100,000 rows").waitFor();
    await page.getByRole("button", { name: "Show 100 more" }).click();
    assert.equal(await page.locator("dialog tbody tr").count(), 106);
    assert.equal(await page.locator("dialog .recheck-holds").count(), 1);
  }));

test("a site's own panel keeps its words, and gets no English beside it", () =>
  site.visit({ path: "own.html" }, async (page) => {
    await page.locator(".claim").click();
    assert.match(await page.getByRole("dialog").textContent(), /^Berechnet 100\.000From len\(d\)/);
    assert.equal(await page.locator(".claim-hint, .recheck").count(), 0);
  }));
