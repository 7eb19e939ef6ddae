/** The solved two-player match: its values by dice, and its strategy claim by claim. */

import { latestOnly } from "../api.js";
import { action, hand } from "../dice.js";
import { counted, element, fill, ignoreDoubleClicks, intro, note, panel } from "../dom.js";
import { field, select, typedInput } from "../fields.js";
import { heatMap } from "../heatmap.js";
import { adviceParts } from "../hint.js";
import { bounds, valuesTable } from "../match-values.js";
import { addressOf, placeAt, visit } from "../places.js";
import { rangesPanel } from "../ranges.js";
import { chosenRules, presetOf } from "../rules-form.js";

const FIGURES = [["mix", "How often"], ["values", "Chance to win"]];
const ORDERS = [["hand", "By hand"], ["play", "By play"]];
const UNLIKE_ROW = "The advice differs from this hand's row below, as they answer different questions. The row holds only if both players have just the ranges that are shown. The advice is for a real opponent, who may have claimed with other hands; and of moves that are worth about the same, it may pick another.";

// Back makes the page anew, and must not undo these choices.
const showing = { figures: "mix", order: "hand" };

function sourceNote({ source, error, rows }) {
  const [badge, text] = source === "solution"
    ? [element("span.badge.good", {}, "Certified"), `This is the stored solution${rows.some((row) => row.corrected) ? ", but for the rows with a *" : ""}.`]
    : [element("span.badge", {}, "Search"), `The solution never goes this way, so the rest of the round was solved just now. It is not certified: it is within ${(Math.ceil(error * 1000) / 10).toFixed(1)} points of perfect play only if the ranges below are right.`];
  return element("p.small.source", {}, badge, " ", text);
}

export async function explorer({ root, query, options }) {
  document.title = "Explorer · Dudo";
  // An address means the same in every browser, whatever rules were chosen in it.
  const chosen = !query.size && presetOf(options, chosenRules(options));
  const usualRules = options.solved.includes(chosen) ? chosen : options.solved[0];
  const side = element("div.stack");
  const strategy = element("section.panel.stack.strategy", { tabIndex: -1 }, note("Reading the solution…"));
  const ranges = element("div.optional");
  const latest = latestOnly();
  let place;

  function drawSide(node) {
    const rules = select(options.solved, place.rules, { "data-key": "rules", onchange: () => go({ rules: rules.value }) });
    const state = node.states.find(({ dice }) => String(dice) === String(node.dice));
    fill(side, panel(
      "Match values",
      field("Rules", rules),
      valuesTable(node.states, node.dice, (dice) => go({ dice, history: "", hands: ["", ""] })),
      note(`Pick one to explore it. With ${node.dice[0]} against ${node.dice[1]} it is proved to lie between ${bounds(state)}.`),
    ));
  }

  function lookUp(node, mover) {
    const example = node.rows.at(node.rows.length >> 1).hand.join(" ");
    const typed = typedInput(place.hands[mover], { "data-key": "hand", placeholder: `such as ${example}`, "aria-invalid": Boolean(node.hand_fault) });
    const withHand = (text) => go({ hands: place.hands.with(mover, text) });
    const onsubmit = (event) => {
      event.preventDefault();
      withHand(typed.value.trim());
    };
    const all = place.hands[mover] && element("button", { type: "button", onclick: () => withHand("") }, "All hands");
    return [
      element("form.line", { onsubmit }, field("Look up a hand", typed), element("button", {}, "Look up"), all),
      node.hand_fault && element("p.fault", { role: "alert" }, `That hand cannot be looked up: ${node.hand_fault}.`),
      node.lookup && element(
        "div.stack.lookup", {},
        element("h3", {}, "With ", hand(node.lookup.hand, node.wild)),
        adviceParts(node.lookup.advice, node.wild),
        node.lookup.unlike_row && element("p.small.unlike", {}, UNLIKE_ROW),
      ),
    ];
  }

  function byHand(node, onClaim) {
    const table = element("div.stack");
    const chooser = (name, choices) => select(choices, showing[name], {
      onchange: (event) => {
        showing[name] = event.target.value;
        draw();
      },
    });
    const rows = node.rows.filter((row) => !node.lookup || String(row.hand) === String(node.lookup.hand));
    const unreached = node.hands - node.rows.length;

    function draw() {
      const values = showing.figures === "values";
      return fill(table, heatMap(node, rows, { order: showing.order, values, onClaim }), note(
        values ? "Each hand's chance to win the match after each move, in percent, with the best replies from there on." : "How often each hand makes each move, in percent.",
        " Pick a claim to step into it.",
        rows.length === 0 && element("strong", {}, " This play never brings your hand here, so it has no row."),
        unreached > 0 && ` Left out: ${counted(unreached, "hand")} that this play never brings here.`,
        rows.some((row) => row.corrected) && " * The solver left a clear error in this hand's play, as it does where that is rare enough not to matter to its result. The row shows the play without it.",
      ));
    }

    return [
      element("div.fields", {}, field("For each move, show", chooser("figures", FIGURES)), !node.lookup && field("Sort the hands", chooser("order", ORDERS))),
      draw(),
      sourceNote(node),
    ];
  }

  function drawStrategy(node, fault) {
    const claims = node.history;
    const mover = claims.length % 2;
    const goTo = (history) => strategy.ariaBusy !== "true" && go({ history: history.join(" ") });
    const onClaim = (claim) => goTo([...claims, claim]);
    const crumb = (label, length) =>
      element("button.slim", { onclick: () => goTo(claims.slice(0, length)), "aria-current": length === claims.length }, label);
    const other = select([["", "choose…"], ...node.legal], "", { "data-key": "next" });
    const step = element("button", { onclick: () => other.value && onClaim(other.value) }, "Step");
    const hadFocus = strategy.contains(document.activeElement);
    fill(
      strategy,
      fault && element("p.fault", { role: "alert" }, `That cannot be shown: ${fault}. This is the nearest position that can.`),
      element("h2", {}, `The ${mover ? "responder" : "opener"} to move, with ${counted(node.dice[mover], "die", "dice")}`),
      element("div.row.crumbs", {}, crumb("Start", 0), claims.map((claim, index) => ["›", crumb(action(claim, node.wild), index + 1)])),
      lookUp(node, mover),
      byHand(node, onClaim),
      node.legal.length > 0 && element("div.line", {}, field("Any other claim", other), step),
    );
    if (hadFocus && !strategy.contains(document.activeElement)) strategy.focus({ preventScroll: true });
  }

  /** Each step is an entry in the browser's history, so that Back undoes it. */
  async function go(change) {
    strategy.ariaBusy = "true";
    const asked = visit({ ...place, ...change }, usualRules);
    const found = await latest(asked.finally(() => (strategy.ariaBusy = "false")));
    const [address, isFirst] = [addressOf(found.place), !place];
    if (isFirst) history.replaceState(null, "", address);
    else if (address !== addressOf(place)) history.pushState(null, "", address);
    place = found.place;
    drawSide(found.node);
    drawStrategy(found.node, found.fault);
    fill(ranges, rangesPanel(found.node));
    if (found.fault || (isFirst ? query.size : !change.rules)) showPosition();
  }

  /** On a phone, the match values come first and fill the screen. */
  function showPosition() {
    const { top } = strategy.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) strategy.scrollIntoView();
  }

  ignoreDoubleClicks(strategy, "button");
  fill(
    root,
    intro("Explorer", "The solved two-player match: what every hand does, claim by claim."),
    element("div.columns.side-first", {}, side, element("div.stack", {}, strategy, ranges)),
  );
  await go(placeAt(query, usualRules));
}
