// The reader's side in WebKitGTK. Playwright drives only its own build of WebKit, so this speaks WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { cutFigures, serve } from "./helper.mjs";

const ARROW_DOWN = "\uE015";

const server = await serve(resolve(process.env.PROOFPRESS_SITE));
const port = await freePort();
const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
  detached: true,
  stdio: "ignore",
});
after(() => {
  process.kill(-driver.pid);
  server.close();
});
const { sessionId } = await eventually(() => post("session", { capabilities: {} }));

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const found = probe.address().port;
  await once(probe.close(), "close");
  return found;
}

async function post(path, body) {
  const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) });
  const { value } = await reply.json();
  assert(reply.ok, value?.message || value?.error);
  return value;
}

async function eventually(attempt, tries = 300) {
  try {
    return await attempt();
  } catch (error) {
    if (tries === 0) throw error;
    await setTimeout(100);
    return eventually(attempt, tries - 1);
  }
}

const send = (path, body = {}) => post(`session/${sessionId}/${path}`, body);
const open = (path) => send("url", { url: `http://127.0.0.1:${server.address().port}/${path}` });
const run = (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args });
const texts = (selector) => run((it) => [...document.querySelectorAll(it)].map((found) => found.textContent), selector);
const find = async (using, value) => Object.values(await send("element", { using, value }))[0];
const click = (xpath) => eventually(async () => send(`element/${await find("xpath", xpath)}/click`));
const shows = (selector, pattern) => eventually(async () => assert.match((await texts(selector)).join(" "), pattern));

test("a sum opens to the rows that were added, and their total", async () => {
  await open("index.html");
  await click("//main//p//*[@role='button'][.='316']");
  await shows("dialog .recheck-holds", /./);
  const added = (await texts("dialog mark")).map(Number);
  assert.deepEqual([added.length, added.reduce((sum, one) => sum + one)], [5, 316]);
  assert.deepEqual(await texts("dialog tfoot"), ["Total316"]);
});

test("the recheck passes the page, and crosses a phrase that was changed", async () => {
  await open("index.html");
  await click("//*[@class='recheck']//button");
  await shows(".recheck", /nothing wrong/);
  await open("index.html");
  await run(() => {
    const claims = [...document.querySelectorAll("[data-claim=checked]")];
    claims.find((it) => it.textContent === "more than twice as many").textContent = "fewer than half as many";
  });
  await click("//*[@class='recheck']//button");
  await shows(".recheck", /fewer than half as many/);
});

// The window cannot be made as narrow as a phone, and a frame can.
test("at 320 px a table shows every figure whole", async () => {
  await open("index.html");
  await run(() => {
    document.body.innerHTML = '<iframe src="index.html" width="320" height="500"></iframe>';
  });
  await send("frame", { id: 0 });
  await shows("main p [role=button]", /316/);
  await run(() => document.querySelector("figure.table").scrollIntoView({ behavior: "instant" }));
  assert.deepEqual(await run(cutFigures), []);
  assert(await run(() => document.documentElement.scrollWidth <= 320));
});

test("the article's board moves by mouse and by keyboard", async () => {
  const board = "[data-widget=board] > .widget-live";
  await open("article/index.html");
  await click("//*[@data-widget='board']//*[starts-with(@aria-label, 'Tile 14,')]");
  await shows(`${board} [role=status]`, /Tile 14 slid right/);
  await send(`element/${await find("css selector", `${board} [data-part=tray]`)}/value`, { text: ARROW_DOWN });
  await shows(`${board} [role=status]`, /Tile 11 slid down/);
});
