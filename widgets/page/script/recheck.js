// Offers the recheck, whose script and data are loaded only when a reader asks.
import { CLAIM, all, main, make, up } from "./dom.js";
import { load, publishedFor, say, weight } from "./site.js";

/** Rows that weigh more than this wait for a button, which gives their weight. */
const LIGHT = 100_000;

/** @type {Promise<unknown> | undefined} */
let loading;
/** The scripts of data that the reader has already agreed to load. @type {Set<string>} */
const wanted = new Set();

/** The bytes that a recheck of these claims has still to load. @param {HTMLElement[]} claims */
const toLoad = (claims) =>
  publishedFor(claims).reduce((sum, { script, bytes }) => sum + (wanted.has(script) ? 0 : bytes), 0);

/**
 * @param {HTMLElement[]} claims @param {HTMLElement} into
 * @param {(rechecker: Rechecker) => Promise<void>} work
 */
async function run(claims, into, work) {
  publishedFor(claims).forEach(({ script }) => wanted.add(script));
  into.setAttribute("aria-busy", "true");
  into.replaceChildren(make("p", say("working")));
  try {
    await (loading ??= load("assets/recheck.js"));
    await work(/** @type {Rechecker} */ (globalThis.proofpressRecheck));
  } catch (error) {
    if (!globalThis.proofpressRecheck) loading = undefined;
    const why = /** @type {Error} */ (error).message;
    into.replaceChildren(make("p.recheck-stopped", say("stopped", { why })));
  }
  into.removeAttribute("aria-busy");
}

/** The parts of a panel that recheck its claim: for the rows, and for the verdict. @param {HTMLElement} claim @param {boolean} unasked */
export function rows(claim, unasked) {
  const [into, verdict] = [make("div.claim-rows"), make("div")];
  const start = () => run([claim], into, (rechecker) => rechecker.rows(claim, into, verdict));
  const bytes = toLoad([claim]);
  const hasRows = publishedFor([claim]).some((published) => "rows" in published);
  if (unasked && hasRows && bytes <= LIGHT) {
    start();
  } else {
    const label = say(hasRows ? "show-rows" : "recheck-claim");
    const button = make("button.claim-action", bytes > LIGHT ? say("heavy", { label, weight: weight(bytes) }) : label);
    button.onclick = () => {
      // The button is about to go, and the focus must not go with it.
      up(into, "dialog")?.focus({ preventScroll: true });
      start();
    };
    into.append(button);
  }
  return [into, verdict];
}

/** Says under the title that figures open, and puts the recheck at the foot of the page. */
export function offerRecheck() {
  const claims = all(CLAIM);
  if (!all(".claim, .claim-button", main).length) return;
  const hint = make("p.claim-hint", make("span", say("hint.marked")), " ", say("hint"));
  const title = all(":scope h1", main)[0];
  const standfirst = title?.nextElementSibling?.matches(".standfirst") && title.nextElementSibling;
  if (title) (standfirst || title).after(hint);
  else main.prepend(hint);

  const button = make("button.claim-action", say("recheck"));
  const report = make("div.recheck-report");
  const bytes = toLoad(claims);
  const note = make("span", say("recheck.about"), " ", bytes > 0 && say("recheck.weight", { weight: weight(bytes) }));
  report.setAttribute("aria-live", "polite");
  button.onclick = () => {
    if (!report.hasAttribute("aria-busy"))
      run(claims, report, (rechecker) => rechecker.report(report));
  };
  main.append(make("div.recheck", make("p", button, " ", note), report));
}
