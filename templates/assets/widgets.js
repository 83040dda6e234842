// The widget runtime: exchanges each figure's still picture for the live widget, or says why not.
// A figure's `data-state` goes from absent to "loading", and then to "live" or "failed".
(() => {
  "use strict";

  /** @type {Map<string, string>} */
  const modules = new Map();

  globalThis.proofpress = {
    widget(name, mount) {
      for (const figure of figures()) {
        const taken = ["loading", "live"].includes(figure.dataset.state ?? "");
        if (figure.dataset.widget === name && !taken) start(figure, mount, modules.get(name));
      }
    },
    wasm(name, base64) {
      modules.set(name, base64);
    },
  };

  // Deferred scripts have all run by now, so a figure that is still waiting has no script.
  document.addEventListener("DOMContentLoaded", () => {
    for (const figure of figures()) {
      if (!figure.dataset.state) keepStill(figure, "failed", "its script did not load");
    }
  });

  function figures() {
    return /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll(".widget[data-widget]")
    );
  }

  /**
   * @param {HTMLElement} figure
   * @param {Mount} mount
   * @param {string | undefined} base64
   */
  async function start(figure, mount, base64) {
    keepStill(figure, "loading", "it has not finished starting");
    const live = document.createElement("div");
    live.className = "widget-live";
    // In the page, so that a widget can measure its width, but taking no room until it is ready.
    live.style.cssText = "height:0;overflow:hidden;visibility:hidden";
    const still = part(figure, "still");
    if (still) still.after(live);
    else figure.prepend(live);
    try {
      const values = JSON.parse(part(figure, "values")?.textContent ?? "{}", revive);
      await mount(live, values, base64 === undefined ? undefined : decode(base64));
    } catch (error) {
      live.remove();
      keepStill(figure, "failed", explain(error, base64 !== undefined));
      return;
    }
    for (const property of ["height", "overflow", "visibility"])
      live.style.removeProperty(property);
    // A site's stylesheet may set `display`, which would win over the `hidden` attribute.
    for (const replaced of [still, part(figure, "why")])
      replaced?.style.setProperty("display", "none");
    figure.dataset.state = "live";
  }

  /**
   * Restores the numbers that JSON would have rounded.
   * @param {string} _key
   * @param {any} value
   */
  function revive(_key, value) {
    if (value === null || typeof value !== "object" || Object.keys(value).length !== 1)
      return value;
    if (typeof value.$int === "string") return BigInt(value.$int);
    return typeof value.$exact === "string" ? value.$exact : value;
  }

  /** @param {string} base64 */
  function decode(base64) {
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  }

  /**
   * @param {unknown} error
   * @param {boolean} hasWasm
   */
  function explain(error, hasWasm) {
    if (hasWasm && typeof WebAssembly === "undefined")
      return "this browser does not run WebAssembly";
    return `it could not start (${error instanceof Error ? error.message : error})`;
  }

  /**
   * @param {HTMLElement} figure
   * @param {"loading" | "failed"} state
   * @param {string} reason
   */
  function keepStill(figure, state, reason) {
    figure.dataset.state = state;
    const why = part(figure, "why");
    const what = part(figure, "still")?.hasChildNodes() ? "a still picture" : "missing";
    if (why) why.textContent = `This figure is ${what} because ${reason}.`;
  }

  /**
   * @param {HTMLElement} figure
   * @param {string} name
   * @returns {HTMLElement | null}
   */
  function part(figure, name) {
    return figure.querySelector(`:scope > .widget-${name}`);
  }
})();
