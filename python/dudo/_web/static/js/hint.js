/** Advice on one position, as a hint, a practice answer and the explorer show it. */

import { action, hand, prose } from "./dice.js";
import { element, note, percent } from "./dom.js";

/** In words, so that nobody takes it for the odds of a claim. */
export function howOften(share) {
  if (!share) return "no";
  if (share > 0.995) return "always";
  if (share >= 0.95) return "mostly";
  return share < 0.05 ? "rarely" : `${Math.round(share * 10)} in 10`;
}

export const advisedMove = (advice) => Object.keys(advice.actions)[0];

/** The hand and the claim again, as a phone has no room for the felt beside the advice. */
export function positionLine({ hand: faces, moves, wild }) {
  const last = moves.at(-1);
  return element("div.row.quiet.small", {}, "You hold", hand(faces, wild), last && ["facing", action(last.action, wild)]);
}

/** With `choose`, each move is a button. */
export function adviceParts(advice, wild, choose) {
  const row = ([text, remark]) => element(
    "tr", { class: [!(text in advice.actions) && "quiet"] },
    element(
      "th", { scope: "row" },
      choose ? element("button.slim", { onclick: () => choose(text) }, action(text, wild)) : action(text, wild),
      remark && element("div.remark", {}, remark),
    ),
    element("td", {}, howOften(advice.actions[text])),
    [advice.odds[text], advice.loss_probability[text], advice.values[text]].map((figure) => element("td", {}, figure === undefined ? "–" : percent(figure))),
  );
  const heading = (text) => element("th", { scope: "col" }, text);
  const isMixed = advice.actions[advisedMove(advice)] < 0.95;
  return [
    element("p.reason", {}, prose(advice.reason, wild)),
    element(
      "table.candidates", {},
      element("thead", {}, element("tr", {}, ["Move", "Play it?", "Is right", advice.loss_heading, "Wins the match"].map(heading))),
      element("tbody", {}, Object.entries(advice.notes).map(row)),
    ),
    advice.remarks.length > 0 && element("p.small", {}, prose(advice.remarks.join(" "), wild)),
    advice.evidence.length > 0 && element("p.small.name", {}, prose(advice.evidence.join(" "), wild)),
    note(isMixed && "Mix your moves, so that nobody can read you. ", advice.basis),
  ];
}
