// The generators and the form, built from the catalog. They edit the settings, and then tell `events`.
import { button, byId, element, paint, spaced } from "./dom.js";
import { ask, catalog, infoOf } from "./engine.js";
import { row, rowsOf } from "./fields.js";
import { cornerOf, longestSide, sampleFlow, stepOf, usual } from "./settings.js";

const ofFamily = (family) => catalog.steps.filter((step) => step.family === family);
const first = ["delve", "cyclic", "flow"].map(infoOf);
const generators = [...new Set([...first, ...ofFamily("dungeon"), ...ofFamily("maze")])];
const shownMembers = ["generator", "topology", "pass", "size", "mask", "endless"];

/** Sends "change", whose detail is its cause: the same for all the changes of one drag or one word. */
export const events = new EventTarget();

/** As they stand in the form, which may be wrong. */
export let settings = null;

/** How each generator and topology was last tuned. */
const tuned = new Map();
let size = [];

const changed = (cause = {}) => events.dispatchEvent(new CustomEvent("change", { detail: cause }));
const stepFor = (type) => tuned.get(type) ?? structuredClone(type === "flow" ? sampleFlow : { type });

/** For a change that adds, removes or moves rows. */
function rearrange(change) {
  change(settings.plan);
  showPlan();
  changed();
}

function showGenerator(step) {
  const info = step && infoOf(step.type);
  const strip = byId("generators");
  for (const radio of strip.querySelectorAll("input")) radio.checked = radio.value === step?.type;
  const [whole, card] = [strip, strip.querySelector("label:has(:checked)") ?? strip].map((box) => box.getBoundingClientRect());
  strip.scrollLeft += Math.min(0, card.left - whole.left) + Math.max(0, card.right - whole.right);
  byId("title").textContent = info?.title ?? "A plan";
  byId("summary").textContent = info?.summary ?? "";
  byId("options").replaceChildren(...(step ? rowsOf(step, info, "generator") : []));
}

function passBox(step, index, all) {
  const info = infoOf(step.type);
  const move = (symbol, way, to) => button(symbol, () => {
    rearrange(({ pass }) => pass.splice(to, 0, ...pass.splice(index, 1)));
    byId("passes").children[to].querySelector("button:enabled").focus();
  }, { ariaLabel: `Move ${info.title} ${way}`, disabled: !(to in all) });
  const remove = button("Remove", () => {
    rearrange(({ pass }) => pass.splice(index, 1));
    byId("new-pass").focus();
  }, { ariaLabel: `Remove ${info.title}` });
  const heading = element("div", { title: info.summary },
    element("h3", {}, info.title), move("↑", "up", index - 1), move("↓", "down", index + 1), remove);
  return element("div", { className: "pass" }, heading, ...rowsOf(step, info, `pass[${index}]`));
}

function sideRow(name, axis) {
  const option = { name, help: `Type up to ${longestSide}`, kind: "whole", least: 15, most: 201 };
  return row(option, size[axis], "size", (value = "") => {
    size[axis] = value;
    settings.plan.size = size.join("x");
  });
}

function showShape() {
  const { mask, endless, topology } = settings.plan;
  const shape = byId("shape");
  shape.value = endless !== undefined ? "endless" : mask === "circle" ? "circle" : mask ? "drawn" : "rectangle";
  shape.namedItem("endless").disabled = Boolean(topology);
  byId("corner-row").hidden = endless === undefined;
  if (endless !== undefined) byId("corner").value = cornerOf(settings.plan);
}

function showPlan() {
  const { generator, topology, pass } = settings.plan;
  for (const step of [generator, topology]) if (step) tuned.set(step.type, step);
  showGenerator(generator);
  showShape();
  byId("topology").value = topology?.type ?? "";
  byId("size").replaceChildren(
    ...(topology ? rowsOf(topology, infoOf(topology.type), "topology") : ["width", "height"].map(sideRow)));
  byId("passes").replaceChildren(...pass.map(passBox));

  const isUnshown = ({ name, kind }) => kind === "other" && name in generator;
  const more = [
    ...(generator ? infoOf(generator.type).options.filter(isUnshown).map(({ name }) => name) : []),
    ...Object.keys(settings.plan).filter((name) => !shownMembers.includes(name)),
  ];
  byId("more").hidden = more.length === 0;
  byId("more-names").textContent = more.map(spaced).join(", ");
}

