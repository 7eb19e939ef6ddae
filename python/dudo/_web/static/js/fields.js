/** The parts of forms. */

import { element } from "./dom.js";

export function field(label, control, help) {
  return element("label.field", {}, element("span", {}, label), control, help && element("small.quiet", {}, help));
}

export function tick(label, control) {
  return element("label.tick", {}, control, label);
}

/** Each choice is a value, or a pair of a value and its label. */
export function select(choices, value, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const made = element("select", properties, pairs.map(([key, label]) => element("option", { value: key }, label)));
  made.value = value;
  return made;
}

export function numberInput(value, min, max, properties = {}) {
  return element("input", { type: "number", required: true, min, max, value, ...properties });
}

/** It starts with the name that this browser last played under. */
export function nameInput(longest, otherwise = "") {
  const properties = { required: true, maxLength: longest, pattern: ".*\\S.*", title: `A name has 1 to ${longest} characters, besides spaces.` };
  return element("input", { value: localStorage.getItem("name") ?? otherwise, autocomplete: "nickname", ...properties });
}

/** For dice and claims, which a phone must not correct. */
export function typedInput(value, properties = {}) {
  return element("input", { value, autocomplete: "off", autocapitalize: "none", spellcheck: false, ...properties });
}

/** The whole numbers from `first` to `last`. */
export const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
