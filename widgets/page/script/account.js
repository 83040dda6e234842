// What a claim says when it is opened: plain words first, and its formula folded away.
import { all, link, make, textOf } from "./dom.js";
import { rows } from "./recheck.js";
import { address, count, isCheckable, publishedFor, say, site, stepsOf } from "./site.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {Record<string, (claim: HTMLElement, first: boolean) => Child[]>} */
const KINDS = { computed: worked, checked: worked, cited, literal };

/** @param {HTMLElement} claim @param {boolean} first Only the first of a panel loads its rows unasked. */
export function account(claim, first) {
  const { claim: kind = "", given } = claim.dataset;
  const label = make(`b.kind-${kind}`, say(given ? "given" : kind));
  return make(
    `section.${kind}`,
    make("p.claim-head", label, " ", make(claim.dataset.condition ? "span" : "q", textOf(claim))),
    ...KINDS[kind](claim, first),
    ...(KINDS[kind] === worked ? [] : history(claim)),
  );
}

/** @type {(text?: string, name?: string) => Child} */
const line = (text, name = "p") => text && make(name, text);

/** A computed or checked claim: its words, its rows, the working, and then its source. @param {HTMLElement} claim @param {boolean} first */
function worked(claim, first) {
  const { says, how, about, from = "", claim: kind, why = "unpublished" } = claim.dataset;
  const steps = stepsOf(claim);
  const [table, verdict] = isCheckable(claim)
    ? rows(claim, first)
    : [null, line(say("cannot", { why: say(`why.${why}`) }), "p.claim-how")];
  const working = steps.length > 0 && make("ul.claim-steps", ...steps.map(step));
  return [
    line(says ?? lookedUp(from), "p.claim-says"),
    ...history(claim),
    table,
    working,
    kind === "computed" && line(unrounded(claim)),
    verdict,
    line(`${about ?? how ?? ""} ${kind === "checked" ? say(claim.dataset.condition ? "condition.about" : "guarded") : ""}`.trim(), "p.claim-how"),
    ...downloads(claim),
    formula(claim),
  ];
}

/** @param {import("./site.js").Step} step */
function step({ words, value, about, link: url }) {
  const proof = url && link(address(url), say("proof"));
  const head = url === undefined ? [words, value && ": ", value && make("b", value)] : [make("b", value), " ", words];
  return make("li", ...head, (about || proof) && make("small", about, " ", proof));
}

/** Words for a formula that only names a value. The generator words all the others. @param {string} from */
function lookedUp(from) {
  if (!/^[\p{L}\p{N}_]+(\.[\p{L}\p{N}_]+|\[\d+\]|\["[^"\\]*"\])+$/u.test(from)) return "";
  const steps = [...from.matchAll(/\.([\p{L}\p{N}_]+)|\[(\d+)\]|\["(.*?)"\]/gu)].map(
    ([, key, at, quoted]) => (at ? say("item", { number: +at + 1 }) : (key?.replaceAll("_", " ") ?? quoted)),
  );
  const name = steps.pop() ?? "";
  const [, last] = /\[(\d+)\]$/.exec(from) ?? [];
  if (last && steps.length) return say("looked-up-item", { number: +last + 1, place: steps.join(", ") });
  return say(steps.length ? "looked-up-in" : "looked-up", { name, place: steps.join(", ") });
}

/** The value before rounding, if the page prints another. @param {HTMLElement} claim */
function unrounded(claim) {
  const [, top, bottom] = /^(-?[\d.]+)(?:\/(\d+))?$/.exec(claim.getAttribute("value") ?? "") ?? [];
  const digits = (/** @type {string} */ text) => text.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  const text = claim.textContent ?? "";
  const style = text.includes("%") ? "percent" : "decimal";
  if (!top || !/\d/.test(text) || (!bottom && digits(top) === digits(text))) return "";
  if (!bottom && !top.includes(".") && style === "decimal")
    return say("exactly", { value: count(/** @type {any} */ (BigInt(top))) });
  // Either part of a fraction may be too long for a double.
  const spare = Math.max(0, Math.min(top.length, bottom?.length ?? 0) - 30);
  const [over, under] = [top, bottom ?? "1"].map((part) => +part.slice(0, part.length - spare));
  const shown = Math.min(15, Math.max(6, text.replace(/\D/g, "").length + 2));
  const exact = !bottom && digits(top).length <= 12;
  const value = count(over / under, { style, maximumSignificantDigits: exact ? 12 : shown });
  return Number.isFinite(over / under) ? say(exact ? "exactly" : "about", { value }) : "";
}

/** @param {HTMLElement} claim */
function cited(claim) {
  const { how = "", quote, at, evidence, note } = claim.dataset;
  const url = claim.dataset.url ?? /https?:\/\/\S+$/.exec(how)?.[0] ?? "";
  const work = [url, note ?? ""].reduce((text, part) => text.replace(part, ""), how).trim();
  const caveats = [note, all("main .sources-note")[0]?.textContent ?? ""];
  return [
    line(work.replace(/(\s*\.){2,}$/, "."), "p.claim-says"),
    quote && make("blockquote", quote),
    at && line(say("at", { page: at })),
    /^https?:/i.test(url) && make("p", link(url, say("work", { host: url.split("/")[2] }))),
    ...caveats.map((text) => text && line(say("caveat", { text }))),
    line(say(evidence ? `evidence.${evidence}` : "credited"), "p.claim-how"),
  ];
}

/** @param {HTMLElement} claim */
function literal(claim) {
  return [line(say("reason", { reason: claim.dataset.from ?? "" }), "p.claim-says")];
}

/** Each change to the figure, newest first. @param {HTMLElement} claim */
function history({ dataset }) {
  /** @type {DOMStringMap[]} */
  const changes = dataset.history ? JSON.parse(dataset.history) : dataset.changed ? [dataset] : [];
  return changes.map(({ was, changed = "", change, entry }) => {
    const key = `${change === "update" ? "updated" : "corrected"}${was ? "" : ".withheld"}`;
    const why = entry && link(address(`${site.log}#${encodeURIComponent(entry)}`), say("entry"));
    return make("p.claim-history", say(key, { was: was ?? "", date: changed }), " ", why);
  });
}

/** @param {HTMLElement} claim */
function downloads(claim) {
  return publishedFor([claim]).map(({ file, extract }) => {
    const name = decodeURIComponent(file?.split("/").pop() ?? "");
    const offer = file && Object.assign(link(address(file), say("download", { file: name })), { download: name });
    return offer && make("p.claim-download", offer, extract && make("small.claim-how", " ", say("extract")));
  });
}

/** @param {HTMLElement} claim */
function formula(claim) {
  const { from = "", recheck } = claim.dataset;
  /** @type {string[][]} */
  const definitions = JSON.parse(claim.dataset.let ?? "[]");
  const value = claim.getAttribute("value");
  const lines = [
    ...definitions.map(([name, text]) => `${name} = ${text}`),
    `${from} ${recheck?.startsWith("|") ? recheck : ""}`.trim(),
  ];
  return make(
    "details",
    make("summary", say("formula")),
    ...lines.map((text) => make("p", make("code", text))),
    value && value !== claim.textContent && make("p", make("code", `= ${value}`)),
    claim.dataset.claim === "checked" && claim.dataset.about && line(claim.dataset.how, "p.claim-how"),
  );
}
