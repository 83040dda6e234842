// Improves a page that is whole without it: links on headings, notes in the margin, and folds that open.
import { CLAIM, all, link, main, reach, up } from "./dom.js";
import { say } from "./site.js";
import { fitTable } from "./tables.js";
import { labels } from "./template.js";

export function aidReading() {
  for (const heading of all(":is(h2, h3, h4)[id]:not(:has(a))", main)) {
    const self = link(`#${encodeURIComponent(heading.id)}`);
    self.className = "heading-link";
    self.setAttribute("aria-label", labels.heading ?? say("heading"));
    heading.append(self);
  }
  all(".note-back").forEach((back) => back.setAttribute("aria-label", say("note-back")));
  // On paper an address follows each link, unless the link is its own address.
  const bare = (/** @type {string | null} */ text) => text?.trim().replace(/^https?:\/\/|\/$/g, "");
  for (const anchor of all("a[href^=http]", main))
    if (bare(anchor.textContent) === bare(anchor.getAttribute("href"))) anchor.classList.add("bare");
  all("main > .notes")[0]?.classList.add("in-margin");
  arrange();
  reveal();
  new ResizeObserver(arrange).observe(main);
  addEventListener("resize", arrange);
  addEventListener("hashchange", reveal);
}

function arrange() {
  for (const math of all("math"))
    math.classList.toggle("too-wide", math.scrollWidth > (up(math, "p, li") ?? main).clientWidth);
  all("pre, math.too-wide, math[display=block]").forEach(reach);
  all("table:not(.widget *)", main).forEach(fitTable);
  all(".widget table", main).forEach(reach);
  let floor = 0;
  for (const note of all(".in-margin > ol > li")) {
    const at = document.getElementById(note.id.replace(/note(:\d+)$/, "mark$1"));
    const top = (at?.getBoundingClientRect().top ?? 0) - main.getBoundingClientRect().top;
    floor = Math.max(floor, top);
    note.style.top = `${floor}px`;
    floor += note.offsetHeight + 4;
  }
}

function reveal() {
  const target = all(":target")[0];
  for (let fold; (fold = up(target, "details:not([open])"));) fold.setAttribute("open", "");
  if (target?.matches(`${CLAIM}, .in-margin li`)) target.scrollIntoView({ block: "nearest" });
}
