// The page's side of worker.js. While any request is unanswered, #view is busy.
import { byId } from "./dom.js";

/** How long, in milliseconds, work that is no longer wanted may hold up the next. */
const patience = 1000;
const pending = new Map();
let requests = 0;
let worker = null;
let ready = false;

const showBusy = () => (byId("view").ariaBusy = String(pending.size > 0));

function settle(id, { answer = undefined, error = undefined }) {
  const request = pending.get(id);
  pending.delete(id);
  if (error === undefined) request?.resolve(answer);
  else request?.reject(new Error(error));
  showBusy();
}

function start() {
  worker?.terminate();
  ready = false;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => {
    if (!data.ready) return settle(data.id, data);
    ready = true;
    for (const { message } of pending.values()) worker.postMessage(message);
  };
  worker.onerror = ({ message }) => {
    for (const id of pending.keys()) settle(id, { error: message ?? "the library could not be loaded" });
  };
}

/** The answer to one of the worker's commands. */
export const ask = (command, ...args) => new Promise((resolve, reject) => {
  const message = { id: ++requests, command, args: structuredClone(args) };
  pending.set(message.id, { message, resolve, reject });
  showBusy();
  if (ready) worker.postMessage(message);
});

/**
 * For requests of which only the newest matters: one runs, and one waits. `request` asks the worker
 * once, and is also given a function that says whether a newer one waits. With `abandons`, a newer
 * one does not wait long.
 */
export function newest(request, { abandons = false } = {}) {
  let running = null; // its id
  let waiting = null;
  let timer = null;

  async function run(args) {
    running = requests + 1;
    try {
      await request(() => waiting !== null, ...args);
    } finally {
      clearTimeout(timer);
      const next = waiting;
      running = waiting = timer = null;
      if (next) run(next);
    }
  }

  function abandon() {
    if (!ready) return void (timer = setTimeout(abandon, patience)); // it has not begun
    start();
    settle(running, { error: "abandoned" });
  }

  return (...args) => {
    if (running === null) return void run(args);
    waiting = args;
    if (abandons) timer ??= setTimeout(abandon, patience);
  };
}

start();
export const catalog = await ask("catalog");

/** The catalog's entry for a generator, a pass or a topology. */
export const infoOf = (type) => catalog.steps.find((step) => step.type === type);
