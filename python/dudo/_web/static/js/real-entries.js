/** The controls by which a real game is entered. Each calls `enter` with an entry for the server. */

import { PERSON } from "./board.js";
import { action, die, hand } from "./dice.js";
import { counted, element, fill, named, note } from "./dom.js";
import { field, select, tick, upTo } from "./fields.js";
import { picker } from "./picker.js";
import { recall, remember } from "./remembered.js";

export const plainButton = (kind, onclick, ...label) => element(kind, { type: "button", onclick }, label);

const title = (...text) => element("h2.asking", {}, text);
const seatsWithDice = ({ dice }) => [...dice.keys()].filter((seat) => dice[seat]);

/** A hand is tapped in die by die. `key` names the hand, so that a reload keeps those so far. */
export function handControls(state, seat, key, enter, close) {
  const kept = recall("tapped dice");
  const faces = kept?.key === key ? kept.faces : [];
  const size = state.dice[seat];
  const node = element("div.controls.tapping");

  async function tap(face) {
    if (faces.length === size) return;
    faces.push(face);
    draw();
    if (faces.length < size) return;
    try {
      await enter({ kind: "hand", seat, faces: [...faces] });
    } finally {
      faces.length = 0;
      draw();
    }
  }

  const takeBack = () => faces.length < size && draw(faces.pop());
  const faceButton = (face) => element("button", { onclick: () => tap(face), "aria-label": `Add a ${face}`, "data-key": `die-${face}` }, die(face, state.wild));

  function draw() {
    remember("tapped dice", { key, faces: faces.slice(0, size - 1) });
    fill(
      node,
      title(seat === PERSON ? "Tap in your dice" : ["Tap in the dice of ", named(state.names[seat])]),
      element("div.tapped", { "aria-live": "polite" }, hand(upTo(0, size - 1).map((place) => faces[place] ?? 0), state.wild)),
      element("div.faces", {}, upTo(1, state.rules.faces).map(faceButton)),
      element(
        "div.row.centred", {},
        element("button.slim", { onclick: takeBack, disabled: !faces.length, "data-key": "take-back" }, "Take one back"),
        state.hands[seat].some(Boolean) && plainButton("button.slim", () => enter({ kind: "hand", seat, faces: [] }), "Clear them"),
        plainButton("button.slim", close, "Not now"),
      ),
    );
  }

  draw();
  const digits = upTo(1, Math.min(state.rules.faces, 9)).map((face) => [face, () => tap(face)]);
  return { node, shortcuts: { ...Object.fromEntries(digits), backspace: takeBack } };
}

export function moveControls(state, enter) {
  const chooser = picker(state, { move: (chosen) => enter({ kind: "move", action: chosen }) });
  const cutIn = (seat) => plainButton("button.slim", () => enter({ kind: "move", action: "calza", seat }), named(state.names[seat]));
  const node = element(
    "div.stack.snug", {},
    title(state.player === PERSON ? "What do you say?" : ["What does ", named(state.names[state.player]), " say?"]),
    chooser.node,
    state.may_cut_in.length > 0 && element("div.row.centred.small", { role: "group", "aria-label": "Calza out of turn" }, "Or calza, out of turn, by", state.may_cut_in.map(cutIn)),
  );
  return { ...chooser, node, start: chooser.node };
}

/** Such as "Ann lost 1 die". The past tense suits "You" too. */
function outcomeText({ names, dice, rules }, changes) {
  const lost = rules.penalty === "shed" ? "got rid of" : "lost";
  const part = (change, seat) => change && `${names[seat]} ${change > 0 ? "won" : lost} ${counted(Math.abs(change), "die", "dice")}${dice[seat] + change ? "" : " (the last)"}`;
  return changes.map(part).filter(Boolean).join(", ") || "No dice changed hands";
}

export function outcomeControls(state, enter, showHand) {
  const { call, names, wild } = state;
  const claim = state.moves.at(-1);
  const choice = ({ changes }) => plainButton("button.name", () => enter({ kind: "outcome", changes }), outcomeText(state, changes));
  const counts = call.outcomes.flatMap(({ changes, counts: some }) => some.map((count) => ({ kind: "outcome", changes, count })));
  counts.sort((a, b) => a.count - b.count);
  const count = select([["", "choose…"], ...counts.map((each, index) => [index, each.count])], "");
  const onsubmit = (event) => {
    event.preventDefault();
    if (count.value) enter(counts[count.value]);
  };
  const shown = (seat) => plainButton("button.slim", () => showHand(seat), named(names[seat]), state.hands[seat].some(Boolean) && hand(state.hands[seat], wild));
  const node = element(
    "div.stack.snug", {},
    title(state.rules.penalty === "shed" || call.action === "calza" ? "What came of it?" : "Who lost?"),
    element("p.asking", {}, named(names[call.seat]), " called ", action(call.action, wild), " on ", action(claim.action, wild)),
    element("div.outcomes", {}, call.outcomes.map(choice)),
    counts.length > 1 && element("form.line", { onsubmit }, field(`Or say how many there were${wild ? ", with wilds" : ""}`, count), element("button", {}, "Go on")),
    note("If you have time, first tap in the dice that were shown. They tell how each player bluffs."),
    element("div.row.shown-hands", { role: "group", "aria-label": "The dice that were shown" }, seatsWithDice(state).map(shown)),
  );
  return { node, shortcuts: {} };
}

export function correctionControls(state, enter, close) {
  // Where dice are shed, a player with none has won.
  const fewest = state.rules.penalty === "shed" ? 1 : 0;
  const counts = state.dice.map((count, seat) => select(upTo(fewest, state.starting_dice[seat]).map((each) => [each, each || "out"]), count));
  const opener = select([...state.names.entries()], state.opener);
  const palifico = element("input", { type: "checkbox", checked: state.palifico });
  const onsubmit = (event) => {
    event.preventDefault();
    enter({ kind: "correction", dice: counts.map((count) => Number(count.value)), opener: Number(opener.value), palifico: palifico.checked });
  };
  const node = element(
    "form.stack.snug", { onsubmit },
    title("Correct the table"),
    note("For when somebody has gone home, you missed a round, or the table went its own way.", state.moves.length > 0 && " This round starts again, without its claims."),
    element("fieldset", {}, element("legend", {}, "Each player's dice now"), element("div.seat-counts", {}, counts.map((count, seat) => field(named(state.names[seat]), count)))),
    element("div.fields.ends", {}, field("Who opens", opener), state.rules.palifico && tick("A palifico round", palifico)),
    element("div.moves", {}, element("button.primary", {}, "Go on from here"), plainButton("button", close, "Cancel")),
  );
  return { node, shortcuts: {} };
}
