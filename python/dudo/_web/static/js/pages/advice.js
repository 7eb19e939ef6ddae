/** A game with real dice, followed move by move, with advice on the person's turns. */

import { get, oneAtATime, post } from "../api.js";
import { PERSON, felt, revealBoard, roundBoard } from "../board.js";
import { bringIntoView, element, fill, ignoreDoubleClicks, note, panel } from "../dom.js";
import { adviceParts, positionLine } from "../hint.js";
import { listenToKeys } from "../keys.js";
import { correctionControls, handControls, moveControls, outcomeControls, plainButton } from "../real-entries.js";
import { realSetUp } from "../real-setup.js";
import { realTableHeading, recordLink } from "../real-table.js";

const MOVED_ON = 409;

function endControls(id) {
  const links = [element("a.button.primary", { href: `#/memory/${id}` }, "Review my moves"), element("a.button", { href: "#/advice" }, "Another game")];
  return { node: element("div.moves", {}, links), shortcuts: {} };
}

export async function advice({ root, id, options, signal }) {
  document.title = "Real table · Dudo";
  if (!id) return realSetUp(root, options);
  const path = `real-games/${id}`;
  let state = await get(path);
  const board = felt();
  const entry = element("section.panel.entry", { "aria-label": "Enter what happens", tabIndex: -1 });
  const tools = element("div.row.centred.tools");
  const lastRound = element("p.small.name.asking.optional", { role: "status" });
  const counsel = element("div.hint", { "aria-live": "polite" });
  let controls;

  const enter = oneAtATime(async (made) => {
    try {
      state = await post(`${path}/entries`, { version: state.version, entry: made });
    } catch (error) {
      if (error.status !== MOVED_ON) throw error;
      state = await get(path);
      draw();
      throw error;
    }
    draw();
  });

  const askMove = () => show(state.call ? outcomeControls(state, enter, askHand) : moveControls(state, enter));
  const askHand = (seat) => show(handControls(state, seat, `${id} ${state.round} ${seat} ${state.dice[seat]}`, enter, askMove));

  function show(next) {
    controls = next;
    fill(entry, controls.node);
    (controls.start ?? entry).focus({ preventScroll: true });
    bringIntoView(board, tools, entry);
    fill(counsel);
    if (state.has_advice && (controls.choose || state.player !== PERSON)) advise();
  }

  /** An answer is dropped if anything has changed since it was asked for. */
  async function advise() {
    const [asked, shown] = [state, controls];
    fill(counsel, panel("Advice", note("Thinking…")));
    // Now, and not when the answer comes, as the buttons would move under a finger.
    if (asked.player === PERSON) bringIntoView(counsel, tools, entry);
    const found = await get(`${path}/advice?version=${asked.version}`).catch((error) => {
      if (controls !== shown) return;
      fill(counsel);
      throw error;
    });
    if (controls !== shown) return;
    const choose = asked.player === PERSON && ((chosen) => {
      shown.choose(chosen);
      bringIntoView(entry);
    });
    fill(counsel, panel("Advice", positionLine(asked), adviceParts(found, asked.wild, choose)));
  }

  function draw() {
    const { over, hand, moves, reveal } = state;
    fill(board, over ? revealBoard(state) : roundBoard(state, false));
    fill(lastRound, !over && !moves.length && reveal && `Round ${reveal.round}: ${reveal.sentences.join(" ")}`);
    fill(
      tools,
      element("button.slim", { onclick: () => enter({ kind: "undo" }), disabled: !state.can_undo }, "Undo"),
      !over && hand.length > 0 && plainButton("button.slim", () => askHand(PERSON), hand.includes(0) ? "Enter my dice" : "Change my dice"),
      !over && plainButton("button.slim", () => show(correctionControls(state, enter, askMove)), "Correct the table"),
    );
    const needsHand = !over && hand.includes(0) && !state.call && (!moves.length || state.player === PERSON);
    if (over) show(endControls(id));
    else if (needsHand) askHand(PERSON);
    else askMove();
  }

  listenToKeys(() => controls.shortcuts, signal);
  ignoreDoubleClicks(entry, ".moves, .outcomes");
  const saved = panel(
    "The record",
    note("Everything that you enter is saved at once, as a record of the game."),
    element("div.row", {}, element("a.button.slim", { href: `#/memory/${id}` }, "Review so far"), recordLink(id)),
  );
  fill(
    root,
    realTableHeading("#/advice"),
    element("div.columns.real", {}, element("div.stack.snug", {}, board, lastRound, tools, entry), element("div.stack", {}, counsel, saved)),
  );
  draw();
}
