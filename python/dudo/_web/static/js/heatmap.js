/** A strategy at one history: a row for each hand, and a column for each action. */

import { action, claimOf, hand } from "./dice.js";
import { element, percent } from "./dom.js";

const VISIBLE_LOSS = 0.1; // An action this far behind a hand's best has no colour left.

/** Hands that play alike come together, which shows the strategy's shape. */
function byPlay(rows) {
  const favourite = ({ mix }) => mix.indexOf(Math.max(...mix));
  return rows.toSorted((a, b) => favourite(a) - favourite(b) || Math.max(...b.mix) - Math.max(...a.mix));
}

/** It shows how often each action is played or, with `values`, the chance to win the match by it. */
export function heatMap(node, rows, { order, values, onClaim }) {
  // The calls come first, as a phone shows only a few columns.
  const isClaim = (column) => Boolean(claimOf(node.actions[column]));
  const columns = [...node.actions.keys()].sort((a, b) => isClaim(a) - isClaim(b));

  function heading(column) {
    const text = node.actions[column];
    const parts = [action(text, node.wild), element("small", {}, percent(node.overall[column]))];
    const button = () => element("button", { onclick: () => onClaim(text), title: `Claim ${text}`, "data-claim": text }, parts);
    return element("th", { scope: "col" }, claimOf(text) ? button() : parts);
  }

  // The middle of the scale is left out, as neither light nor dark figures could be read on it.
  function cell(figure, heat, column) {
    const strong = heat > 0.5;
    const classes = [strong && "strong", !isClaim(column) && "challenge"];
    return element("td", { class: classes, style: { "--share": `${heat * 70 + (strong ? 30 : 0)}%` } }, percent(figure).slice(0, -1));
  }

  function cells({ mix, chances }) {
    if (!values) return columns.map((column) => (mix[column] ? cell(mix[column], Math.sqrt(mix[column]), column) : element("td")));
    const best = Math.max(...chances);
    return columns.map((column) => cell(chances[column], Math.max(0, 1 - (best - chances[column]) / VISIBLE_LOSS) ** 2, column));
  }

  const label = (each) => element("span.dice", {}, hand(each.hand, node.wild), each.corrected && "*");
  const row = (each) => element("tr", {}, element("th", { scope: "row" }, label(each)), cells(each));
  return element(
    "div.scroller", { tabIndex: 0, role: "region", "aria-label": "The play by hand, in percent" },
    element(
      "table.heat", {},
      element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Hand", element("small", {}, "all hands play")), columns.map(heading))),
      element("tbody", {}, (order === "play" ? byPlay(rows) : rows).map(row)),
    ),
  );
}
