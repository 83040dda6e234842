// Reads the page as it stands, and has the module judge its claims.
import { Page } from "recheck-engine";
import { CLAIM, all, make, up } from "../../page/script/dom.js";
import { say } from "../../page/script/site.js";
import { engineFor } from "./engine.js";

/** An element and all within it, as the module takes them. @param {Element} root */
export function read(root) {
  const page = new Page();
  const walk = (/** @type {Node} */ node) => {
    if (node instanceof Text) page.text(node.data);
    if (!(node instanceof Element)) return;
    const attributes = Array.from(node.attributes).flatMap(({ name, value }) => [name.toLowerCase(), value]);
    page.start([node.localName, ...attributes].join("\0"));
    node.childNodes.forEach(walk);
    page.end();
  };
  walk(root);
  return page;
}

/** The chart or table that a claim stands in. @param {HTMLElement} claim */
export const frameOf = (claim) => up(claim, "figure.chart") ?? up(claim, "table");

/**
 * A verdict for each claim of the page, or for one.
 * @param {HTMLElement} [claim] @returns {Promise<Verdict[]>}
 */
export async function judge(claim) {
  const root = (claim && (frameOf(claim) ?? up(claim.parentNode, "p, li"))) ?? document.body;
  /** @type {(afresh: boolean) => Promise<Verdict[]>} */
  const ask = async (afresh) => {
    const engine = await engineFor(claim ? [claim] : all(CLAIM), afresh);
    return JSON.parse(engine.judge(read(root), claim && all(CLAIM, root).indexOf(claim)));
  };
  const verdicts = await ask(false);
  // A cache may pair today's page with yesterday's data.
  const doubt = location.protocol.startsWith("http") && verdicts.some(({ problem }) => problem);
  return doubt ? ask(true) : verdicts;
}

/** Why a claim gets a cross. @param {Verdict} verdict */
export const complaint = ({ problem, expected = "" }) => say(`problem.${problem}`, { expected });

/** A line that starts with a tick or a cross. @param {string} tag @param {boolean} holds @param {string} text */
export const marked = (tag, holds, text) =>
  make(`${tag}.recheck-${holds ? "holds" : "fails"}`, make("b", holds ? "✓" : "✗"), " ", text);
