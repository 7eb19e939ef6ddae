/** Advice for the person's turn. */

import { action } from "./dice.js";
import { element, note, panel, percent } from "./dom.js";

const MOST_MOVES = 8;

export function hintPanel(advice, wild, choose) {
  const row = ([text, remark]) => {
    const figures = [advice.actions[text] ?? 0, advice.odds[text], advice.values[text]];
    return element(
      "tr", { class: [!(text in advice.actions) && "quiet"] },
      element(
        "th", { scope: "row" },
        element("button.slim", { onclick: () => choose(text) }, action(text, wild)),
        remark && element("div.quiet.small", {}, remark),
      ),
      figures.map((figure) => element("td", {}, percent(figure))),
    );
  };
  const heading = (text) => element("th.quiet.small", { scope: "col" }, text);
  // A call stays in view, however many claims the mix has.
  const shown = Object.entries(advice.notes).filter(([text], place) => place < MOST_MOVES || !text.includes("x"));
  return panel(
    "Hint",
    element("p", {}, advice.reason),
    element(
      "table.candidates", {},
      element("thead", {}, element("tr", {}, ["Move", "Play it", "Is right", "Wins the match"].map(heading))),
      element("tbody", {}, shown.map(row)),
    ),
    advice.evidence.map((sentence) => element("p.small.name", {}, sentence)),
    note(advice.basis),
  );
}
