// Starts the WebAssembly module, and gives it the published data that some claims read.
import packed from "engine-packed";
import instantiate, { Recheck } from "recheck-engine";
import { address, isCheckable, load, readBy, say, site } from "../../page/script/site.js";
import { unpack } from "./lzma.js";

/** A file larger than this is not fetched merely to be compared. */
const LARGEST_COMPARED = 2_000_000;

/** @type {Promise<Recheck> | undefined} */
let started;
/** @type {Map<string, Promise<void>>} */
const supplied = new Map();
/** @type {Map<string, [Published, string]>} */
const arrived = new Map();

/** @param {Published} head @param {string} text */
globalThis.proofpressPublished = (head, text) => arrived.set(head.name, [head, text]);

/**
 * The module, ready for these claims.
 * @param {HTMLElement[]} claims @param {boolean} [afresh] Load the data again, past any cache.
 */
export async function engineFor(claims, afresh) {
  const engine = await (started ??= start());
  const names = readBy(claims.filter(isCheckable));
  for (const name of names) if (afresh || !supplied.has(name)) supplied.set(name, supply(engine, name, afresh));
  await Promise.all(names.map((name) => supplied.get(name)));
  return engine;
}

async function start() {
  try {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    await instantiate({ module_or_path: unpack(bytes) });
  } catch (cause) {
    throw new Error(say("no-webassembly"), { cause });
  }
  return new Recheck(JSON.stringify(site.locale));
}

/** @param {Recheck} engine @param {string} name @param {boolean} [afresh] */
async function supply(engine, name, afresh) {
  const published = site.verifiers[name]?.published;
  if (!published) return;
  const query = afresh ? `?${Date.now()}` : "";
  // Data that does not arrive leaves its claims unchecked, and may be asked for again.
  await load(published.script + query).catch(() => supplied.delete(name));
  const [head, text] = arrived.get(name) ?? [];
  arrived.delete(name);
  if (!head || text === undefined) return;
  const { file, file_bytes: bytes = 0, standing } = published;
  const found = file && bytes <= LARGEST_COMPARED && (await digest(file + query));
  engine.add(name, standing === "results", head.version, found && found !== head.sha256 ? undefined : text);
}

/** The hash of the file that readers are offered, where a page may fetch it. @param {string} path */
async function digest(path) {
  if (!location.protocol.startsWith("http") || !crypto.subtle) return;
  const response = await fetch(address(path)).catch(() => undefined);
  if (!response?.ok) return;
  // Git may have changed its line ends.
  const bytes = new Uint8Array(await response.arrayBuffer()).filter((byte) => byte !== 13);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
