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

/** A field that the browser refuses must be in sight to be corrected. */
export function folded(summary, ...children) {
  const details = element("details", {}, element("summary", {}, summary), children);
  details.addEventListener("invalid", () => (details.open = true), true);
  return details;
}

/** Links to the sides of one page, each a pair of an address and a label. */
export function tabs(label, current, links) {
  const link = ([href, text]) => element("a", { href, "aria-current": href === current ? "page" : undefined }, text);
  return element("nav.tabs", { "aria-label": label }, links.map(link));
}

/** The second half of a double click would land on whatever has replaced the button. */
export function ignoreDoubleClicks(parent, selector) {
  parent.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest(selector)) return;
    event.stopPropagation();
    event.preventDefault();
  }, true);
}

/** Scrolls no more than it must. Where not all of them fit, the later ones count for more. */
export function bringIntoView(...nodes) {
  for (const node of nodes) node.scrollIntoView({ block: "nearest" });
}

/** A name may be broken over lines anywhere but inside a number. */
export function named(name) {
  const piece = (text, place) => (place % 2 ? element("span.number", {}, text) : text);
  return element("span.name", {}, name.split(/(\d[\d.]*)/).map(piece));
}

export const note = (...text) => element("p.quiet.small", {}, text);
export const whole = (number) => number.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Never rounds a doubt to a certainty. */
export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  if (share > 1e-9 && share * 100 < step) return `<${step}%`;
  if (share < 1 - 1e-9 && share * 100 > 100 - step) return `>${100 - step}%`;
  return `${(share * 100).toFixed(digits)}%`;
}
