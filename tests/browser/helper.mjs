// Opens built sites in a browser, and fails on console output or on a request that leaves the site.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { launchFirefox, touchInFirefox } from "./firefox.mjs";

/** The browser under test: `chromium`, or `firefox` if PROOFPRESS_BROWSER says so. */
export const BROWSER = process.env.PROOFPRESS_BROWSER ?? "chromium";

const PROGRAMS = {
  chromium: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

let turn = Number(BROWSER === "firefox");

/** The two ways in which a reader opens a site, in turn. The browsers start at different ones, so a test meets both. */
export const nextScheme = () => ["http", "file"][turn++ % 2];

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Starts the browser and a loopback server for the built site in `folder`. Call `close` afterwards. */
export async function openSite(folder = process.env.PROOFPRESS_SITE) {
  assert(folder, "set PROOFPRESS_SITE to the folder of a built site");
  const browser = await launch();
  const server = await serve(resolve(folder));
  const roots = {
    http: `http://127.0.0.1:${server.address().port}/`,
    file: `${pathToFileURL(folder)}/`,
  };

  /**
   * Runs `use` on a fresh page. Options are `path`, `scheme`, `prepare` (gets the page before it
   * loads), `expected` (a pattern for console output to allow) and Playwright's context options.
   */
  async function visit(
    { path = "index.html", scheme = "http", prepare, expected, ...options },
    use,
  ) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    try {
      const page = await context.newPage();
      const complaints = await watch(page, roots[scheme]);
      await prepare?.(page);
      await page.goto(roots[scheme] + path);
      await use(page);
      assert.deepEqual(
        complaints.filter((complaint) => !expected?.test(complaint)),
        [],
      );
    } finally {
      await context.close();
    }
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { visit, close };
}

/** Waits until every widget on the page is live or has failed. */
export function settled(page) {
  return page.waitForFunction(() =>
    [...document.querySelectorAll(".widget")].every(({ dataset }) =>
      ["live", "failed"].includes(dataset.state),
    ),
  );
}

/** What axe-core finds wrong, within `selector` if one is given, as a line for each element. */
export async function violations(page, selector = "html") {
  await page.evaluate(axe.source);
  const found = await page.evaluate((within) => globalThis.axe.run(within, { resultTypes: ["violations"] }), selector);
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

/** Runs in the page: the figures in tables of which a part, and only a part, can be seen. */
export function cutFigures() {
  const cut = [];
  for (const cell of document.querySelectorAll("main td, dialog td")) {
    if (!/\d/.test(cell.textContent) || !cell.checkVisibility() || cell.closest(".widget")) continue;
    const range = new Range();
    range.selectNodeContents(cell);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    const shows = (x) => document.elementFromPoint(x, middle)?.closest("td") === cell;
    if (shows(left + 1) !== shows(right - 1)) cut.push(cell.textContent);
  }
  return cut;
}

/** Starts the browser under test, from PATH. */
export function launch() {
  assert(PROGRAMS[BROWSER], "PROOFPRESS_BROWSER is `chromium` or `firefox`");
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = PROGRAMS[BROWSER].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  ).find(existsSync);
  assert(executablePath, `no ${BROWSER} on PATH`);
  if (BROWSER === "firefox") return launchFirefox(executablePath);
  // Imitating a graphics card would take a third of the tests' time.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-software-rasterizer"] });
}

/** Draws a finger from the point `from` by `dx` and `dy` pixels. The page needs `hasTouch`. */
export async function swipe(page, from, dx, dy) {
  const points = [0, 0.25, 0.5, 0.75, 1].map((share) => ({
    x: Math.round(from.x + dx * share),
    y: Math.round(from.y + dy * share),
  }));
  if (BROWSER === "firefox") return touchInFirefox(page, points);
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const [at, point] of points.entries()) await send(at ? "touchMove" : "touchStart", [point]);
  await send("touchEnd", []);
}

export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = join(folder, decodeURIComponent(pathname).replace(/\/$/, "/index.html"));
    const body = path.startsWith(folder) && (await readFile(path).catch(() => false));
    // Browsers ask for an icon unbidden; its absence is no fault of the page.
    const status = body ? 200 : pathname === "/favicon.ico" ? 204 : 404;
    response.writeHead(status, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body || undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Returns the list to which the page's faults are added. A request that leaves `root` is never sent. */
async function watch(page, root) {
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`uncaught: ${error.message}`));
  await page.route(
    (url) => !url.href.startsWith(root),
    (route) => {
      complaints.push(`left the site: ${route.request().url()}`);
      return route.abort();
    },
  );
  return complaints;
}