function setTopology(plan, type) {
  plan.topology = type ? stepFor(type) : undefined;
  plan.size = type ? undefined : size.join("x");
  if (!type) return;
  plan.endless = undefined;
  if (infoOf(plan.generator?.type)?.family !== "maze") Object.assign(plan, { generator: stepFor("backtracker"), pass: [] });
}

function setCorner(text) {
  const { plan } = settings;
  plan.endless = typeof plan.endless === "object" ? { ...plan.endless, corner: text } : text;
}

function cardOf({ type, title, family, summary }) {
  const radio = element("input", { type: "radio", name: "generator", value: type });
  radio.onchange = () => rearrange((plan) => {
    plan.generator = stepFor(type);
    if (family !== "maze" && plan.topology) setTopology(plan, "");
  });
  // A dungeon needs more tiles than a maze to show its character.
  const thumbnail = element("canvas", { width: 51, height: 39 });
  const [tiles, scale] = family === "maze" ? ["17x13", 3] : ["51x39", 1];
  ask("thumbnail", { generator: stepFor(type), size: tiles }, scale).then(({ image }) => paint(thumbnail, image));
  return element("label", { title: summary }, radio, thumbnail, title);
}

/** Sets every control to a level's settings. */
export function write(level) {
  settings = structuredClone(level.settings);
  const { plan } = settings;
  Object.assign(plan, { generator: stepOf(plan.generator), topology: stepOf(plan.topology) });
  plan.pass = (plan.pass ?? []).map(stepOf);
  size = (plan.size ?? (level.isMaze ? usual.plan.size : level.size.join("x"))).split("x");
  showPlan();
  for (const name of ["seed", "floor", "palette"]) byId(name).value = settings[name];
  for (const name of ["thin", "solution"]) byId(name).checked = settings[name];
}

/** Offers only what suits the level that is shown. */
export function suit(level) {
  const coloring = byId("coloring");
  for (const option of coloring.options) option.disabled = !level.colorings.includes(option.value);
  coloring.value = level.look.colorBy ?? "tile";
  Object.assign(byId("graph"), { checked: level.look.graph, disabled: !level.hasRooms });
  byId("thin").disabled = level.isMaze;
  byId("solution").disabled = level.corner !== null;
  byId("floor-row").hidden = level.floors === 0;
  byId("floor").max = level.floors - 1;
}

export function moveCorner(x, y, cause) {
  setCorner(`${x},${y}`);
  showShape();
  changed(cause);
}

byId("generators").append(...generators.map(cardOf));
byId("coloring").append(...catalog.colorings.map((name) => new Option(name)));
byId("palette").append(...Object.keys(catalog.palettes).map((name) => new Option(name)));
byId("new-pass").append(...ofFamily("pass").map(({ type }) => new Option(spaced(type), type)));
// A graph is nothing without its edges, which only the plan's text can give.
byId("topology").append(...ofFamily("topology").map(({ type }) => element("option", { hidden: type === "graph" }, type)));

for (const name of ["seed", "coloring", "palette"]) byId(name).oninput = () => (settings[name] = byId(name).value.trim());
for (const name of ["thin", "solution", "graph"]) byId(name).oninput = () => (settings[name] = byId(name).checked);
byId("floor").oninput = () => (settings.floor = Math.floor(byId("floor").value));
byId("corner").oninput = () => setCorner(byId("corner").value);
byId("topology").oninput = () => {
  setTopology(settings.plan, byId("topology").value);
  showPlan();
};
byId("shape").oninput = () => {
  const shape = byId("shape").value;
  settings.plan.mask = shape === "circle" ? shape : undefined;
  settings.plan.endless = shape === "endless" ? byId("corner").value : undefined;
  showShape();
};
byId("new-pass").oninput = (event) => event.stopPropagation();
byId("new-pass").after(button("Add", () => rearrange(({ pass }) => pass.push({ type: byId("new-pass").value }))));
byId("roll").onclick = () => {
  byId("seed").value = settings.seed = String(Math.floor(Math.random() * 1e6));
  changed();
};
// The link is in the hash, so a plain anchor would replace it.
byId("more").append(button("Edit the plan", () => byId("plan").focus()));
byId("controls").oninput = ({ target }) => changed(target.matches("select, [type=checkbox]") ? {} : target);
byId("controls").onsubmit = (event) => event.preventDefault();
