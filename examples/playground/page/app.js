// Joins the parts: a link, the form or a plan's text makes a level, and the level fills the page.
import * as address from "./address.js";
import * as controls from "./controls.js";
import { byId, element, report } from "./dom.js";
import { ask, newest } from "./engine.js";
import { blame } from "./fields.js";
import * as link from "./link.js";
import { showLegend } from "./marks.js";
import * as player from "./player.js";
import * as takeaway from "./takeaway.js";

const firstView = "generator=delve&seed=13";
const figureNames = {
  cells: "Cells", rooms: "Rooms", doors: "Doors", locks: "Locks", dead_ends: "Dead ends", loops: "Loops",
  open_tiles: "Open tiles", steps: "Steps to the goal",
};

let level = null;
let isCurrent = false; // whether it is what the settings give

const hash = () => link.write({ settings: level.settings, speed: byId("speed").value, step: player.step });

function show(made, rewinds) {
  level = made;
  player.load(level, rewinds);
  takeaway.show(level);
  showLegend(level);
  const figures = Object.keys(figureNames).filter((name) => level.figures[name] > 0 && (name !== "cells" || level.isMaze));
  byId("figures").replaceChildren(...figures.map((name) => element("div", {},
    element("dt", {}, figureNames[name]), element("dd", {}, level.figures[name].toLocaleString("en")))));
}

function setCurrent(current) {
  isCurrent = current;
  takeaway.allow(current);
}

function showProblem(message, inPlanText) {
  report(message);
  blame(inPlanText ? "" : message);
  byId("plan-error").textContent = inPlanText ? message : "";
  byId("stage").classList.toggle("stale", message !== "");
}

/** `succeeded` and `failed` are not called once a newer request has been made. */
const request = newest(async (isOutdated, settings, { succeeded, failed, rewinds = false }) => {
  let made;
  try {
    made = await ask("make", settings);
  } catch (error) {
    return isOutdated() || failed(error.message);
  }
  // Even an outdated level is shown, so that the map follows a drag.
  show(made, rewinds);
  if (isOutdated()) return;
  showProblem("");
  setCurrent(true);
  succeeded();
  controls.suit(level);
}, { abandons: true });

function make(settings, outcomes, locksForm = false) {
  lockForm(locksForm);
  setCurrent(false);
  request(settings, outcomes);
}

/** The form is about to be replaced, so a change to it now would be lost. */
function lockForm(locked) {
  byId("controls").inert = byId("generators").inert = locked;
}

function open(text, refusal = "") {
  const failed = (message) => (refusal ? report(message) : open(firstView, `This link was refused: ${message}`));
  let given;
  try {
    given = link.read(text);
  } catch (error) {
    return failed(error.message);
  }
  player.setSpeed(given.speed ?? byId("speed").defaultValue);
  make(given.settings, {
    rewinds: true,
    failed,
    succeeded() {
      lockForm(false);
      controls.write(level);
      document.querySelector("main").classList.remove("loading");
      // A refused link stays in the address, so that it can be corrected.
      if (refusal) return report(refusal);
      if (given.step !== null && level.watchable) player.restAt(() => given.step);
      else address.record(hash());
    },
  }, true);
}

function loadPlan(text, cause) {
  make({ ...controls.settings, plan: text }, {
    failed: (message) => showProblem(message, true),
    succeeded() {
      controls.write(level);
      address.record(hash(), cause);
    },
  });
}

/** Notepad saves "Unicode" as UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}

const followLink = () => open(address.arrive() || firstView);

controls.events.addEventListener("change", (/** @type {CustomEvent} */ { detail: cause }) => {
  make(controls.settings, { failed: showProblem, succeeded: () => address.record(hash(), cause) });
});
player.events.addEventListener("change", () => isCurrent && address.record(hash()));
byId("apply-plan").onclick = () => loadPlan(byId("plan").value, {});
byId("plan").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("apply-plan").click();
};
byId("open-plan").onclick = () => byId("plan-file").click();
byId("plan-file").onchange = async ({ target }) => {
  byId("plan").value = await textOf(target.files[0]);
  target.value = ""; // or the same file could not be loaded again
  byId("apply-plan").click();
};
takeaway.copies("copy-link", () => new URL(`#${hash()}`, location.href).href);
addEventListener("hashchange", followLink);
followLink();
