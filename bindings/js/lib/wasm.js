// The library, through src/exports.cpp. src/wire.hpp describes the three parts of a message.
import instantiate from "./delvekit.js";

/** What the library refuses, with its reason. */
export class DelvekitError extends Error {
  name = "DelvekitError";
}

/** @param {URL} url */
async function bytesAt(url) {
  // An import of node:fs would trouble bundlers.
  if (url.protocol === "file:") return /** @type {any} */ (globalThis).process.getBuiltinModule("fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new DelvekitError(`${url} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

const wasm = await instantiate({ wasmBinary: await bytesAt(new URL("delvekit.wasm", import.meta.url)) });
const [TEXT, BYTES, REST] = [0, 1, 2];
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @typedef {{ tiles: Uint8Array, rest: Uint8Array }} Packed A level, as it crosses. */

/** @param {number} part */
function take(part) {
  const from = wasm._part_data(part);
  return wasm.HEAPU8.slice(from, from + wasm._part_size(part));
}

/** @param {number} succeeded */
function check(succeeded) {
  if (!succeeded) throw new DelvekitError(decoder.decode(take(TEXT)));
}

/** @param {number} part @param {Uint8Array} bytes */
function put(part, bytes) {
  check(wasm._resize_part(part, bytes.length));
  wasm.HEAPU8.set(bytes, wasm._part_data(part));
}

/** As JSON.stringify, but a BigInt goes as its digits. @param {unknown} value */
export const stringify = (value) => JSON.stringify(value, (_, it) => (typeof it === "bigint" ? String(it) : it));

/**
 * Returns the text of the reply. Its other parts last until the next request.
 * @param {string} command @param {object} [request] @param {Packed} [level]
 */
export function ask(command, request, level) {
  put(TEXT, encoder.encode(stringify({ command, ...request })));
  if (level) {
    put(BYTES, level.tiles);
    put(REST, level.rest);
  }
  check(wasm._ask());
  return decoder.decode(take(TEXT));
}

/** A long text goes as bytes, which spares escaping it. @param {string} command @param {string} text */
export function askAbout(command, text) {
  put(BYTES, encoder.encode(text));
  return ask(command);
}

/** @returns {Packed} */
export const repliedLevel = () => ({ tiles: take(BYTES), rest: take(REST) });

export const repliedNumbers = () => new Int32Array(take(BYTES).buffer);

/** @param {string} reply @returns {import("./types.js").Picture} */
export const repliedPicture = (reply) => ({ ...JSON.parse(reply), data: new Uint8ClampedArray(take(BYTES).buffer) });

/** @param {number} slot @param {bigint} seed @param {number} floor */
export function make(slot, seed, floor) {
  check(wasm._make(slot, seed, floor));
  return repliedLevel();
}
