// Joins the parts: the link and the form make a level, and the level fills the page and the link.
import * as controls from "./controls.js";
import { byId, element, paint } from "./dom.js";
import * as engine from "./engine.js";
import * as player from "./player.js";
import * as stage from "./stage.js";

const firstView = "generator=rooms-and-mazes&seed=7&color-by=distance";
const figureNames = {
  rooms: "Rooms", doors: "Doors", locks: "Locks", dead_ends: "Dead ends", loops: "Loops",
  open_tiles: "Open tiles", solution_length: "Steps to the goal",
};
const tilesets = {
  tileset: { label: "Tileset for Tiled", file: "delvekit-tiles.png", draw: engine.tileset },
  terrain: { label: "Terrain for Tiled", file: "delvekit-terrain.png", draw: engine.terrain },
};

let level = null;
let linkTimer = null;
let knownAddress = null; // the last that the page read or wrote

function show(made) {
  level = made;
  controls.suit(level);
  stage.show(level);
  player.load(level);
  byId("code").textContent = level.cpp;
  byId("download-terrain").hidden = !level.terrain;
  const figures = level.figures.filter(([name, value]) => name in figureNames && value > 0);
  byId("figures").replaceChildren(...figures.map(([name, value]) =>
    element("div", {}, element("dt", {}, figureNames[name]), element("dd", {}, value.toLocaleString("en")))));
  report("");
}

function report(message, stale = false) {
  byId("error").textContent = message;
  byId("stage").classList.toggle("stale", stale);
}

function link() {
  const settings = [
    ["generator", level.generator.text],
    ...level.passes.map((pass) => ["pass", pass.text]),
    ["size", `${level.width}x${level.height}`],
    ["seed", level.seed],
    ["mask", level.masked && "circle"],
    ["endless", level.corner],
    ["color-by", level.coloring],
    ["palette", level.palette],
    ["walls", level.thin && "thin"],
    ["solution", level.solution],
    ["speed", byId("speed").value],
    ["step", player.step()],
  ].filter(([, value]) => value !== false && value !== null);
  const hash = String(new URLSearchParams(settings)).replaceAll("%3D", "=").replaceAll("%2C", ",");
  return new URL(`#${hash}`, location).href;
}

function updateAddress() {
  // A link reaches the address a moment before its event does, and must not be written over.
  if (location.href !== knownAddress) return;
  history.replaceState(null, "", link());
  knownAddress = location.href;
}

function followLink() {
  knownAddress = location.href;
  const settings = new URLSearchParams(location.hash.slice(1) || firstView);
  const speed = settings.get("speed") ?? byId("speed").defaultValue;
  const step = settings.get("step");
  settings.delete("speed");
  settings.delete("step");
  player.setSpeed(speed);
  try {
    show(engine.make([...settings]));
    if (step !== null) player.seek(step);
  } catch (error) {
    show(engine.make([...new URLSearchParams(firstView)]));
    report(`This link was refused: ${error.message}`);
    clearTimeout(linkTimer); // so that it can be corrected
  }
  controls.write(level);
}

async function download(format) {
  const png = (image) => new Promise((done) => paint(element("canvas"), image).toBlob(done));
  const name = tilesets[format]?.file ?? `${level.generator.name}-${level.seed}.${format}`;
  const draw = format === "png" ? engine.picture : tilesets[format]?.draw;
  const blob = draw ? await png(draw()) : new Blob([engine.write(format)]);
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function copies(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      report("The browser did not allow copying. Select the text and copy it instead.");
    }
  };
}

byId("controls").oninput = () => {
  try {
    show(engine.make(controls.read()));
  } catch (error) {
    report(error.message, true);
  }
};
player.events.addEventListener("change", () => {
  // Browsers limit how often the address may change.
  clearTimeout(linkTimer);
  linkTimer = setTimeout(updateAddress, 200);
});
for (const format of ["png", ...engine.catalog.formats, ...Object.keys(tilesets)]) {
  const button = element("button", { type: "button", id: `download-${format}`, onclick: () => download(format) });
  button.append(tilesets[format]?.label ?? format.toUpperCase());
  byId("downloads").append(button);
}
copies(byId("copy-link"), link);
copies(byId("copy-code"), () => byId("code").textContent);
addEventListener("hashchange", followLink);
followLink();
