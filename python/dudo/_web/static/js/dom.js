/** Building elements. Strings only ever become text nodes, so a typed name is never markup. */

/** `kind` is a tag with classes, such as "p.quiet.small". */
export function element(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name === "class") made.classList.add(...value.filter(Boolean));
    else if (name === "style") Object.entries(value).forEach((pair) => made.style.setProperty(...pair));
    else if (name.includes("-") || name === "role") made.setAttribute(name, value);
    else made[name] = value;
  }
  return fill(made, ...children);
}

/** Replaces the children, leaving out false and null ones, and keeps the focus by `data-key`. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return parent;
}

export function panel(title, ...children) {
  return element("section.panel.stack", {}, element("h2", {}, title), children);
}

export function intro(title, text) {
  return element("div.intro", {}, element("h1", {}, title), element("p.quiet", {}, text));
}

export const note = (...text) => element("p.quiet.small", {}, text);
export const named = (name) => element("span.name", {}, name);
export const whole = (number) => number.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;

/** Never rounds a doubt to a certainty. */
export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  if (share > 1e-9 && share * 100 < step) return `<${step}%`;
  if (share < 1 - 1e-9 && share * 100 > 100 - step) return `>${100 - step}%`;
  return `${(share * 100).toFixed(digits)}%`;
}
