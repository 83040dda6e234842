// The part of a panel that rechecks one claim, and shows the rows that it came from.
import { make } from "../../page/script/dom.js";
import { say, site, stepsOf } from "../../page/script/site.js";
import { fitTable } from "../../page/script/tables.js";
import { engineFor } from "./engine.js";
import { complaint, judge, marked, read } from "./verdicts.js";

const FIRST_ROWS = 6;
const MORE_ROWS = 100;

/** @typedef {{line: number, cells: [text: string, role: "counted" | "tested" | "unread"][]}} Row */
/** @typedef {{column: number, count: number, exact: string, text: string}} Total The sum of the counted cells. */
/**
 * @typedef {object} Rows What a claim read of one table.
 * @property {string} verifier
 * @property {string[]} columns
 * @property {number} all
 * @property {{count: number, rows: Row[]}} counted
 * @property {{count: number, rows: Row[]}} tested
 * @property {Total | null} total
 */

/** A number, a date or the like, which no line may end within. */
const FIGURE = /^\S*\d.{0,20}$/;

/** @param {HTMLElement} claim @param {HTMLElement} into @param {HTMLElement} last Takes the verdict. */
export async function rows(claim, into, last) {
  const [verdict] = await judge(claim);
  const engine = await engineFor([claim]);
  /** @type {(skip: number, take: number) => Rows[]} */
  const ask = (skip, take) => JSON.parse(engine.rows(read(claim), skip, take));
  const tables = ask(0, FIRST_ROWS).flatMap((first, at) => parts(claim, first, (skip) => ask(skip, MORE_ROWS)[at]));
  // A cross must not wait at the foot of a long panel.
  into.replaceChildren(...(verdict.problem ? [outcome(verdict)] : []), ...tables);
  last.replaceChildren(...(verdict.problem ? [] : [outcome(verdict)]));
  into.querySelectorAll("table").forEach(fitTable);
}

/** @param {Verdict} verdict */
function outcome(verdict) {
  if (verdict.problem) return marked("p", false, complaint(verdict));
  if (verdict.standing !== "none") return marked("p", true, say(`holds.${verdict.standing}`));
  return make("p.claim-how", say("cannot", { why: say(`why.${verdict.why}`) }));
}

/** The counted rows, then a fold for those that were only tested. @param {HTMLElement} claim @param {Rows} first @param {(skip: number) => Rows} next */
function parts(claim, first, next) {
  const { counted, tested, all, total } = first;
  const marks = counted.rows.some(({ cells }) => cells.some(([, role]) => role === "counted"));
  const key = counted.count === 1 ? "rows.one" : counted.count === all ? "rows.all" : "rows.some";
  const caption = `${say(key, { count: counted.count, all })} ${marks ? say("rows.marked") : ""}`;
  const fold = make("details", make("summary", say(tested.count === 1 ? "rows.tested.one" : "rows.tested", { count: tested.count })));
  fold.addEventListener("toggle", () => {
    if (fold.children.length === 1) fold.append(...table(first, "tested", next, []));
    fold.querySelectorAll("table").forEach(fitTable);
  });
  return [
    ...(counted.count ? [make("p.claim-how", caption), ...table(first, "counted", next, total ? working(claim, total) : [])] : []),
    ...(tested.count ? [fold] : []),
  ];
}

/**
 * The lines under a column, where its sum is the figure, leads to it as a mean, or is one of its steps.
 * @param {HTMLElement} claim @param {Total} total @returns {[string, string][]}
 */
function working(claim, { exact, text, count }) {
  const [top, bottom = "1"] = (claim.getAttribute("value") ?? "").split("/");
  const is = (/** @type {number} */ value) => top !== "" && Math.abs(+top / +bottom - value) <= Math.abs(value) * 1e-12;
  const digits = (/** @type {string} */ figure) => figure.replace(/\D/g, "");
  /** @type {[string, string]} */
  const sum = [say("rows.total"), text];
  if (is(+exact) || stepsOf(claim).some(({ value }) => digits(value ?? "") === digits(text))) return [sum];
  return is(+exact / count) ? [sum, [say("rows.divided", { count }), claim.textContent ?? ""]] : [];
}

/** @param {Rows} first @param {"counted" | "tested"} role @param {(skip: number) => Rows} next @param {[string, string][]} foot */
function table(first, role, next, foot) {
  const published = site.verifiers[first.verifier]?.published;
  const hasLines = published?.file && !published.extract;
  const row = (/** @type {Row} */ { line, cells }) =>
    make(
      "tr",
      ...cells.map(([text, own]) => make(`td.${own}${FIGURE.test(text) ? ".whole" : ""}`, own === "counted" ? make("mark", text) : text)),
      hasLines && make("td.unread", String(line)),
    );
  const names = hasLines ? [...first.columns, say("rows.line")] : first.columns;
  if (!first.columns.length) return [];
  const head = make("thead", make("tr", ...names.map((name) => make(name.trim() ? "th" : "td", name))));
  const body = make("tbody", ...first[role].rows.map(row));
  const more = make("button.claim-action");
  const moreRow = make("tr", Object.assign(make("td", more), { colSpan: names.length }));
  const whole = make("table.claim-table", head, body, make("tfoot", moreRow, ...foot.map((line) => footRow(line, first.total?.column ?? 0, names.length))));
  const update = () => {
    const left = first[role].count - body.children.length;
    more.textContent = say("rows.more", { count: Math.min(left, MORE_ROWS) });
    if (left > 0) return;
    more.closest("dialog")?.focus({ preventScroll: true });
    moreRow.remove();
  };
  more.onclick = () => {
    body.append(...next(body.children.length)[role].rows.map(row));
    update();
    fitTable(whole);
  };
  update();
  return [whole];
}

/** A figure under its column, with its label beside it. @param {[string, string]} line @param {number} column @param {number} width */
function footRow([label, figure], column, width) {
  const cells = Array.from({ length: width }, () => make("td"));
  cells[column].append(make("b", figure));
  if (column > 0) cells[column - 1].append(label);
  else cells[0].append(" ", make("span", label));
  return make("tr.claim-working", ...cells);
}
