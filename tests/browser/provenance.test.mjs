// Opening claims, on the site in specimen/.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { nextScheme, openSite } from "./helper.mjs";

const site = await openSite();
after(site.close);

const claim = (page, from) => page.locator(`[data-from="${from}"]`).first();
const panel = (page) => page.getByRole("dialog");
const says = async (page, pattern) => assert.match(await panel(page).textContent(), pattern);
const isShut = async (page) => assert.equal(await panel(page).count(), 0);
const focused = (page) => page.locator(":focus").getAttribute("data-from");

/** Runs in the page: the panel is on the screen, clear of the claim and within a line of it. */
function isBesideItsClaim(from) {
  const own = document.querySelector(`[data-from="${from}"]`).getBoundingClientRect();
  const { top, bottom, left, right } = document.querySelector("dialog").getBoundingClientRect();
  const gap = Math.max(top - own.bottom, own.top - bottom);
  return gap >= 0 && gap < 20 && left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const onPage = (name, use, options) =>
  test(name, () => site.visit({ scheme: nextScheme(), ...options }, use));

onPage("each kind says what it is, from what and how", async (page) => {
  for (const [from, pattern] of [
    ["d.n", /^Computed 1,234The value called “n”\..*Counted by .*d\.json.*The formulad\.n/],
    ["2 * d.n == d.all", /^Checked (?!.*2,?468)exactly halfThe test is that “n” is half of “all”\./],
    ["atlas", /^Cited (?!.*atlas).*An Imaginary Atlas/],
    ["a platform's name", /^Literal platform 14.*a platform's name/],
    ["d.share", /^Computed 46%(?!.*45\.?67)/],
    ["d.n + 1", /^Computed 1,235/],
    ["d.n + 2", /^Computed 1,236/],
    ["d.all > d.n", /^Checked/],
    ["a room's number", /^Literal 101/],
  ]) {
    await claim(page, from).click();
    await says(page, pattern);
    await page.mouse.click(1, 1);
    await isShut(page);
  }
});

onPage("the panel links to the claim's row, and the row links back", async (page) => {
  await claim(page, "d.share").click();
  await panel(page).getByRole("link").click();
  await page.locator("tr:target", { hasText: "d.share" }).getByRole("link").click();
  assert.equal(await page.locator("[data-claim]:target").textContent(), "46%");
});

onPage("data stays text", async (page) => {
  await claim(page, "d.markup").click();
  await says(page, /<img src=x.*<b>nobody<\/b>/);
  assert.equal(await page.locator("img").count(), 0);
});

onPage("the keyboard opens a claim and keeps its place", async (page) => {
  await claim(page, "atlas").focus();
  for (const leave of [
    ["Escape"],
    ["Shift+Tab"],
    ["Tab", "Shift+Tab"],
    ["Tab", "Tab", "Enter"],
  ]) {
    await press(page, leave.length === 1 ? "Enter" : "Space");
    await says(page, /^Cited/);
    assert.equal(await claim(page, "atlas").getAttribute("aria-expanded"), "true");
    await press(page, ...leave);
    await isShut(page);
    assert.equal(await focused(page), "atlas");
  }
  await claim(page, "d.share").press("Enter");
  await press(page, "Tab", "Tab", "Tab", "Tab");
  await isShut(page);
  assert.equal(await focused(page), "d.markup");
});

onPage(
  "a tap opens a claim within the screen, and another shuts it",
  async (page) => {
    await claim(page, "d.share").tap();
    const { x, y, width, height } = await panel(page).boundingBox();
    assert(x >= 0 && x + width <= 320 && y >= 0 && y + height <= 640);
    await claim(page, "d.share").tap();
    await isShut(page);
  },
  { hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } },
);

onPage(
  "the panel never covers its claim, and follows it when a phone is turned",
  async (page) => {
    for (const from of ["d.n", "2 * d.n == d.all", "atlas", "d.rows[1].population"]) {
      await claim(page, from).tap();
      for (const [width, height] of [
        [640, 320],
        [320, 640],
      ]) {
        await page.setViewportSize({ width, height });
        await page.waitForFunction(isBesideItsClaim, from);
      }
      await press(page, "Escape");
    }
  },
  { hasTouch: true, viewport: { width: 320, height: 640 } },
);

onPage("a double click opens a claim, which then shuts and opens as before", async (page) => {
  await claim(page, "d.share").dblclick();
  await says(page, /^Computed 46%/);
  await claim(page, "d.share").click();
  await isShut(page);
  await claim(page, "d.share").click();
  await says(page, /^Computed 46%/);
});

onPage("dragging across a claim selects it, and opens nothing", async (page) => {
  await claim(page, "2 * d.n == d.all").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await claim(page, "2 * d.n == d.all").boundingBox();
  await page.mouse.move(x + 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await isShut(page);
});

onPage("the page says early that figures open, and marks them in tables", async (page) => {
  assert((await page.locator(".claim-hint").boundingBox()).y < 400);
  const style = (at) => getComputedStyle(at).textDecorationStyle;
  assert.equal(await claim(page, "d.rows[0].name").evaluate(style), "dotted");
});

onPage("the record can be filtered", async (page) => {
  await page.getByRole("link", { name: "Claims record" }).click();
  await page.getByRole("searchbox").fill("platform literal");
  assert.equal(await page.locator(".record td:first-child:visible").textContent(), "platform 14");
  await page.getByRole("combobox").selectOption("cited");
  assert.match(await page.locator("output").textContent(), /^0 of \d+ claims/);
});

onPage("nested claims open together, the one pressed first", async (page) => {
  await claim(page, "d.all").click();
  await says(page, /^Computed 2,468.*Checked half of 2,468/);
  await press(page, "Escape", "Enter");
  await says(page, /^Checked half of 2,468.*Computed 2,468/);
});

onPage("a link stays a link, and its claim has a button", async (page) => {
  await page.getByRole("button", { name: "Where this comes from: 2,469" }).click();
  await says(page, /“All” plus 1/);
  await press(page, "Escape");
  await page.getByRole("button", { name: "see the post" }).press("Enter");
  await says(page, /^Cited see the post/);
  await press(page, "Escape");
  await claim(page, "d.all + 1").click();
  await page.waitForURL(/first\.html$/);
});

onPage("a table is one tab stop, with arrow keys inside", async (page) => {
  await page.locator(".chart summary").press("Enter");
  await press(page, "Tab", "ArrowDown", "ArrowDown", "Enter");
  await says(page, /d\.squares\[2\]/);
  await press(page, "Escape", "Tab");
  assert.equal(await focused(page), "d.rows[0].name");
  await press(page, "ArrowRight", "ArrowDown");
  assert.equal(await focused(page), "d.rows[1].population");
});

onPage("a link to a folded claim reveals and highlights it", async (page) => {
  const target = claim(page, "d.squares[39]");
  const address = `${page.url()}#${await target.getAttribute("id")}`;
  assert(!(await target.isVisible()));
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForFunction(() => {
    const { top, height } = document.querySelector(":target").getBoundingClientRect();
    return height > 0 && top > 0 && top < innerHeight;
  });
  const ground = await target.evaluate((at) => getComputedStyle(at).backgroundColor);
  assert.notEqual(ground, "rgba(0, 0, 0, 0)");
});
