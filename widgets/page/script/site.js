// The site's wording and verifiers, which the generator writes ahead of this script.

export const site = globalThis.proofpressSite;

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
site.root ??= new URL("../", script.src).href;

/** The address of a file of the site. @param {string} path */
export const address = (path) => site.root + path.replace(/^\//, "");

/**
 * A text of parts/wording.txt with its slots filled.
 * @param {string} key Without `page.`.
 * @param {Record<string, string | number>} [slots]
 */
export const say = (key, slots = {}) =>
  (site.wording[key] ?? key).replace(/\{(.*?)\}/g, (_, name) =>
    typeof slots[name] === "number" ? count(slots[name]) : (slots[name] ?? ""),
  );

/**
 * A number with the marks of the page's language and, like its figures, the digits 0 to 9.
 * @type {(number: number, options?: object) => string}
 */
export function count(number, options) {
  try {
    return number.toLocaleString(document.documentElement.lang || "en", { numberingSystem: "latn", ...options });
  } catch {
    return number.toLocaleString("en", options);
  }
}

/** @param {number} bytes */
export function weight(bytes) {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", Math.ceil(bytes / 1e3)] : ["megabyte", bytes / 1e6];
  return count(size, { style: "unit", unit, maximumFractionDigits: 1 });
}

/** The names of the verifiers that these claims read. @param {HTMLElement[]} claims */
export const readBy = (claims) => [
  ...new Set(claims.flatMap((claim) => claim.dataset.reads?.split(" ") ?? [])),
];

/** Whether the browser has what it needs to work this claim out. @param {HTMLElement} claim */
export const isCheckable = (claim) => "recheck" in claim.dataset;

/** What must be loaded to recheck these claims. @param {HTMLElement[]} claims */
export const publishedFor = (claims) =>
  readBy(claims.filter(isCheckable)).flatMap((name) => site.verifiers[name]?.published ?? []);

/** Runs a script of the site, which a page opened from disk may do though it may not fetch. @param {string} path */
export function load(path) {
  const element = Object.assign(document.createElement("script"), { src: address(path) });
  element.setAttribute("charset", "utf-8");
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error(say("not-loaded", { file: path.split("?")[0] })));
    document.head.append(element);
  }).finally(() => element.remove());
}

/** @typedef {{words: string, value?: string, about?: string, link?: string}} Step A theorem has a `link`. */

/** The steps by which a claim was worked out. @type {(claim: HTMLElement) => Step[]} */
export const stepsOf = (claim) => JSON.parse(claim.dataset.steps ?? "[]");
