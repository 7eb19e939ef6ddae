/** Practice: a position, the person's move, its grade, and their progress. */

import { get, latestOnly, oneAtATime, post } from "../api.js";
import { felt, roundBoard } from "../board.js";
import { action } from "../dice.js";
import { bringIntoView, counted, element, fill, ignoreDoubleClicks, note, panel, tabs } from "../dom.js";
import { field, select, upTo } from "../fields.js";
import { gradeName, oddsOfMove, verdict } from "../graded.js";
import { adviceParts, positionLine } from "../hint.js";
import { listenToKeys } from "../keys.js";
import { picker } from "../picker.js";
import { clearProblem } from "../problem.js";
import { recall, remember } from "../remembered.js";
import { rulebook, rulesForm } from "../rules-form.js";

const SIDES = [["#/practice", "New positions"], ["#/practice/mistakes", "My mistakes"]];

function progressPanel({ kinds, mistakes, mistakes_left: left }) {
  const line = ({ label, answered, sound, given_up: givenUp, lately }) => element(
    "li", {},
    element("div.row.spread", {}, label, element("span.tally", {}, answered ? `${sound} of ${answered}` : "–")),
    answered > 0 && element(
      "div.row.spread", {},
      element("span.lately", { role: "img", "aria-label": `Lately: ${lately.join(", ")}` }, lately.map((grade) => element("span", { "data-grade": grade, title: grade }))),
      element("span.quiet.small", {}, `${((givenUp * 100) / answered).toFixed(1)} points lost a move`),
    ),
  );
  return panel(
    "Your progress",
    element("ul.stack.progress", {}, kinds.map(line)),
    note("Your sound answers, by kind of decision. The dots are the latest."),
    mistakes > 0 && element("p.small", {}, `You have put right ${mistakes - left} of ${counted(mistakes, "mistake")} from your matches.`),
  );
}

function choicesForm(options, kinds, onChange) {
  const last = recall("practice") ?? {};
  const changed = () => {
    fitKinds();
    remember("practice", { players: players.value, kind: kind.value });
    onChange();
  };
  const players = select(upTo(2, options.limits.players), last.players ?? 2, { onchange: changed });
  const kind = select([["", "Any"], ...kinds.map((each) => [each.kind, each.label])], last.kind ?? "", { onchange: changed });
  const rules = rulesForm(options, { beside: field("Players", players), onChange: changed });
  const read = () => ({ rules: rules.read(), players: Number(players.value), kind: kind.value || null });

  function fitKinds() {
    const palifico = kind.querySelector('[value="palifico"]');
    palifico.disabled = !rules.read().palifico || players.value === "2";
    if (palifico.disabled && palifico.selected) kind.value = "";
  }

  fitKinds();
  return { node: panel("What to practise", field("Kind of decision", kind), rules.node), read };
}

function answerParts(asked, chosen, decision) {
  const { wild, before } = asked;
  const praise = chosen in decision.advice.actions ? "It is an advised move." : "It is not an advised move, but about as good.";
  return [
    element("div.row.spread", {}, element("h2", {}, "You played ", action(chosen, wild)), verdict(decision)),
    element("p", {}, oddsOfMove(chosen, decision), " ", decision.fall ? element("strong", {}, decision.fall) : praise),
    before && element("p.small", {}, "In the match you played ", action(before.action, wild), ", a ", gradeName(before.grade), "."),
  ];
}

export async function practice({ root, id, options, signal }) {
  document.title = "Practice · Dudo";
  const ownMistakes = id === "mistakes";
  let standing = await get("practice");
  const board = felt();
  const controls = element("section.panel", { "aria-label": "Your move" });
  const explanation = element("div.hint");
  const rulesOfIt = element("div.optional");
  const progress = element("div", {}, progressPanel(standing));
  const choices = ownMistakes ? null : choicesForm(options, standing.kinds, ask);
  const latest = latestOnly();
  let shortcuts = {};

  function say(...parts) {
    board.hidden = true;
    fill(controls, element("div.stack", { role: "status" }, parts));
  }

  async function refresh() {
    standing = await get("practice");
    fill(progress, progressPanel(standing));
  }

  async function findMistakes() {
    const { unreviewed } = standing;
    for (const [done, [match, round]] of unreviewed.entries()) {
      say("Looking through your latest matches…", element("progress", { max: unreviewed.length, value: done, "aria-label": "Rounds reviewed" }));
      await get(`matches/${encodeURIComponent(match)}/review/${round}`);
    }
    await refresh();
  }

  async function grade(asked, chosen) {
    const decision = await latest(post("practice/answers", { ticket: asked.ticket, position: asked.position, action: chosen }));
    await refresh();
    shortcuts = {};
    const next = element("button.primary", { onclick: oneAtATime(ask) }, "Next position");
    fill(controls, element("div.stack.snug.answer", { role: "status" }, answerParts(asked, chosen, decision), element("div.moves.onward", {}, next)));
    fill(explanation, panel("The advice", positionLine(asked), adviceParts(decision.advice, asked.wild)));
    next.focus({ preventScroll: true });
    bringIntoView(explanation, controls);
  }

  async function ask() {
    clearProblem();
    shortcuts = {};
    fill(explanation);
    if (ownMistakes && !standing.mistakes_left) {
      fill(rulesOfIt);
      say(
        standing.mistakes ? "You have put every mistake right." : "There are no mistakes to practise yet.",
        note("The costliest moves of the matches that you play here come back on this page, until you get them right."),
        element("a.button.primary", { href: "#/" }, "Play a match"),
      );
      return;
    }
    const asked = await latest(ownMistakes ? get("practice/mistake") : post("practice/deals", choices.read()));
    const chooser = picker(asked, { move: oneAtATime((chosen) => grade(asked, chosen)) });
    fill(board, roundBoard(asked, true)).hidden = false;
    fill(controls, chooser.node);
    fill(rulesOfIt, ownMistakes && panel(`The rules: ${asked.rules_name}`, rulebook(asked.rulebook, asked.rules.wild)));
    shortcuts = chooser.shortcuts;
    if (choices?.node.contains(document.activeElement)) return;
    chooser.node.focus({ preventScroll: true });
    bringIntoView(board, controls, board.querySelector(".centre"));
  }

  listenToKeys(() => shortcuts, signal);
  ignoreDoubleClicks(controls, ".moves");
  fill(
    root,
    element("div.heading", {}, element("h1", {}, "Practice"), tabs("Practice", SIDES[Number(ownMistakes)][0], SIDES)),
    element(
      "div.columns", {},
      element("div.stack.snug", {}, board, controls),
      element("div.stack", {}, explanation, choices?.node, progress, rulesOfIt),
    ),
  );
  say("Dealing…");
  if (ownMistakes) await findMistakes();
  await ask();
}
