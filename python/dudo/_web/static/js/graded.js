/** Graded moves: one verdict, and a whole game round by round. */

import { roundBadge } from "./board.js";
import { action, claimOf, hand, prose } from "./dice.js";
import { counted, element, fill, named, note, panel, percent, sum } from "./dom.js";
import { howOften } from "./hint.js";

const ADVISED_MOVES = 3;

/** In tenths, as shown, so that a total is the sum of what the reader sees. */
const points = (decision) => Math.round(decision.given_up * 1000) / 10;

export const gradeName = (grade) => element("strong.grade", { "data-grade": grade }, grade);

export function verdict(decision) {
  return element(
    "div.verdict", {},
    gradeName(decision.grade),
    points(decision) > 0 && element("span.cost.quiet.small", {}, `−${points(decision).toFixed(1)} points`),
  );
}

/** Such as "Your bluff was 20% likely to be true." */
export function oddsOfMove(text, { action_kind: kind, action_odds: odds }) {
  if (kind === "proved") return "Your own dice proved it.";
  if (!claimOf(text)) return `Your call was ${percent(odds)} likely to be right.`;
  return `Your ${kind === "bluff" ? "bluff" : "claim"} was ${percent(odds)} likely to be true.`;
}

/** Such as "Better was 4x3, which was 85% likely to be true." */
function betterMove({ best, advice: { kinds, odds } }) {
  if (best === "wait") return "Better was to wait.";
  if (kinds[best] === "proved") return `Better was ${best}, which your own dice proved.`;
  if (!claimOf(best)) return `Better was to call ${best}, which was ${percent(odds[best])} likely to be right.`;
  return `Better was ${best}, ${kinds[best] === "bluff" ? "a bluff that" : "which"} was ${percent(odds[best])} likely to be true.`;
}

function moveLine(names, wild, { seat, action: text, decision }) {
  const who = element("div.who", {}, named(names[seat]), action(text, wild));
  if (!decision) return element("li.decision.quiet", {}, who);
  const { advice } = decision;
  const advised = Object.entries(advice.actions).slice(0, ADVISED_MOVES).map(([choice, share]) =>
    element("span.choice", {}, action(choice, wild), " ", element("span.quiet", {}, howOften(share))));
  return element(
    "li.decision.graded", {},
    who,
    element("div.odds.quiet.small", {}, oddsOfMove(text, decision)),
    element(
      "div.advised.small", {},
      element("span.quiet", { title: advice.basis }, advice.source === "equilibrium" ? "Certified advice:" : "Advice:"),
      advised,
    ),
    verdict(decision),
    decision.fall && element("p.why.small", {}, element("strong", {}, decision.fall), " ", prose(betterMove(decision), wild)),
    decision.fall && advice.evidence.length > 0 && element("p.why.quiet.small.name", {}, prose(advice.evidence.join(" "), wild)),
  );
}

function roundPanel({ names, rules }, round) {
  const claimed = round.changes && claimOf(round.moves.at(-2).action).face;
  const shown = (faces, seat) =>
    faces.some(Boolean) && element("div.row", {}, named(names[seat]), hand(faces, round.wild, claimed));
  return panel(
    `Round ${round.round}`,
    element("div.row.hands", {}, round.hands.map(shown), roundBadge(round, rules)),
    element("ol.decisions", {}, round.moves.map((move) => moveLine(names, round.wild, move))),
    element("p.quiet.small.name", {}, round.sentences.join(" ")),
  );
}

/** Each grade with the points that it costs, from the least chance that each gives up. */
function ranges(grades) {
  const least = Object.values(grades).map((chance) => Math.round(chance * 100));
  return Object.keys(grades).map((grade, at) => {
    if (at === 0) return [grade, `under ${least[1]}`];
    return [grade, at + 1 < least.length ? `${least[at]} to ${least[at + 1]}` : `${least[at]} or more`];
  });
}

function totals(decisions, grades) {
  const cells = (some) => [some.length, sum(some.map(points)).toFixed(1)].map((figure) => element("td", {}, figure));
  const row = ([grade, range]) => element(
    "tr", {},
    element("th", { scope: "row" }, gradeName(grade)),
    element("td.quiet", {}, range),
    cells(decisions.filter((decision) => decision.grade === grade)),
  );
  const heading = (text) => element("th", { scope: "col" }, text);
  return [
    element("thead", {}, element("tr", {}, ["Grade", "Points it costs", "Your moves", "Points lost"].map(heading))),
    element("tbody", {}, ranges(grades).map(row)),
    element("tfoot", {}, element("tr", {}, element("th", { scope: "row", colSpan: 2 }, "In all"), cells(decisions))),
  ];
}

/** Fills `parent` with the rounds of `numbers`, one by one as `fetchRound` brings them. */
export async function showReview(parent, game, numbers, fetchRound, ...actions) {
  const table = element("table.candidates.totals", {}, totals([], {}));
  const status = element("p.small", { role: "status" });
  const rounds = element("div.stack", { "aria-busy": true });
  const explanation = note(
    "A point is one percent of your chance to win the match. A move costs what it gave up against the advice, less the estimate's margin of error. ",
    "It is judged by what you could see, so a good bluff that was caught costs nothing. ",
    "It is a mistake only if it is worse both against experts and against these opponents, as they had played so far. ",
    "A move that your own dice show to be wrong is always a blunder.",
  );
  fill(parent, element("section.panel.columns.even", {}, table, element("div.stack", {}, status, explanation, actions)), rounds);
  const decisions = [];
  for (const [done, number] of numbers.entries()) {
    status.textContent = `Grading round ${done + 1} of ${numbers.length}…`;
    const round = await fetchRound(number);
    decisions.push(...round.moves.map((move) => move.decision).filter(Boolean));
    rounds.append(roundPanel(game, round));
    fill(table, totals(decisions, round.grades));
  }
  status.textContent = `${counted(decisions.length, "move")} graded, in ${counted(numbers.length, "round")}.`;
  rounds.ariaBusy = "false";
}
