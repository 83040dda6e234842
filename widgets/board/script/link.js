// Gives each of the oracle's boards an address, such as `#board=1,2,3/4,5,6/8,7,0`.
import { all, part } from "./dom.js";

/** @import { Board } from "engine" */

/**
 * @param {HTMLElement} root
 * @param {(text: string) => void} open Gets the board that the page's address names.
 * @param {(text: string) => void} tell
 */
export function linkBoard(root, open, tell) {
  /** @type {HTMLAnchorElement} */
  const anchor = part(root, "link");
  const figure = /** @type {HTMLElement} */ (root.closest(".widget"));
  const place = all(document.body, '.widget[data-widget="oracle"]').indexOf(figure);
  const key = place > 0 ? `board${place + 1}` : "board";

  anchor.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(history.state, "", anchor.href);
    try {
      await navigator.clipboard.writeText(anchor.href);
      tell("Link copied.");
    } catch {
      tell("The link to this board is in the address bar.");
    }
  });
  addEventListener("hashchange", follow);

  function follow() {
    const text = new URLSearchParams(location.hash.slice(1)).get(key);
    if (text === null) return;
    open(text);
    requestAnimationFrame(() => figure.scrollIntoView({ block: "center", behavior: "instant" }));
  }

  /** @param {Board} board */
  function point(board) {
    anchor.href = `#${key}=${board.text.replaceAll(" ", ",")}`;
  }

  return { follow, point };
}
