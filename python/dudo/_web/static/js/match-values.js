/** The opener's chance to win a solved match, for each pair of dice counts. */

import { element } from "./dom.js";

const winChance = (value) => (value + 1) / 2;

/** Rounded outward, so that what is shown is still a bound. */
export const bounds = ({ lower, upper }) =>
  `${(Math.floor(winChance(lower) * 1e4) / 100).toFixed(2)}% and ${(Math.ceil(winChance(upper) * 1e4) / 100).toFixed(2)}%`;

export function valuesTable(states, chosen, onChoose) {
  const [openers, responders] = [0, 1].map((side) => [...new Set(states.map((state) => state.dice[side]))].sort((a, b) => a - b));

  function cell(opener, responder) {
    const state = states.find(({ dice }) => dice[0] === opener && dice[1] === responder);
    if (!state) return element("td");
    const share = winChance((state.lower + state.upper) / 2);
    return element("td", {}, element("button", {
      "data-key": `state-${opener}-${responder}`,
      "aria-pressed": String(state.dice) === String(chosen),
      title: `${opener} against ${responder}: between ${bounds(state)}`,
      style: { "--share": `${share * 100}%` },
      onclick: () => onChoose(state.dice),
    }, (share * 100).toFixed(1)));
  }

  const row = (opener, place) => element(
    "tr", {},
    place === 0 && element("th.axis", { scope: "rowgroup", rowSpan: openers.length }, element("span", {}, "Opener's dice")),
    element("th", { scope: "row" }, opener),
    responders.map((responder) => cell(opener, responder)),
  );
  return element(
    "table.values", {},
    element("caption", {}, "The opener's chance to win the match, in percent"),
    element("colgroup", {}, element("col.labels", { span: 2 })),
    element(
      "thead", {},
      element("tr", {}, element("td", { colSpan: 2, rowSpan: 2 }), element("th", { scope: "colgroup", colSpan: responders.length }, "Responder's dice")),
      element("tr", {}, responders.map((count) => element("th", { scope: "col" }, count))),
    ),
    element("tbody", {}, openers.map(row)),
  );
}
