// What leaves the page: the plan, the code, files and paper.
import { button, byId, element, report } from "./dom.js";
import { ask } from "./engine.js";
import { stepOf } from "./settings.js";
import { snippets } from "./snippets.js";

const formats = {
  png: { label: "PNG", isPicture: true, suitsMaze: true },
  svg: { label: "SVG", isPicture: true, suitsMaze: true },
  txt: { label: "TXT" },
  json: { label: "JSON", suitsMaze: true },
  tmx: { label: "TMX" },
  tmj: { label: "TMJ" },
  tileset: { label: "Tileset for Tiled", file: "delvekit-tiles.png" },
  terrain: { label: "Terrain for Tiled", file: "delvekit-terrain.png" },
};
const firstTerrain = 5;

let level = null;

const showCode = () => (byId("code").textContent = snippets[byId("language").value](level));

export function show(made) {
  level = made;
  byId("plan").value = level.json.trimEnd();
  showCode();
  for (const [format, { suitsMaze }] of Object.entries(/** @type {object} */ (formats))) {
    byId(`download-${format}`).hidden = level.isMaze && !suitsMaze;
  }
  byId("download-terrain").hidden = !level.kinds.some((kind) => kind >= firstTerrain);
}

/** While the settings give no level, or not yet, nothing may hand out the last one. */
export function allow(allowed) {
  for (const it of document.querySelectorAll(".gives")) it.toggleAttribute("disabled", !allowed);
}

function fileName(format) {
  const { plan, floor } = level.settings;
  const parts = [
    stepOf(plan.generator)?.type.replaceAll("_", "-") ?? "level", stepOf(plan.topology)?.type, level.seed,
    level.floors > 0 ? `floor-${floor}` : undefined,
    level.look.solution && formats[format].isPicture ? "solution" : undefined,
  ];
  return formats[format].file ?? `${parts.filter((part) => part !== undefined).join("-")}.${format}`;
}

async function download(format) {
  const name = fileName(format);
  const href = URL.createObjectURL(await ask("file", level.settings, format, Number(byId("pixels").value)));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Black on white, and with no colouring, which would give a puzzle away. */
async function printSheet() {
  const sheet = byId("sheet");
  const settings = { ...level.settings, palette: "paper", coloring: "tile" };
  URL.revokeObjectURL(sheet.src);
  sheet.src = URL.createObjectURL(await ask("file", settings, "svg", 2000));
  await sheet.decode();
  document.body.className = sheet.naturalWidth > sheet.naturalHeight ? "printing wide" : "printing";
  print();
}

export function copies(id, text) {
  const target = byId(id);
  const label = target.textContent;
  target.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      target.textContent = "Copied";
      setTimeout(() => (target.textContent = label), 1500);
    } catch {
      report("The browser did not allow copying. Select the text and copy it instead.");
    }
  };
}

const reporting = (act) => () => act().catch((error) => report(error.message));

byId("downloads").append(...Object.entries(formats).map(([format, { label }]) =>
  button(label, reporting(() => download(format)), { id: `download-${format}`, className: "gives" })));
byId("language").append(...Object.keys(snippets).map((name) => new Option(name)));
byId("language").oninput = showCode;
byId("print").onclick = reporting(printSheet);
addEventListener("afterprint", () => (document.body.className = ""));
copies("copy-code", () => byId("code").textContent);
copies("copy-plan", () => byId("plan").value);
