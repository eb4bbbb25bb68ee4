// The address bar and the browser's history. Each change is an entry, so that Back undoes it.

let known = null; // the last address that the page read or wrote
let lastCause = null;
let unwritten = null;
let timer = null;

function put(hash, method) {
  // A link reaches the address a moment before its event does, and must not be written over.
  if (location.href !== known || location.hash === `#${hash}`) return;
  history[method](null, "", `#${hash}`);
  known = location.href;
}

function flush() {
  clearTimeout(timer);
  if (unwritten !== null) put(unwritten, "replaceState");
  unwritten = timer = null;
}

/** The hash that the user has come to. */
export function arrive() {
  clearTimeout(timer);
  lastCause = unwritten = timer = null;
  known = location.href;
  return location.hash.slice(1);
}

/** Changes with one cause, such as a drag, are one entry. With no cause it amends the last. */
export function record(hash, cause = null) {
  if (cause !== null && cause !== lastCause) {
    flush();
    put(hash, "pushState");
    lastCause = cause;
  } else {
    // Browsers limit how often the address may change.
    unwritten = hash;
    timer ??= setTimeout(flush, 400);
  }
}
