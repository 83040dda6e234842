// Ties a film to the page that shows it: its transcript's times, and its video.
import { all, link, up } from "./dom.js";
import { address, say } from "./site.js";

/** @param {string} url */
const withoutMoment = (url) => url.split("#")[0];

export function tieFilms() {
  const frames = () => /** @type {HTMLIFrameElement[]} */ (all(".film iframe"));
  for (const frame of frames()) {
    const video = withoutMoment(frame.src).replace(/\.svg$/, ".mp4");
    if (globalThis.proofpressVideos?.some((path) => address(path) === video))
      frame.parentElement?.querySelector("figcaption")?.append(" · ", link(video, say("video")));
  }
  document.addEventListener("click", (event) => {
    const time = /** @type {HTMLAnchorElement | null} */ (up(event.target, ".cue a"));
    const frame = time && frames().find(({ src }) => withoutMoment(src) === withoutMoment(time.href));
    if (!frame || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // A page opened from disk may not reach into its frame, and a new frame adds nothing to the history.
    const moved = Object.assign(/** @type {HTMLIFrameElement} */ (frame.cloneNode()), { src: time.href });
    frame.replaceWith(moved);
    moved.scrollIntoView({ block: "center" });
    moved.focus({ preventScroll: true });
  });
}
