/** The box in which a game is typed. Text that something else replaces is set aside, not lost. */

import { element, fill, panel } from "./dom.js";
import { recall, remember } from "./remembered.js";

/** `onChange` is called whenever the text has changed. */
export function gameText(example, onChange) {
  const properties = { value: recall("typed game") ?? example, rows: 17, wrap: "off", required: true, spellcheck: false, autocapitalize: "none" };
  const node = element("textarea.typed-game", { ...properties, oninput: changed });
  const setAside = element("div.optional");
  const texts = () => recall("games set aside") ?? [];

  function changed() {
    remember("typed game", node.value);
    onChange();
  }

  function replace(text) {
    const before = node.value;
    node.value = text;
    const others = texts().filter((each) => each !== node.value && each !== before);
    keepAside(before.trim() && before !== example && before !== node.value ? [before, ...others] : others);
    changed();
    node.scrollIntoView({ block: "nearest" });
  }

  function keepAside(kept) {
    remember("games set aside", kept);
    const discard = (text) => confirm("Discard this text for good?") && keepAside(texts().filter((each) => each !== text));
    const line = (text) => element(
      "li", {},
      element("span.small", {}, text.trim().slice(0, 200).replace(/\s*\n\s*/g, " · ")),
      element(
        "div.row.buttons", {},
        element("button.slim", { type: "button", onclick: () => replace(text) }, "Bring back"),
        element("button.slim", { type: "button", onclick: () => discard(text), "aria-label": "Discard this text" }, "✕"),
      ),
    );
    fill(setAside, kept.length > 0 && panel("What was here before", element("ul.list.set-aside", {}, kept.map(line))));
  }

  /** Selects a line, by its number from 1, and scrolls to it. */
  function showLine(number) {
    const lines = node.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((total, line) => total + line.length + 1, 0);
    node.focus({ preventScroll: true });
    node.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    const height = parseFloat(getComputedStyle(node).lineHeight);
    node.scrollTo(0, (number - 0.5) * height - node.clientHeight / 2);
    node.scrollIntoView({ block: "nearest" });
  }

  keepAside(texts());
  return { node, setAside, replace, showLine };
}
