// Rows and the recheck, on the site in story/, whole and with one thing altered at a time.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { nextScheme, openSite, violations } from "./helper.mjs";

const copies = mkdtempSync(join(tmpdir(), "recheck-"));
const site = await openSite(copies);
after(() => site.close().then(() => rmSync(copies, { recursive: true })));

/** The front page of a copy of the site, in which `file` is edited, or removed if there is no `edit`. */
function copy(name, file, edit) {
  const folder = join(copies, name);
  cpSync(process.env.PROOFPRESS_SITE, folder, { recursive: true });
  if (edit) {
    const text = readFileSync(join(folder, file), "utf8");
    assert.notEqual(edit(text), text, `${name} alters nothing`);
    writeFileSync(join(folder, file), edit(text));
  } else if (file) {
    rmSync(join(folder, file));
  }
  return `${name}/index.html`;
}

const WHOLE = copy("whole");
const PHONE = { viewport: { width: 320, height: 640 }, colorScheme: "dark" };
const claim = (page, from) => page.locator(`[data-from='${from}']`).first();
const panel = (page) => page.getByRole("dialog");

async function recheck(page) {
  await page.getByRole("button", { name: "Recheck this page" }).click();
  await page.locator(".recheck-report:not([aria-busy]) > *").first().waitFor();
  return page.locator(".recheck-report").textContent();
}

const crosses = (page) =>
  page.locator("[data-verdict=fails]").evaluateAll((claims) => claims.map((it) => it.dataset.from ?? it.className));

test("a whole page holds, and each claim is linked under its standing", () =>
  site.visit({ path: WHOLE, scheme: nextScheme() }, async (page) => {
    assert.equal(await page.evaluate(() => typeof globalThis.proofpressRecheck), "undefined");
    const report = await recheck(page);
    assert.match(report, /checked 53 of this page’s 56 claims, and found nothing wrong/);
    assert.match(report, /✓ Recomputed from the data: 51.*results: 2.*Not checkable here: 3/);
    assert.doesNotMatch(report, /✗/);
    assert.equal(await page.locator(".recheck-report a").count(), 56);
    await page.getByText("Not checkable here").click();
    await page.locator(".recheck-report").getByRole("link", { name: "14", exact: true }).click();
    assert.equal(await page.locator(":target").getAttribute("data-from"), "diary.visits");
  }));

test("a figure opens to its rows, with the cells that count marked", () =>
  site.visit({ path: WHOLE, scheme: nextScheme() }, async (page) => {
    await claim(page, "mean(clay.height)").click();
    await panel(page).getByText("worked this out again from the data").waitFor();
    assert.match(await panel(page).textContent(), /^Computed 61.6.*It comes from 10 of the 40 rows.*Total615.8Divided by 1061.6/);
    await panel(page).getByRole("button", { name: "Show 4 more" }).click();
    const marked = await panel(page).locator("mark").allTextContents();
    const rows = readFileSync(join(copies, "whole/data/plots.csv"), "utf8").split("\n");
    const clay = rows.map((row) => row.split(",")).filter(([, soil]) => soil === "clay");
    assert.deepEqual(marked.map(Number), clay.map(([, , height]) => +height));
    await panel(page).getByText("30 other rows were looked at").click();
    assert.doesNotMatch(await panel(page).locator("details table").textContent(), /clay/);
    const offer = panel(page).getByRole("link", { name: "Download plots.csv" });
    assert.match(await offer.getAttribute("href"), /whole\/data\/plots\.csv$/);
  }));

