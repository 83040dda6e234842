// Small helpers for the page's elements.
import { say } from "./site.js";

export const CLAIM = "[data-claim]";

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** @type {(node: EventTarget | null, selector: string) => HTMLElement | null} */
export const up = (node, selector) => (node instanceof Element ? node.closest(selector) : null);

export const main = all("main")[0] ?? document.body;

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element, named as in `p.lead`. Strings among its children stay text.
 * @param {string} name @param {Child[]} children
 */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (tag === "button") element.setAttribute("type", "button");
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @type {(href: string, ...children: Child[]) => HTMLElement} */
export const link = (href, ...children) => Object.assign(make("a", ...children), { href });

/** What scrolls must be reachable by keyboard. @param {HTMLElement} box */
export function reach(box) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

/** A claim's text without the marks of its notes and citations. @param {HTMLElement} claim */
export function textOf(claim) {
  if (claim.dataset.condition) return say("condition");
  const copy = /** @type {HTMLElement} */ (claim.cloneNode(true));
  all(".citation, .note-mark, .claim-button, annotation", copy).forEach((mark) => mark.remove());
  return copy.textContent ?? "";
}
