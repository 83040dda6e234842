// Opens claims, and improves a page that is whole without it. Its words are in parts/provenance.html.
(() => {
  "use strict";
  const CLAIM = "[data-claim]";
  const CONTROL = "a[href], button, summary, label, input, select, textarea";

  /** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
  const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
  /** @type {(node: EventTarget | null, selector: string) => HTMLElement | null} */
  const up = (node, selector) => (node instanceof Element ? node.closest(selector) : null);

  const words = /** @type {HTMLTemplateElement} */ (all("#pp-provenance")[0]);
  const panel = /** @type {HTMLDialogElement} */ (all("dialog", words.content)[0]);
  const [list, record, closer] = all("div, a, button", panel);
  const address = record.getAttribute("href") ?? "";
  const main = all("main")[0] ?? document.body;
  /** @type {Map<EventTarget | null, HTMLElement>} Each button, and what holds its claims. */
  const holders = new Map();
  /** @type {Map<EventTarget | null, HTMLElement>} The reverse. */
  const buttons = new Map();
  /** @type {HTMLElement | undefined} */
  let opener;

  /** @type {(tag: string, className: string, label?: string) => HTMLElement} */
  const make = (tag, className, ariaLabel) =>
    Object.assign(document.createElement(tag), { className, ariaLabel });

  /** One button serves a claim and those inside it. @param {HTMLElement} claim */
  function prepare(claim) {
    // Widgets take their own clicks, and navigation only repeats titles.
    if (up(claim, ".widget-still, nav, .masthead, .correction-facts")) return;
    const control = up(claim, CONTROL);
    if (!control) claim.classList.add("claim");
    const holder = control ?? up(claim, "svg, math, [role=img]") ?? claim;
    if (buttons.has(holder) || up(holder.parentNode, ".claim")) return;
    let button = holder;
    if (holder.matches("span, data") && !holder.querySelector(`${CONTROL}, math`)) {
      button.setAttribute("role", "button");
    } else {
      const label = `${words.dataset.open}: ${claim.textContent?.slice(0, 80)}`;
      button = make("button", control ? "claim-button beside" : "claim-button", label);
      button.setAttribute("type", "button");
      if (holder.matches("td, th, li, dt, dd")) holder.append(button);
      else outside(holder).after(button);
    }
    Object.assign(button, { tabIndex: 0, ariaHasPopup: "dialog", ariaExpanded: "false" });
    holders.set(button, holder);
    buttons.set(holder, button);
  }

  /** The nearest element that a button may follow. @param {HTMLElement} node */
  const outside = (node) =>
    (node.matches("tr, thead, tbody, summary") && up(node, "table, details")) || node;

  /** A table is one tab stop, and arrow keys move within it. @param {HTMLElement} table */
  function rove(table) {
    const stops = all("[aria-haspopup]", table).filter((stop) => holders.has(stop));
    stops.slice(1).forEach((stop) => (stop.tabIndex = -1));
    table.addEventListener("keydown", (event) => {
      const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
      if (at < 0) return;
      const column = (/** @type {HTMLElement} */ stop) => stop.closest("td")?.cellIndex;
      const inLine = (/** @type {HTMLElement} */ stop) => column(stop) === column(stops[at]);
      const next = {
        ArrowLeft: stops[at - 1],
        ArrowRight: stops[at + 1],
        ArrowUp: stops.slice(0, at).findLast(inLine),
        ArrowDown: stops.slice(at + 1).find(inLine),
        Home: stops[0],
        End: stops.at(-1),
      }[event.key];
      if (!next) return;
      event.preventDefault();
      stops.forEach((stop) => (stop.tabIndex = stop === next ? 0 : -1));
      next.focus();
    });
  }

  /** @param {HTMLElement} claim */
  function account(claim) {
    const { claim: kind, from, how } = claim.dataset;
    const section = /** @type {HTMLElement} */ (all(`.${kind}`, words.content)[0].cloneNode(true));
    const [text, exact] = [claim.textContent ?? "", claim.getAttribute("value")];
    const value = [text, text.replaceAll(",", "")].includes(exact ?? "") ? "" : exact;
    for (const slot of all("[data-slot]", section)) {
      slot.textContent = { text, from, how, value }[slot.dataset.slot ?? ""] ?? "";
      if (!slot.textContent) (slot.matches("q") ? slot : up(slot, "p"))?.remove();
    }
    return section;
  }

  /** @param {HTMLElement} button @param {HTMLElement | null} [chosen] @param {number} [y] */
  function open(button, chosen, y = -1) {
    const again = opener === button;
    close(again);
    if (again) return;
    const holder = holders.get(button) ?? button;
    const held = [chosen ?? holder, holder, ...all(CLAIM, holder)];
    const claims = [...new Set(held)].filter((claim) => claim.matches(CLAIM));
    list.replaceChildren(...claims.map(account));
    const row = address.includes("#") && /^claim-\d+$/.test(claims[0].id);
    record.setAttribute("href", row ? `${address}:${claims[0].id}` : address);
    mark((opener = button), true);
    Object.assign(panel, { open: true }).style.cssText = "top: 0; left: 0";
    // A claim may run over several lines: stay by the one that was pressed.
    const lines = [...claims[0].getClientRects()];
    const line = lines.find((box) => box.top <= y && y <= box.bottom) ?? lines.at(-1);
    const { left, top, bottom } = line ?? button.getBoundingClientRect();
    const { width, height, x: x0, y: y0 } = panel.getBoundingClientRect();
    const above = bottom + height + 16 > innerHeight && top > height + 16;
    const x = Math.max(8, Math.min(left - 16, document.documentElement.clientWidth - width - 8));
    panel.style.cssText = `left: ${x - x0}px; top: ${(above ? top - height - 8 : bottom + 8) - y0}px`;
    reach(list);
    panel.focus();
  }

  /** @param {boolean} [refocus] */
  function close(refocus) {
    if (!opener) return;
    mark(opener, false);
    if (refocus) opener.focus();
    panel.open = false;
    opener = undefined;
  }

  /** @param {HTMLElement} button @param {boolean} on */
  function mark(button, on) {
    button.ariaExpanded = String(on);
    holders.get(button)?.classList.toggle("open", on);
  }

  /** What scrolls must be reachable by keyboard. @param {HTMLElement} box */
  function reach(box) {
    if (box.scrollWidth > box.clientWidth || (box === list && box.scrollHeight > box.clientHeight))
      box.tabIndex = 0;
  }

  function arrange() {
    for (const math of all("math"))
      math.classList.toggle("too-wide", math.scrollWidth > (up(math, "p, li") ?? main).clientWidth);
    all("pre, table, math.too-wide, math[display=block]").forEach(reach);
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

  document.addEventListener("click", ({ target, clientY }) => {
    if (target === closer) return close(true);
    if (up(target, ".provenance")) return;
    const chosen = up(target, CONTROL) ? null : up(target, ".claim");
    let button = holders.has(target) ? /** @type {HTMLElement} */ (target) : undefined;
    for (let at = chosen; at && !button; at = at.parentElement) button = buttons.get(at);
    // Selecting a claim's text is not a request to open it.
    const selecting =
      chosen && !getSelection()?.isCollapsed && getSelection()?.containsNode(chosen, true);
    if (button && !selecting) open(button, chosen, clientY);
    else close();
  });

  document.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (key === "Escape") close(true);
    if (holders.has(target) && (key === "Enter" || key === " ")) {
      event.preventDefault();
      open(target);
    }
    // Tabbing out of the panel carries on from the claim.
    if (key === "Tab" && (shiftKey ? [panel, list, record] : [closer]).includes(target)) {
      close(true);
      if (shiftKey) event.preventDefault();
    }
  });

  document.body.append(panel);
  all(CLAIM).forEach(prepare);
  all("table").forEach(rove);
  for (const heading of all(":is(h2, h3, h4)[id]:not(:has(a))", main)) {
    const link = make("a", "heading-link", words.dataset.heading);
    link.setAttribute("href", `#${encodeURIComponent(heading.id)}`);
    heading.append(link);
  }
  all("main > .notes")[0]?.classList.add("in-margin");
  arrange();
  reveal();
  new ResizeObserver(arrange).observe(main);
  addEventListener("resize", arrange);
  addEventListener("hashchange", reveal);
})();
