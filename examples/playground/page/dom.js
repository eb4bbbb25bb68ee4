// Text always goes into the page as text, never as markup: some of it comes from the link.

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** It takes a double click as one, since the first may move another button under the pointer. */
export const button = (label, act, properties = {}) =>
  element("button", { type: "button", onclick: (event) => event.detail < 2 && act(), ...properties }, label);

/** Sizes a canvas to an ImageBitmap, and moves that into it. */
export function paint(canvas, image) {
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  image.close();
  return canvas;
}

export const spaced = (name) => name.replace(/[-_.]/g, " ");

export const clamp = (n, least, most) => Math.max(least, Math.min(most, n));

export function report(message) {
  byId("error").textContent = message;
}
