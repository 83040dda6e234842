// The preview in a real browser. PROOFPRESS_BIN names the executable, if it is not the debug build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { launch, violations } from "./helper.mjs";

const BINARY = process.env.PROOFPRESS_BIN ?? join(import.meta.dirname, "../../target/debug/proofpress");
const NOTICE = "#proofpress-problems";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const article = (word) => `# Title\n\n${word}\n\n${"A paragraph.\n\n".repeat(200)}`;

/** Previews a site of one page. `use` gets the browser's page, `save`, a wait for the next whole build, and the server. */
async function preview(text, use) {
  const site = mkdtempSync(join(tmpdir(), "proofpress-"));
  const save = (markdown) => writeFileSync(join(site, "content/index.md"), markdown);
  mkdirSync(join(site, "content"));
  writeFileSync(join(site, "content/site.toml"), 'base_url = "https://example.org/lab/"');
  save(text);
  const server = spawn(BINARY, ["serve", site, "--port", "0", "--json"]);
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const report = async () => JSON.parse((await lines.next()).value);
  await once(server, "spawn");
  const page = await browser.newPage();
  try {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto((await report()).address);
    await report();
    await use(page, save, report, server);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
    server.kill();
    rmSync(site, { recursive: true });
  }
}

async function shows(page, selector) {
  await page.locator(selector).waitFor();
  await page.waitForLoadState();
}

test("a save reloads the page once and keeps the reader's place", () =>
  preview(article("First."), async (page, save, report) => {
    let loads = 0;
    page.on("request", (request) => (loads += Number(request.isNavigationRequest())));
    await page.evaluate(() => {
      // Leaves the work to the preview's own script.
      history.scrollRestoration = "manual";
      scrollTo({ top: 1500, behavior: "instant" });
    });
    save(article("Second."));
    await shows(page, "text=Second.");
    await report();
    await page.waitForTimeout(500);
    assert.equal(await page.evaluate(() => scrollY), 1500);
    assert.equal(loads, 1);
  }));

test("the place is kept by what is there, and an open fold stays open", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const rest = letters.flatMap((a) => letters.slice(0, 4).map((b) => `Line ${a}${b}.\n\n`)).join("");
  const text = (added) => `${added}<details><summary>More</summary><p>Inside.</p></details>\n\n${rest}`;
  return preview(text(""), async (page, save) => {
    await page.click("summary");
    const line = page.locator("text=Line ma.");
    await line.evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
    const top = (await line.boundingBox()).y;
    save(text(`${"Added above.\n\n".repeat(20)}Last added.\n\n`));
    await shows(page, "text=Last added.");
    assert.ok(Math.abs((await line.boundingBox()).y - top) < 2);
    assert.ok(await page.isVisible("text=Inside."));
  });
});

test("the page says when the server has gone", () =>
  preview(article("First."), async (page, _save, _report, server) => {
    assert.equal(await page.textContent("#proofpress-status"), "");
    server.kill();
    await shows(page, "text=The preview has stopped");
    assert.deepEqual(await violations(page, "#proofpress-status"), []);
  }));

test("an error is text over the last good page, until it is mended", () =>
  preview(article("First."), async (page, save) => {
    await page.evaluate(() => scrollTo({ top: 900, behavior: "instant" }));
    save(article("Then 1234 <b>boards</b>."));
    await shows(page, NOTICE);
    assert.match(await page.innerText(NOTICE), /index\.md:3:6[^]*<b>boards<\/b>/);
    assert.equal(await page.innerText(`${NOTICE} mark`), "1234");
    assert.match(await page.innerText("main"), /First\./);
    assert.deepEqual(await violations(page, NOTICE), []);
    save(article("Mended."));
    await shows(page, "text=Mended.");
    assert.equal(await page.locator(NOTICE).count(), 0);
    assert.equal(await page.evaluate(() => scrollY), 900);
  }));

test("a site that has never built shows its errors, then itself", () =>
  preview("1234", async (page, save) => {
    assert.match(await page.innerText("body"), /^proofpress found 1 error/);
    save(article("Mended."));
    await shows(page, "text=Mended.");
    assert.equal(new URL(page.url()).pathname, "/lab/");
  }));
