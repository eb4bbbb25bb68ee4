// Plays a level's growth. The level is watched only once somebody asks to see it grow.
import { byId, clamp, report } from "./dom.js";
import { ask } from "./engine.js";
import { longestWatchedSide } from "./settings.js";
import * as stage from "./stage.js";

const speed = byId("speed");
const timeline = byId("timeline");
const keySteps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

let level = null;
let growth = null; // of this plan and seed: its key, and once asked for, the promise of its length
let frame = null; // while playing

/** Sends "change" when the growth comes to rest, or the speed is set. */
export const events = new EventTarget();

/** The step on show, or null for the finished level. */
export let step = null;

/** Steps a second; the slider's end is Infinity. */
const rate = () => (speed.value === speed.max ? Infinity : Math.round(2 * 10 ** (speed.value / 25)));

function stop() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").textContent = "Play";
}

function pause() {
  stop();
  events.dispatchEvent(new Event("change"));
}

function seek(to, steps) {
  step = to >= steps ? null : Math.max(0, to);
  timeline.value = (timeline.max * clamp(to, 0, steps)) / Math.max(1, steps);
  stage.show(level, step);
}

/** Calls `act` with how many steps there are, unless the level changes first. */
async function withSteps(act) {
  const asked = growth;
  try {
    const steps = await (asked.steps ??= ask("steps", level.settings));
    if (asked === growth) act(steps);
  } catch (error) {
    report(error.message);
  }
}

/** `choose` is given the step on show and how many there are. */
export const restAt = (choose) => withSteps((steps) => {
  seek(choose(step ?? steps, steps), steps);
  pause();
});

function play(steps) {
  stop();
  let position = step ?? 0;
  let last = performance.now();
  const tick = () => {
    const now = performance.now();
    // A tab that was hidden goes on from where it was.
    position += (rate() * clamp(now - last, 1, 100)) / 1000;
    last = now;
    seek(Math.floor(position), steps);
    if (step === null) return pause();
    frame = requestAnimationFrame(tick);
  };
  byId("play").textContent = "Pause";
  tick();
}

/** Shows a level. One that differs from the last only in its look stays at the same step. */
export function load(made, rewinds) {
  level = made;
  const key = `${level.seed} ${level.json}`;
  if (key !== growth?.key || rewinds) {
    growth = { key };
    step = null;
    stop();
    timeline.value = timeline.max;
  }
  byId("player").disabled = !level.watchable;
  stage.show(level, step);
}

export function setSpeed(value) {
  speed.value = value; // which the slider keeps within its range
  byId("rate").textContent = speed.ariaValueText = rate() === Infinity ? "instant" : `${rate()} steps/s`;
}

stage.events.addEventListener("frame", (/** @type {CustomEvent} */ { detail: shown }) => {
  timeline.ariaValueText = shown ? `step ${shown.step} of ${shown.steps}` : "finished";
  byId("phase").textContent = level.watchable ? `Growth: ${timeline.ariaValueText}${shown ? ` · ${shown.phase}` : ""}`
    : `Growth plays on one map of tiles, up to ${longestWatchedSide} a side`;
  byId("step").ariaDisabled = String(!shown);
});
byId("play").onclick = () => (frame === null ? withSteps(play) : pause());
byId("step").onclick = () => restAt((now) => now + 1);
byId("reset").onclick = () => restAt(() => 0);
timeline.oninput = () => {
  const share = timeline.value / timeline.max;
  restAt((_, steps) => Math.round(share * steps));
};
timeline.onkeydown = (event) => {
  if (!(event.key in keySteps) || event.altKey) return;
  event.preventDefault();
  restAt((now) => now + keySteps[event.key]);
};
speed.oninput = () => {
  setSpeed(speed.value);
  events.dispatchEvent(new Event("change"));
};
