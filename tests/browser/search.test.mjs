// Proving it by search.
import assert from "node:assert/strict";
import { onPage, widget } from "./widgets.mjs";

onPage("agrees with J only once it has searched", {}, async (page) => {
  const search = widget(page, "search");
  assert.doesNotMatch(await search.root.textContent(), /agrees/);
  assert.equal(await search.text("reached"), "0");

  await search.press("Run the search");
  await search.shows("The search agrees with J");
  assert.equal(await search.text("reached"), "181,440");
  assert.equal(await search.text("by-search"), "never reached it");
  assert.match(await search.said(), /181,440 of 362,880.*agrees/);
  assert.equal(
    await search.root.locator(".pz-bar").last().getAttribute("title"),
    "2 boards at 31 moves",
  );

  for (const tile of [7, 8, 8, 0]) await search.tile(tile).click();
  assert.equal(await search.board(), "1 2 3/4 5 6/7 0 8");
  assert.match(await search.said(), /J is \+1.*reached it in 1 move.*agrees/);
});

onPage("gives the page a turn at every distance", { scheme: "http" }, async (page) => {
  const search = widget(page, "search");
  await search.part("reached").evaluate((count) => {
    globalThis.seen = new Set();
    // A message is handled only when the search has returned to the event loop.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => globalThis.seen.add(count.textContent);
    new MutationObserver(() => port2.postMessage(0)).observe(count, { childList: true });
  });
  await search.press("Run the search");
  await search.shows("The search agrees with J");
  assert((await page.evaluate(() => globalThis.seen.size)) > 16);
});

onPage("reports a search that contradicts J", { scheme: "http" }, async (page) => {
  await page.evaluate(
    async () => ((await proofpress.puzzle()).Census.prototype.contains = () => true),
  );
  const search = widget(page, "search");
  await search.press("Run the search");
  await search.shows("The search contradicts J");
  assert.doesNotMatch(await search.root.textContent(), /agrees/);
});
