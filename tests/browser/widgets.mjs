// What the tests of the built-in widgets share: one site for a file, and ways to read a widget.
import { after, before, test } from "node:test";
import { nextScheme, openSite, settled } from "./helper.mjs";

export const SOLVED = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0";
export const LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** Declares a test. `use` gets the page, with `options` as for `visit`. */
export function onPage(name, options, use) {
  const scheme = options.scheme ?? nextScheme();
  test(`${name} (${scheme})`, { timeout: 300_000 }, () =>
    site.visit({ ...options, scheme }, async (page) => {
      if (options.javaScriptEnabled !== false) await settled(page);
      await use(page);
    }));
}

/** The options for a touch screen of this size. */
export function phone(width, height = 720) {
  return { scheme: "http", hasTouch: true, isMobile: true, viewport: { width, height } };
}

/** The first live widget of this name, or the one at `index`. */
export function widget(page, name, index = 0) {
  const root = page.locator(`[data-widget="${name}"] > .widget-live`).nth(index);
  const part = (called) => root.locator(`[data-part="${called}"]`);
  return {
    root,
    part,
    text: async (called) => (await part(called).textContent()).replace(/\s+/g, " "),
    press: (label) => root.getByRole("button", { name: label, exact: true }).click(),
    tile: (tile) => root.getByRole("button", { name: tile ? `Tile ${tile},` : "The gap," }),
    board: (called = "tray") => drawnBoard(part(called)),
    said: async () => (await root.getByRole("status").textContent()).replace(/\s+/g, " "),
    shows: (text) => root.locator("[data-part]").getByText(text, { exact: true }).waitFor(),
  };
}

/** A tray's board as text, read from where on the screen its tiles are. */
export async function drawnBoard(tray) {
  // With scripts off Firefox settles no promise, so one is made only if something moves.
  await tray.evaluate((element) => {
    const moving = element.getAnimations({ subtree: true }).map((each) => each.finished);
    return moving.length > 0 && Promise.allSettled(moving).then(() => true);
  });
  return tray.evaluate((element) => {
    const tiles = [...element.querySelectorAll(".pz-tile")];
    const rows = new Map();
    for (const square of element.querySelectorAll(".pz-floor > i")) {
      const { x, y, width, height } = square.getBoundingClientRect();
      const [centreX, centreY] = [x + width / 2, y + height / 2];
      const tile = tiles.find((each) => {
        const box = each.getBoundingClientRect();
        return (
          box.left < centreX && centreX < box.right && box.top < centreY && centreY < box.bottom
        );
      });
      rows.set(y, [...(rows.get(y) ?? []), tile?.textContent ?? "0"]);
    }
    return [...rows.values()].map((row) => row.join(" ")).join("/");
  });
}

/** The middle of an element, once it is on the screen. */
export async function centre(locator) {
  await locator.evaluate((element) =>
    element.scrollIntoView({ block: "center", behavior: "instant" }),
  );
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2, size: width };
}

/** Drags an element with the mouse, by a multiple of its own size. */
export async function drag(locator, across, down) {
  const { x, y, size } = await centre(locator);
  const { mouse } = locator.page();
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + across * size, y + down * size, { steps: 4 });
  await mouse.up();
}
