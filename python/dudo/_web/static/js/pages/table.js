/** A match in play. The server holds all of it, so a reload only has to ask again. */

import { Refusal, get, post } from "../api.js";
import { PERSON, felt, noWilds, placeText, revealBoard, roundBoard } from "../board.js";
import { bringIntoView, element, fill, ignoreDoubleClicks, named, note, panel } from "../dom.js";
import { adviceParts, advisedMove, positionLine } from "../hint.js";
import { KEYS_HELP, listenToKeys } from "../keys.js";
import { picker } from "../picker.js";
import { clearProblem, showProblem } from "../problem.js";
import { forget, recall, remember } from "../remembered.js";
import { rulebook } from "../rules-form.js";
import { rematchButton } from "../saved.js";
import { scorePanel } from "../score.js";

const CONFLICT = 409;
const BOT_PAUSE_MS = 850;

/** The rules as they stand in one round, which may have no wilds. */
function rulesPanel(state, round) {
  const entries = { ...state.rulebook };
  if (round.palifico) {
    entries.Wilds = "None in this round, as it is a palifico round.";
    entries.Raising = state.rules.palifico_change === "veterans"
      ? "Claim more dice of the same face. A veteran, who has had an earlier palifico round, may change it."
      : "Claim more dice of the opening's face.";
  } else if (noWilds(round, state.rules)) {
    entries.Wilds = `None for the rest of this round: ${noWilds(round, state.rules)}.`;
  }
  return panel(
    `Round ${round.round} · ${state.rules_name}`,
    rulebook(entries, round.wild),
    element("p.quiet.small.keys", {}, KEYS_HELP),
  );
}

export async function table({ root, id, signal }) {
  document.title = "Table · Dudo";
  const board = felt();
  const controls = element("section.panel", { "aria-label": "Your move" });
  const hint = element("div.hint", { "aria-live": "polite" });
  const side = element("div.stack.side");
  const spoken = element("p.unseen", { role: "status" });
  const revealSeen = `reveal seen in ${id}`;
  let state = await get(`matches/${id}`);
  let shortcuts = {};
  let busy = false;
  let pause;
  let roundShown = null;

  /** A null action asks the bot whose turn it is. The turn's number makes a repeat harmless. */
  async function move(chosen) {
    if (busy) return;
    busy = true;
    if (chosen) clearProblem();
    try {
      state = await post(`matches/${id}/moves`, { turn: state.turn, action: chosen }).catch((error) => {
        if (error.status !== CONFLICT) throw error;
        return get(`matches/${id}`);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showProblem(error.message, () => move(chosen));
      return;
    } finally {
      busy = false;
    }
    draw(chosen !== null);
  }

  function revealButtons() {
    if (state.over) {
      const again = [rematchButton(id), element("a.button", { href: "#/" }, "New match")];
      return [element("a.button.primary", { href: `#/review/${id}` }, "Review the match"), ...again];
    }
    if (state.place) return [element("button.primary", { onclick: () => move(null) }, "See who wins"), rematchButton(id)];
    const onclick = () => {
      remember(revealSeen, state.turn);
      draw(true);
    };
    return [element("button.primary", { onclick }, "Next round")];
  }

  function drawReveal() {
    fill(board, revealBoard(state));
    spoken.textContent = [...state.reveal.sentences, state.ending, placeText(state)].join(" ");
    const buttons = revealButtons();
    fill(controls, element("div.moves.onward", {}, buttons));
    buttons[0].focus({ preventScroll: true });
  }

  /** No move is taken until the hint has come. Then `choose` readies the hint's own for Enter. */
  async function showHint(choose) {
    if (busy) return;
    busy = true;
    fill(hint, panel("Hint", note("Thinking…")));
    const advice = await get(`matches/${id}/hint`).finally(() => {
      busy = false;
      fill(hint);
    });
    fill(hint, panel("Hint", positionLine(state), adviceParts(advice, state.wild, choose)));
    choose(advisedMove(advice));
    bringIntoView(hint, controls);
  }

  /** Where calza may be called out of turn, a bot waits for the person to let it move. */
  function drawCutIn() {
    const buttons = {
      wait: element("button.primary", { onclick: () => move(null) }, element("span", {}, "Let ", named(state.names[state.player]), " move")),
      calza: element("button", { onclick: () => move("calza") }, "Calza"),
    };
    const choose = (name) => buttons[name].focus({ preventScroll: true });
    shortcuts = { c: () => move("calza"), h: () => showHint(choose) };
    const row = element("div.moves.onward", {}, buttons.wait, buttons.calza, element("button", { onclick: shortcuts.h }, "Hint"));
    fill(controls, element("div.controls", {}, note("You may call calza out of turn."), row));
    choose("wait");
  }

  function drawPicker() {
    const chooser = picker(state, { move, hint: () => showHint(chooser.choose) });
    fill(controls, chooser.node);
    if (state.player === PERSON) {
      shortcuts = chooser.shortcuts;
      chooser.node.focus({ preventScroll: true });
    } else {
      pause = setTimeout(() => move(null), BOT_PAUSE_MS);
    }
  }

  function drawRound() {
    fill(board, roundBoard(state, roundShown !== state.round));
    roundShown = state.round;
    const last = state.moves.at(-1);
    spoken.textContent = `${last ? `${state.names[last.seat]} claimed ${last.action}.` : ""} ${state.player === PERSON ? "Your turn." : ""}`;
    if (state.may_cut_in) drawCutIn();
    else drawPicker();
  }

  /** A claim between two bots leaves the page alone, as the person may be reading the rules. */
  function draw(personActed) {
    clearTimeout(pause);
    shortcuts = {};
    fill(hint);
    board.dataset.turn = state.turn;
    if (state.place || state.over) forget(revealSeen);
    const revealing = state.reveal && recall(revealSeen) !== state.turn;
    fill(side, rulesPanel(state, revealing ? state.reveal : state), scorePanel(state));
    if (revealing) drawReveal();
    else drawRound();
    if (personActed || revealing || state.player === PERSON || state.may_cut_in) {
      bringIntoView(board, controls, board.querySelector(".centre"));
    }
  }

  listenToKeys(() => shortcuts, signal);
  ignoreDoubleClicks(controls, ".moves");
  signal.addEventListener("abort", () => clearTimeout(pause));
  fill(
    root,
    element("h1.unseen", {}, "The table"),
    element("div.columns", {}, element("div.stack.snug", {}, board, controls), element("div.stack", {}, hint, side)),
    spoken,
  );
  draw(true);
}
