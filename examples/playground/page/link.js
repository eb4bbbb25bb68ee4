// The settings as the hash of an address, and back. docs/playground.md lists the names.
import { infoOf } from "./engine.js";
import { cornerOf, stepOf, usual } from "./settings.js";

const dashed = (name) => name.replace(/[_.]/g, "-");

/** @returns {never} */
function refuse(name, text, wanted) {
  throw new Error(`${name} is '${text}'; it must be ${wanted}`);
}

function flagOf(name, text) {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : refuse(name, text, "true or false");
}

const wholeOf = (name, text) => (/^-?\d{1,10}$/.test(text) ? Math.max(0, text) : refuse(name, text, "a whole number"));

function jsonOf(name, text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name}: ${error.message}`, { cause: error });
  }
}

/** The settings, and the player's speed and step if the link gives them. */
export function read(hash) {
  const given = new URLSearchParams(hash);
  const plan = given.has("plan") ? { ...jsonOf("plan", given.get("plan")) } : { ...usual.plan };
  const link = { settings: { ...usual, plan }, speed: null, step: null };
  const { settings } = link;
  if (given.has("topology")) delete plan.size;
  for (const [name, text] of given) {
    const step = () => (text.startsWith("{") ? jsonOf(name, text) : text);
    if (name === "generator" || name === "topology") plan[name] = step();
    else if (name === "pass") plan.pass = [plan.pass ?? [], step()].flat();
    else if (name === "size" || name === "mask" || name === "endless") plan[name] = text;
    else if (name === "seed") settings.seed = text;
    else if (name === "floor") settings.floor = wholeOf(name, text);
    else if (name === "color-by") settings.coloring = text.toLowerCase();
    else if (name === "palette") settings.palette = text.toLowerCase();
    else if (name === "solution" || name === "graph") settings[name] = flagOf(name, text);
    else if (name === "walls" && /^(block|thin)$/i.test(text)) settings.thin = /thin/i.test(text);
    else if (name === "walls") refuse(name, text, "block or thin");
    else if (name === "speed") link.speed = text;
    else if (name === "step") link.step = wholeOf(name, text);
    else if (name !== "plan") throw new Error(`there is no setting '${name}'`);
  }
  return link;
}

/** "bsp min-room=4", or JSON where words will not do. */
function textOf(step) {
  const { type, ...options } = stepOf(step);
  const isPlain = (name) => infoOf(type).options.some((option) => option.name === name && option.kind !== "other");
  if (!Object.keys(options).every(isPlain)) return JSON.stringify(step);
  return [dashed(type), ...Object.entries(options).map(([name, value]) => `${dashed(name)}=${value}`)].join(" ");
}

/** The plan must be in the library's spelling. */
export function write({ settings, speed, step }) {
  const { generator, topology, pass = [], ...others } = settings.plan;
  if (others.endless && Object.keys(others.endless).every((name) => name === "corner")) others.endless = cornerOf(others);
  const simple = ["size", "mask", "endless"].filter((name) => typeof others[name] === "string");
  const rest = Object.entries(others).filter(([name]) => !simple.includes(name));
  // Without a plan, a link has the usual size.
  const needsPlan = rest.length > 0 || !(others.size || topology);
  const pairs = [
    ["generator", generator && textOf(generator)],
    ["topology", topology && textOf(topology)],
    ...pass.map((it) => ["pass", textOf(it)]),
    ...simple.map((name) => [name, others[name]]),
    ["plan", needsPlan ? JSON.stringify(Object.fromEntries(rest)) : null],
    ["seed", settings.seed],
    ["floor", settings.floor || null],
    ["color-by", settings.coloring],
    ["palette", settings.palette],
    ["walls", settings.thin ? "thin" : null],
    ["solution", settings.solution || null],
    ["graph", settings.graph],
    ["speed", speed],
    ["step", step],
  ].filter(([, value]) => value !== null && value !== undefined);
  return String(new URLSearchParams(pairs)).replaceAll("%3D", "=").replaceAll("%2C", ",");
}
