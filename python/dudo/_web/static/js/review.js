/** A finished match, round by round, with the person's decisions graded. */

import { get } from "./api.js";
import { action, claimOf, hand } from "./dice.js";
import { element, fill, intro, named, note, panel, percent } from "./dom.js";

const GRADES = ["sound", "slip", "mistake", "blunder"];

/** In tenths, as shown, so that the total is the sum of what the reader sees. */
const points = (decision) => Math.round(decision.given_up * 1000) / 10;

function verdict(decision) {
  const { grade } = decision;
  return element(
    "div.verdict", { class: [grade === "sound" && "good", ["mistake", "blunder"].includes(grade) && "bad"] },
    element("strong", {}, grade === "sound" ? "✓ sound" : grade),
    points(decision) > 0 && element("div.quiet.small", {}, `−${points(decision).toFixed(1)} points`),
  );
}

function moveLine(names, wild, { seat, action: text, decision }) {
  const who = element("div", {}, named(names[seat]), action(text, wild));
  if (!decision) return element("li.decision.quiet", {}, who);
  const { advice } = decision;
  const certified = advice.source === "equilibrium";
  const advised = Object.entries(advice.actions).slice(0, 4).map(([choice, share]) =>
    element("span", {}, action(choice, wild), " ", element("span.quiet", {}, `(play it ${percent(share)})`)));
  return element(
    "li.decision.graded", {},
    who,
    element(
      "div.odds.quiet.small", {},
      advice.informed_probability !== null && element("div", {}, `last claim ${percent(advice.informed_probability)} true`),
      claimOf(text) && element("div", {}, `your ${decision.action_kind === "bluff" ? "bluff" : "claim"} ${percent(decision.action_odds)} true`),
    ),
    element(
      "div.advised.row.small", {},
      element("span.badge", { class: [certified && "good"], title: advice.basis }, certified ? "certified advice" : "advice"),
      advised,
    ),
    verdict(decision),
    decision.fall && element("p.why.small", {}, `${decision.fall} The advice: ${advice.reason}`),
  );
}

function roundPanel(names, round) {
  const claimed = claimOf(round.moves.at(-2).action).face;
  const shown = (faces, seat) =>
    faces.length > 0 && element("div.row", {}, named(names[seat]), hand(faces, round.wild, claimed));
  return panel(
    `Round ${round.round}`,
    element("div.row.hands", {}, round.hands.map(shown)),
    element("ol.decisions", {}, round.moves.map((move) => moveLine(names, round.wild, move))),
    element("p.quiet.small.name", {}, round.sentences.join(" ")),
  );
}

function totals(decisions) {
  const stat = (figure, label) => element("div", {}, element("strong", {}, figure), note(label));
  return [
    stat(decisions.length, "decisions"),
    GRADES.map((grade) => {
      const count = decisions.filter((decision) => decision.grade === grade).length;
      return stat(count, count === 1 || grade === "sound" ? grade : `${grade}s`);
    }),
    stat(decisions.reduce((sum, decision) => sum + points(decision), 0).toFixed(1), "points given up in all"),
  ];
}

export async function review({ root, id, signal }) {
  document.title = "Review · Dudo";
  const state = await get(`matches/${id}`);
  const stats = element("div.stats");
  const rounds = element("div.stack", { "aria-busy": true });
  const download = (path, label) => element("a.button.slim", { href: `api/matches/${id}/${path}`, download: "" }, label);
  fill(
    root,
    intro("Review", state.over ? state.ending : "The rounds so far."),
    element(
      "div.stack", {},
      element(
        "section.panel.stack", {},
        stats,
        note("A move costs the points by which it lowered your chance to win the match, beside the advice: from 1 it is a slip, from 4 a mistake, and from 10 a blunder. Every figure is an estimate, made from your own dice and the claims so far, so a good bluff that was caught costs nothing."),
        element(
          "div.row", {},
          element("a.button.slim", { href: "#/" }, "New match"),
          state.over && [download("record", "Download the record"), download("review.csv", "Download as CSV")],
        ),
      ),
      rounds,
    ),
  );
  const decisions = [];
  for (let number = 1; number <= state.rounds_to_review && !signal.aborted; number += 1) {
    const round = await get(`matches/${id}/review/${number}`);
    decisions.push(...round.moves.map((move) => move.decision).filter(Boolean));
    rounds.append(roundPanel(state.names, round));
    fill(stats, totals(decisions));
  }
  rounds.ariaBusy = "false";
}
