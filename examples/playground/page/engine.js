// The library, through bridge.cpp. It holds one level at a time. A bad request throws its message.
import load from "./delvekit.js";

const wasm = await load();

/** The bytes last only until the next request. */
function ask(command, text = "") {
  const answered = wasm.ccall("ask", "boolean", ["string", "string"], [command, String(text)]);
  const from = wasm._reply_data();
  const bytes = wasm.HEAPU8.subarray(from, from + wasm._reply_size());
  if (!answered) throw new Error(new TextDecoder().decode(bytes));
  return bytes;
}

const json = (command, text) => JSON.parse(new TextDecoder().decode(ask(command, text)));

function image(command, text) {
  const { buffer } = ask(command, text).slice();
  const [width, height] = new Int32Array(buffer, 0, 2);
  return new ImageData(new Uint8ClampedArray(buffer, 8), width, height);
}

/** Makes a level from pairs of name and text, and describes it. */
export function make(settings) {
  const lines = settings.map(([name, text]) => `${name}=${text}`).join("\n");
  // ccall copies the text to the stack.
  if (lines.length > 4000) throw new Error("the settings are longer than 4000 characters");
  return json("make", lines);
}

export const catalog = json("catalog");
export const seek = (step) => json("seek", step);
export const edges = (scale) => json("edges", scale);
export const draw = (scale) => image("draw", scale);
export const probe = (x, y) => json("probe", `${x},${y}`);
export const picture = () => image("picture");
export const tileset = () => image("tileset");
export const terrain = () => image("terrain");
export const write = (format) => ask("write", format).slice();
