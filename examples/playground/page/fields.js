// A row of the form for each option, and the marking of the row that an error is about.
import { byId, element, spaced } from "./dom.js";

let fields = 0;

/**
 * `place` is where the option lies in a plan. `set` is given what the field holds, or undefined for
 * an empty one. A slider only drives the field beside it.
 */
export function row(option, value, place, set) {
  const { name, help, kind, least, most, choices, usual = null } = option;
  const label = spaced(name).replace(/./, (letter) => letter.toUpperCase());
  const now = value ?? usual ?? "auto";
  const text = now === "auto" ? "" : String(now);
  const field = element(kind === "choice" ? "select" : "input", {
    id: `field-${++fields}`, name: name.replace(/[_.]/g, "-"), ariaDescription: help,
  });
  Object.assign(field.dataset, { place, option: name });
  const parts = [element("label", { htmlFor: field.id }, label), field];
  const update = () => set(kind === "flag" ? field.checked : field.value.replaceAll(" ", "") || undefined);
  field.oninput = update;
  if (kind === "flag") {
    Object.assign(field, { type: "checkbox", checked: now === true });
  } else if (kind === "choice") {
    if (usual === null) field.append(new Option("auto", ""));
    field.append(...choices.map((choice) => new Option(spaced(choice), choice)));
    field.value = text;
  } else if (kind === "point") {
    Object.assign(field, { className: "wide", placeholder: "x,y", value: text });
  } else {
    Object.assign(field, { inputMode: "decimal", placeholder: "auto", value: text });
    const step = kind === "whole" ? 1 : 0.01;
    const slider = element("input", { type: "range", min: least, max: most, step, ariaLabel: label });
    slider.value = text || least;
    slider.oninput = () => {
      field.value = slider.value;
      update();
    };
    field.oninput = () => {
      slider.value = field.value || least;
      update();
    };
    parts.splice(1, 0, slider);
  }
  return element("div", { className: "row", title: help }, ...parts);
}

/** The rows that edit a step. Lists and the like are left to the plan's text. */
export function rowsOf(step, { options }, place) {
  return options.filter(({ kind }) => kind !== "other")
    .map((option) => row(option, step[option.name], place, (value) => (step[option.name] = value)));
}

/**
 * Puts the message under the field that it is about: one that it names, in the part of the plan that
 * it opens with, or else the one being edited. An empty message clears the mark.
 */
export function blame(message) {
  const shown = [...byId("controls").querySelectorAll("[data-place]")].filter((field) => field.checkVisibility());
  for (const field of byId("controls").querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  byId("complaint")?.remove();
  if (!message) return;
  const there = shown.filter(({ dataset }) => message.toLowerCase().startsWith(dataset.place));
  const named = there.filter(({ dataset }) => message.includes(dataset.option));
  const suspects = [named, there].find((list) => list.length > 0) ?? [];
  const edited = (suspects.length > 0 ? suspects : shown).find((it) => it.parentElement.contains(document.activeElement));
  const field = edited ?? (named.length > 0 || there.length === 1 ? suspects[0] : null);
  if (!field) return;
  field.ariaInvalid = "true";
  const cause = message.replace(/^[\w.[\]]+(: | (?=is ))/, "").replace(/^is /, "it is ");
  field.parentElement.after(element("p", { id: "complaint" }, `${field.labels[0].textContent}: ${cause}`));
}
