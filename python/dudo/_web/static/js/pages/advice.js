/** Advice on a position from a game with real dice. */

import { oneAtATime, post } from "../api.js";
import { felt, roundBoard } from "../board.js";
import { bringIntoView, element, fill, note, panel } from "../dom.js";
import { field, numberInput, select, tick, typedInput, upTo } from "../fields.js";
import { adviceParts } from "../hint.js";
import { realTableHeading } from "../real-table.js";
import { recall, remember } from "../remembered.js";
import { rulesForm } from "../rules-form.js";

const USUAL_DICE = 5;

function positionForm(options) {
  const last = recall("position") ?? { hand: "", history: "", others: [USUAL_DICE] };
  const diceInput = (count) => numberInput(count, 1, options.limits.dice);
  const hand = typedInput(last.hand, { required: true, placeholder: "such as 1 3 3 5 6" });
  const history = typedInput(last.history, { placeholder: "such as 2x3 3x6" });
  const counts = upTo(1, options.limits.players - 1).map((seat) => diceInput(last.others[seat - 1] ?? USUAL_DICE));
  const seats = counts.map((input, index) => field(`Player ${index + 2}`, input));
  const players = select(upTo(2, options.limits.players), last.others.length + 1, { onchange: fit });
  const palifico = element("input", { type: "checkbox", checked: last.palifico });
  const starting = diceInput(last.starting_dice ?? USUAL_DICE);
  const rules = rulesForm(options, { initial: last.rules, beside: field("Players still in", players), onChange: fit });

  /** Only the fields that matter at this table are shown, and checked. */
  function fit() {
    const offer = (input, matters) => {
      input.disabled = !matters;
      input.closest("label").hidden = !matters;
    };
    counts.forEach((input, index) => offer(input, index + 1 < players.value));
    offer(palifico, rules.read().palifico && players.value > 2);
    offer(starting, rules.read().calza);
  }

  const node = panel(
    "The position",
    note("It is your turn. Say what you see."),
    field("Your dice", hand),
    field("This round's claims, in order", history, "3x6 is three sixes. Leave it empty if you open."),
    rules.node,
    element("fieldset", {}, element("legend", {}, "The others' dice, from whoever moves after you"), element("div.seat-counts", {}, seats)),
    element("div.fields.ends.optional", {}, field("Dice each at the start", starting), tick("A palifico round", palifico)),
  );
  fit();
  const read = () => ({
    hand: hand.value,
    history: history.value,
    others: counts.filter((input) => !input.disabled).map((input) => input.valueAsNumber),
    rules: rules.read(),
    palifico: palifico.checked && !palifico.disabled,
    starting_dice: starting.disabled ? null : starting.valueAsNumber,
  });
  return { node, read };
}

export async function advice({ root, options }) {
  document.title = "Advice · Dudo";
  const position = positionForm(options);
  const result = element("div.stack.result", { "aria-live": "polite" });
  const waiting = (text) => fill(result, panel("Advice", note(text)));
  const blank = () => waiting("Enter a position to see each move's odds, and your chance to win with it.");

  const onsubmit = oneAtATime(async () => {
    waiting("Thinking…");
    const found = await post("advice", position.read()).finally(blank);
    fill(result, panel("Advice", adviceParts(found.advice, found.wild)), fill(felt(), roundBoard(found, false)));
    bringIntoView(result.firstChild);
  });
  // Advice for an earlier position must not pass for this one's.
  const onedit = () => {
    remember("position", position.read());
    blank();
  };
  const form = element("form.stack", { onsubmit, oninput: onedit }, position.node, element("button.primary", {}, "Get advice"));
  form.addEventListener("change", () => remember("position", position.read()));
  blank();
  fill(root, realTableHeading("#/advice"), element("div.columns.even", {}, form, result));
}
