// The report on a whole page: how many claims have each standing, with a link to each.
import { CLAIM, all, link, make, textOf } from "../../page/script/dom.js";
import { say } from "../../page/script/site.js";
import { complaint, frameOf, judge, marked } from "./verdicts.js";

/** @typedef {Verdict & {claim: HTMLElement}} Judged */

/** @param {HTMLElement} into */
export async function report(into) {
  const verdicts = await judge();
  const claims = all(CLAIM);
  const judged = verdicts.map((verdict, at) => ({ ...verdict, claim: claims[at] }));
  const failed = judged.filter(({ problem }) => problem);
  // An altered chart or table gets one cross, and not one for each of its claims.
  const crosses = new Map(failed.map((one) => [(one.problem === "frame" && frameOf(one.claim)) || one.claim, one]));
  all("[data-verdict]").forEach((earlier) => delete earlier.dataset.verdict);
  for (const { claim, standing } of judged) claim.dataset.verdict = standing;
  for (const place of crosses.keys()) place.dataset.verdict = "fails";
  const [data, results, none] = ["data", "results", "none"].map((name) =>
    judged.filter(({ problem, standing }) => !problem && standing === name),
  );
  const passed = data.length + results.length;
  const summary = failed.length ? "report.fails" : passed ? "report.holds" : "report.nothing";
  const item = (/** @type {[HTMLElement, Judged]} */ [place, one]) =>
    make("li", place === one.claim ? linkTo(one) : linkToFrame(place), " ", complaint(one));
  into.replaceChildren(
    make("p", make("strong", say(summary, { held: passed, all: claims.length }))),
    ...(failed.length
      ? [marked("p", false, say("report.failed", { count: failed.length })), make("ul", ...Array.from(crosses, item))]
      : []),
    part("data", data, [[say("report.data.about"), data]]),
    part("results", results, [[say("report.results.about"), results]]),
    part("none", none, byReason(none)),
    make("p.claim-how", say("report.limit")),
  );
}

/** @param {string} name @param {Judged[]} judged @param {[string, Judged[]][]} groups */
function part(name, judged, groups) {
  const text = say(`report.${name}`, { count: judged.length });
  if (!judged.length) return make("p.claim-how", text);
  const links = (/** @type {Judged[]} */ some) =>
    make("ul.recheck-links", ...some.map((one) => make("li", linkTo(one))));
  return make(
    "details",
    name === "none" ? make("summary", text) : marked("summary", true, text),
    ...groups.flatMap(([about, some]) => [make("p", about), links(some)]),
  );
}

/** @param {Judged[]} judged @returns {[string, Judged[]][]} */
function byReason(judged) {
  return [...new Set(judged.map(({ why }) => why))].map((reason) => {
    const some = judged.filter(({ why }) => why === reason);
    return [say("report.why", { count: some.length, why: say(`why.${reason}`) }), some];
  });
}

/** @param {Judged} judged */
function linkTo({ claim }) {
  const text = textOf(claim).trim() || say("no-text");
  const brief = text.length > 48 ? `${text.slice(0, 47)}…` : text;
  return claim.id ? link(`#${encodeURIComponent(claim.id)}`, brief) : brief;
}

/** @param {HTMLElement} frame */
function linkToFrame(frame) {
  frame.id ||= `altered-${all("figure, table").indexOf(frame)}`;
  return link(`#${encodeURIComponent(frame.id)}`, say(frame.matches("table") ? "report.table" : "report.chart"));
}
