// Starts a stock Firefox, which Playwright drives by WebDriver BiDi.
//
// That protocol cannot yet emulate media or turn scripts off, and Playwright's `tap` does nothing
// over it, so each is supplied here. This reaches into the Playwright that package.json pins.
import { firefox } from "playwright-core";

const MISSING_COMMAND = "emulation.setMediaFeaturesOverride";
const NAVIGABLES = "chrome://remote/content/shared/NavigableManager.sys.mjs";
/** Firefox's flags for a kind of pointer. */
const [COARSE, FINE, HOVER] = [1, 2, 4];
/** One process for all pages, and none of the work that a browser does for its user. */
const THRIFTY = {
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
  "layout.frame_rate": 30,
  "browser.newtab.preload": false,
  "browser.pagethumbnails.capturing_disabled": true,
  "browser.translations.enable": false,
  "places.history.enabled": false,
  "reader.parse-on-load.enabled": false,
};

const inside = (object) => object._connection.toImpl(object);

/** Settings hold for the whole browser, so use one context at a time. */
export async function launchFirefox(executablePath) {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath,
    args: ["--remote-allow-system-access"],
    // As on a phone, scroll bars take no room.
    firefoxUserPrefs: { "ui.useOverlayScrollbars": 1, ...THRIFTY },
  });
  const session = inside(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, given) => (method === MISSING_COMMAND ? {} : send(method, given));
  const configure = await configurer(send);

  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options = {}) => {
    await configure(setPreferences, preferences(options));
    const context = await newContext(options);
    const newPage = context.newPage.bind(context);
    context.newPage = async () => complete(await newPage(), options, configure);
    return context;
  };
  return browser;
}

/** Puts a finger on the first point, draws it through the rest, and lifts it. */
export function touchInFirefox(page, points) {
  const session = inside(page).delegate._session;
  const [first, ...rest] = points.map(({ x, y }) => ({ type: "pointerMove", x, y }));
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" } };
  return session.send("input.performActions", {
    context: session.sessionId,
    actions: [{ ...finger, actions: [first, down, ...rest, up] }],
  });
}

async function complete(page, { javaScriptEnabled = true }, configure) {
  const { delegate } = inside(page);
  const setOnTab = (values) => configure(setTab, NAVIGABLES, delegate._session.sessionId, values);
  await setOnTab({ allowJavascript: javaScriptEnabled });
  delegate.rawTouchscreen.tap = (_, x, y) => touchInFirefox(page, [{ x, y }]);
  page.emulateMedia = async ({ media = "screen", ...features }) => {
    await configure(setPreferences, mediaPreferences(features));
    await setOnTab({ mediumOverride: media });
    await page.waitForFunction((query) => matchMedia(query).matches, media);
  };
  return page;
}

function preferences({ colorScheme = "light", reducedMotion = "no-preference", ...options }) {
  const pointer = options.hasTouch ? COARSE : FINE | HOVER;
  return {
    ...mediaPreferences({ colorScheme, reducedMotion }),
    "dom.w3c_touch_events.enabled": Number(options.hasTouch ?? false),
    "ui.primaryPointerCapabilities": pointer,
    "ui.allPointerCapabilities": pointer,
  };
}

function mediaPreferences({ colorScheme, reducedMotion }) {
  return {
    "layout.css.prefers-color-scheme.content-override": { dark: 0, light: 1 }[colorScheme],
    "ui.prefersReducedMotion": { reduce: 1, "no-preference": 0 }[reducedMotion],
  };
}

/** Returns a function that runs another in the browser's own window. */
async function configurer(send) {
  const { contexts } = await send("browsingContext.getTree", { "moz:scope": "chrome" });
  return async (action, ...given) => {
    const { exceptionDetails } = await send("script.evaluate", {
      expression: `(${action})(...${JSON.stringify(given)})`,
      target: { context: contexts[0].context },
      awaitPromise: false,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
  };
}

/* global Services, ChromeUtils */
function setPreferences(values) {
  for (const [name, value] of Object.entries(values)) Services.prefs.setIntPref(name, value);
}

function setTab(module, tab, values) {
  const { NavigableManager } = ChromeUtils.importESModule(module);
  Object.assign(NavigableManager.getBrowsingContextById(tab), values);
}