const firstBar = /(<rect data-cell[^>]* width=")[\d.]+/;
for (const [name, file, edit, failed, says] of [
  ["figure", "index.html", (html) => html.replace(">$239.00<", ">$293.00<"), "sum(plots.price)", /data give \$239\.00/],
  ["cell", "index.html", (html) => html.replace(">76.1<", ">67.1<"), "mean(soils[1].rows.height)", /data give 76\.1/],
  ["bar", "index.html", (html) => html.replace(firstBar, "$120"), "soils.each(max(row.rows.height))[0]", /does not draw it/],
  ["point", "index.html", (html) => html.replace(/(<circle[^>]* cy=")[\d.]+/, "$11"), "clay.yield[5]", /does not draw it/],
  ["unit", "index.html", (html) => html.replace("</data> cm, and", "</data> km, and"), "mean(clay.height)", /published as “to 61.6 cm/],
  ["check", "index.html", (html) => html.replace(">tall on the", ">short on the"), "mean(loam.height) > 70", /published as “is tall on/],
  ["tick", "index.html", (html) => html.replace(">10</text>", ">100</text>"), "chart", /A chart\. The labels, ticks or lines/],
  ["table", "assets/data/plots.js", (js) => js.replaceAll('"clay"', '"silt"'), "mean(clay.height)", /cannot be worked out/],
  ["results", "assets/data/model.js", (js) => js.replace("0.4375", "0.5375"), "model.slope * 7", /data give 3\.8/],
  ["damage", "assets/data/plots.js", (js) => js.replace('"rows":40', '"rows":41'), "len(plots)", /damaged/],
]) {
  const path = copy(name, file, edit);
  test(`an altered ${name} gets a cross`, () =>
    site.visit({ path, scheme: nextScheme() }, async (page) => {
      const report = await recheck(page);
      assert.match(report, /^This page does not agree with its own data\.✗/);
      assert.match(report, says);
      const all = await crosses(page);
      assert(file === "index.html" ? all.length === 1 && all[0] === failed : all.includes(failed), `${all}`);
    }));
}

test("an offered file that differs from the data gets a cross", () =>
  site.visit({ path: copy("file", "data/plots.csv", (csv) => csv.replace("clay", "silt")) }, async (page) => {
    assert.match(await recheck(page), /differ from the file that is offered/);
  }));

test("data that do not arrive earn neither a tick nor a cross", () =>
  site.visit({ path: copy("lost", "assets/data/plots.js"), expected: /404|plots\.js/ }, async (page) => {
    assert.match(await recheck(page), /from the data: 0.*51 where its data could not be loaded/);
    assert.deepEqual(await crosses(page), []);
  }));

test("a formula that reads nothing earns no tick", () => {
  const edit = (html) => html.replace('data-from="sum(plots.price)"', 'data-from="239"');
  return site.visit({ path: copy("typed", "index.html", edit) }, async (page) => {
    await recheck(page);
    assert.equal(await claim(page, "239").getAttribute("data-verdict"), "none");
  });
});

test("without WebAssembly the page says so", () =>
  site.visit(
    { path: WHOLE, prepare: (page) => page.addInitScript(() => delete globalThis.WebAssembly) },
    async (page) => assert.equal(await recheck(page), "Nothing was rechecked: this browser does not run WebAssembly."),
  ));

test("a bar and a point open", () =>
  site.visit({ path: WHOLE }, async (page) => {
    await page.locator("rect[data-cell]").first().click();
    await panel(page).getByText("It comes from").waitFor();
    assert.match(await panel(page).locator(".claim-says").first().textContent(), /highest.*clay/);
    await page.keyboard.press("Escape");
    await page.locator("circle[data-cell]").last().click();
    await panel(page).getByText("It comes from this row").waitFor();
  }));

test("axe finds nothing in a panel of rows or in a report", () =>
  site.visit({ path: "cell/index.html", ...PHONE }, async (page) => {
    await recheck(page);
    await page.locator(".recheck details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await claim(page, "mean(clay.height)").click();
    await panel(page).locator("table").waitFor();
    assert.deepEqual(await violations(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }));

test("on a page that reads from the right, a panel keeps signs and untranslated words in order", () => {
  const path = copy("arabic", "index.html", (html) => html.replace('lang="en"', 'lang="ar-EG" dir="rtl"'));
  const startsOnTheLeft = (element, text) => {
    element.textContent = text ?? element.textContent;
    const left = (at) => {
      const range = new Range();
      range.setStart(element.firstChild, at);
      range.setEnd(element.firstChild, at + 1);
      return range.getBoundingClientRect().left;
    };
    const last = element.textContent.length - 1;
    return left(0) < left(1) && left(last - 1) < left(last);
  };
  return site.visit({ path }, async (page) => {
    await claim(page, "mean(clay.height)").click();
    await panel(page).getByRole("button", { name: "Show 4 more" }).waitFor();
    assert.ok(await panel(page).locator("td.counted").first().evaluate(startsOnTheLeft, "-800"));
    assert.ok(await panel(page).locator(".claim-says").evaluate(startsOnTheLeft));
  });
});
