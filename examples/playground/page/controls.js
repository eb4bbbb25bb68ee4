// The generators and the form, built from the catalog. Each change sends the form an input event.
import { byId, element, paint } from "./dom.js";
import * as engine from "./engine.js";

const { catalog } = engine;
const form = byId("controls");
const generators = [...catalog.dungeons, ...catalog.mazes];
let fields = 0;

const changed = () => form.dispatchEvent(new Event("input"));
const choicesOf = (names) => names.map((name) => new Option(name));

/** A row for one option. Its value is in the field that has its name; a slider only drives that. */
function row({ name, help, kind, least, most, choices, value }) {
  const words = name.replaceAll("-", " ");
  const label = words[0].toUpperCase() + words.slice(1);
  const field = element(kind === "choice" ? "select" : "input", { id: `field-${++fields}`, name });
  const parts = [element("label", { htmlFor: field.id }, label), field];
  field.ariaDescription = help;
  if (kind === "flag") {
    Object.assign(field, { type: "checkbox", checked: value === "true" });
  } else if (kind === "choice") {
    field.append(...choicesOf(choices));
    field.value = value;
  } else if (kind === "point") {
    Object.assign(field, { className: "wide", placeholder: "x,y", value: value === "auto" ? "" : value });
  } else {
    Object.assign(field, { inputMode: "decimal", placeholder: "auto", value: value === "auto" ? "" : value });
    const step = kind === "whole" ? 1 : 0.01;
    const slider = element("input", { type: "range", min: least, max: most, step, ariaLabel: label });
    slider.value = field.value || least;
    slider.oninput = () => (field.value = slider.value);
    field.oninput = () => (slider.value = field.value || least);
    parts.splice(1, 0, slider);
  }
  return element("div", { className: "row", title: help }, ...parts);
}

/** "bsp min-room=4", from the rows in a box. An empty field leaves its option at the default. */
function textOf(name, box) {
  const words = [name];
  for (const field of box.querySelectorAll("[name]")) {
    const value = field.type === "checkbox" ? field.checked : field.value.replaceAll(" ", "");
    if (value !== "") words.push(`${field.name}=${value}`);
  }
  return words.join(" ");
}

function showGenerator({ name, title, summary, options }) {
  const radio = byId("generators").querySelector(`[value="${name}"]`);
  radio.checked = true;
  const [strip, card] = [byId("generators"), radio].map((box) => box.getBoundingClientRect());
  byId("generators").scrollLeft += Math.min(0, card.left - strip.left) + Math.max(0, card.right - strip.right);
  byId("title").textContent = title;
  byId("summary").textContent = summary;
  byId("options").replaceChildren(...options.map(row));
}

function passBox({ name, title, summary, options }) {
  const remove = element("button", { type: "button", ariaLabel: `Remove ${title}` }, "Remove");
  const heading = element("div", { title: summary }, element("h3", {}, title), remove);
  const box = element("div", { className: "pass" }, heading, ...options.map(row));
  box.dataset.name = name;
  remove.onclick = () => {
    box.remove();
    byId("new-pass").focus();
    changed();
  };
  return box;
}

function cardOf(generator) {
  // A dungeon needs more tiles than a maze to show its character.
  const [size, scale] = catalog.mazes.includes(generator) ? ["17x13", 3] : ["51x39", 1];
  engine.make([["generator", generator.name], ["size", size], ["seed", 3]]);
  const radio = element("input", { type: "radio", name: "generator", value: generator.name });
  radio.onchange = () => {
    showGenerator(generator);
    changed();
  };
  const thumbnail = paint(element("canvas"), engine.draw(scale));
  return element("label", { title: generator.summary }, radio, thumbnail, generator.title);
}

/** The settings, as pairs of name and text. */
export function read() {
  const [width, height] = byId("size").querySelectorAll("[name]");
  const shape = byId("shape").value;
  return [
    ["generator", textOf(byId("generators").querySelector(":checked").value, byId("options"))],
    ...[...byId("passes").children].map((box) => ["pass", textOf(box.dataset.name, box)]),
    ["size", `${width.value}x${height.value}`],
    ["seed", byId("seed").value],
    ...(shape === "circle" ? [["mask", "circle"]] : []),
    ...(shape === "endless" ? [["endless", byId("corner").value]] : []),
    ["color-by", byId("coloring").value],
    ["palette", byId("palette").value],
    ["walls", byId("thin").checked ? "thin" : "block"],
    ["solution", byId("solution").checked],
  ];
}

/** Sets every control to a level's settings. */
export function write(level) {
  const help = `Type up to ${catalog.longestSide}`;
  const side = (name) => row({ name, help, kind: "whole", least: 15, most: 201, value: level[name] });
  showGenerator(level.generator);
  byId("passes").replaceChildren(...level.passes.map(passBox));
  byId("size").replaceChildren(side("width"), side("height"));
  byId("seed").value = level.seed;
  byId("shape").value = level.corner ? "endless" : level.masked ? "circle" : "rectangle";
  byId("corner").value = level.corner ?? "0,0";
  byId("palette").value = level.palette;
  byId("thin").checked = level.thin;
  byId("solution").checked = level.solution;
}

/** Offers only what suits the level that is shown. */
export function suit(level) {
  const coloring = byId("coloring");
  const barred = { room: level.corner !== null, role: level.corner !== null, order: !level.watchable };
  for (const option of coloring.options) option.disabled = barred[option.value] ?? false;
  coloring.value = level.coloring;
  byId("corner-row").hidden = !level.corner;
  byId("add-pass").disabled = level.passes.length === catalog.mostPasses;
}

export function moveCorner(x, y) {
  byId("corner").value = `${x},${y}`;
  changed();
}

byId("generators").append(...generators.map(cardOf));
byId("coloring").append(...choicesOf(catalog.colorings));
byId("palette").append(...choicesOf(catalog.palettes));
byId("new-pass").append(...choicesOf(catalog.passes.map((pass) => pass.name)));
byId("add-pass").onclick = () => {
  byId("passes").append(passBox(catalog.passes[byId("new-pass").selectedIndex]));
  changed();
};
byId("roll").onclick = () => {
  byId("seed").value = Math.floor(Math.random() * 1e6);
  changed();
};
form.onsubmit = (event) => event.preventDefault();
