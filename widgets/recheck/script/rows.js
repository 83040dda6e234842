// The part of a panel that rechecks one claim and shows the rows that it came from.
import { make, reach } from "../../page/script/dom.js";
import { say, site } from "../../page/script/site.js";
import { engineFor } from "./engine.js";
import { complaint, judge, marked, read } from "./verdicts.js";

const FIRST_ROWS = 6;
const MORE_ROWS = 100;

/**
 * @typedef {object} Rows Some of the rows that a claim used in one table.
 * @property {string} verifier
 * @property {string[]} columns Those used come first.
 * @property {number} used How many columns were used.
 * @property {number} label The column that names a row, if it leads: 1 or 0.
 * @property {number} count @property {number} all
 * @property {string[][]} rows Each starts with its line in the file.
 */

/** @param {HTMLElement} claim @param {HTMLElement} into */
export async function rows(claim, into) {
  const [verdict] = await judge(claim);
  const engine = await engineFor([claim]);
  /** @type {(skip: number, take: number) => Rows[]} */
  const ask = (skip, take) => JSON.parse(engine.rows(read(claim), skip, take));
  const tables = ask(0, FIRST_ROWS).map((first, at) => table(first, (skip) => ask(skip, MORE_ROWS)[at].rows));
  into.replaceChildren(outcome(verdict), ...tables.flat());
  into.querySelectorAll("table").forEach(reach);
}

/** @param {Verdict} verdict */
function outcome(verdict) {
  if (verdict.problem) return marked("p", false, complaint(verdict));
  if (verdict.standing !== "none") return marked("p", true, say(`holds.${verdict.standing}`));
  return make("p.claim-how", say("cannot", { why: say(`why.${verdict.why}`) }));
}

/** @param {Rows} first @param {(skip: number) => string[][]} next */
function table({ verifier, columns, used, label, count, all, rows: shown }, next) {
  const isUsed = (/** @type {number} */ column) => column >= label && column < label + used;
  const cell = (/** @type {string} */ text, /** @type {number} */ column) =>
    isUsed(column) ? make("td.used", make("mark", text)) : make("td", text);
  const row = (/** @type {string[]} */ [line, ...cells]) => make("tr", ...cells.map(cell), make("td", line));
  const heading = (/** @type {string} */ name) => make(name.trim() ? "th" : "td", name);
  const body = make("tbody", ...shown.map(row));
  const head = make("thead", make("tr", ...[...columns, say("rows.line")].map(heading)));
  const file = decodeURIComponent(site.verifiers[verifier].published?.file?.split("/").pop() ?? verifier);
  const more = make("button.claim-action");
  const update = () => {
    const left = count - body.children.length;
    more.textContent = say("rows.more", { count: Math.min(left, MORE_ROWS) });
    if (left === 0) more.closest("dialog")?.focus({ preventScroll: true });
    more.hidden = left === 0;
  };
  more.onclick = () => {
    body.append(...next(body.children.length).map(row));
    update();
  };
  update();
  const caption = make("p.claim-how", say(used ? "rows" : "rows.counted", { count, all, file }));
  return count ? [caption, make("table.claim-table", head, body), more] : [caption];
}
