/** A match in play. The server holds all of it, so a reload only has to ask again. */

import { get, post } from "./api.js";
import { PERSON, revealBoard, roundBoard } from "./board.js";
import { claimOf } from "./dice.js";
import { element, fill, note, panel } from "./dom.js";
import { describeRules } from "./forms.js";
import { hintPanel } from "./hint.js";
import { picker } from "./picker.js";
import { scorePanel } from "./score.js";

const CONFLICT = 409;
const BOT_PAUSE_MS = 850;

export async function table({ root, id, options, signal }) {
  document.title = "Table · Dudo";
  const board = element("section.board.felt", { "aria-label": "The table" });
  const controls = element("section.panel", { "aria-label": "Your move" });
  const hint = element("div.hint", { "aria-live": "polite", hidden: true });
  const side = element("div.stack");
  const spoken = element("p.unseen", { role: "status" });
  let state;
  let shortcuts = {};
  let busy = false;
  let pause;
  let revealSeen = null;
  let roundShown = null;

  /** A null action asks the bot whose turn it is. The turn's number makes a repeat harmless. */
  async function move(chosen) {
    if (busy) return;
    busy = true;
    try {
      state = await post(`matches/${id}/moves`, { turn: state.turn, action: chosen });
    } catch (error) {
      if (error.status !== CONFLICT) throw error;
      state = await get(`matches/${id}`);
    } finally {
      busy = false;
    }
    draw();
  }

  function drawReveal() {
    fill(board, revealBoard(state));
    spoken.textContent = [...state.reveal.sentences, state.ending].join(" ");
    const next = () => {
      revealSeen = state.turn;
      draw();
    };
    const buttons = state.over
      ? [element("a.button.primary", { href: `#/review/${id}` }, "Review the match"), element("a.button", { href: "#/" }, "New match")]
      : [element("button.primary", { onclick: next }, state.dice[PERSON] ? "Next round" : "See who wins")];
    fill(controls, element("div.moves", {}, buttons));
    buttons[0].focus({ preventScroll: true });
  }

  function drawRound() {
    fill(board, roundBoard(state, roundShown !== state.round));
    roundShown = state.round;
    const { turn, wild } = state;
    const chooser = picker(state, { move, hint: showHint });

    async function showHint() {
      const advice = await get(`matches/${id}/hint`);
      if (state.turn !== turn) return;
      const choose = (text) => {
        if (claimOf(text)) chooser.choose(text);
        controls.querySelector(`[data-key="${claimOf(text) ? "claim" : text}"]`).focus();
      };
      fill(hint, hintPanel(advice, wild, choose)).hidden = false;
      hint.scrollIntoView({ block: "nearest" });
    }

    fill(controls, chooser.node);
    const last = state.moves.at(-1);
    const mine = state.player === PERSON;
    spoken.textContent = `${last ? `${state.names[last.seat]} claimed ${last.action}.` : ""} ${mine ? "Your turn." : ""}`;
    if (mine) {
      shortcuts = chooser.shortcuts;
      chooser.focus();
    } else {
      pause = setTimeout(() => move(null), state.dice[PERSON] ? BOT_PAUSE_MS : 0);
    }
  }

  function draw() {
    if (signal.aborted) return;
    clearTimeout(pause);
    shortcuts = {};
    hint.hidden = true;
    board.dataset.turn = state.turn;
    fill(
      side,
      scorePanel(state.score),
      panel(
        `Round ${state.reveal && revealSeen !== state.turn ? state.reveal.round : state.round}`,
        note(describeRules(options, state.rules)),
        element("p.quiet.small.keys", {}, "Keys: digits or ← → pick the face, ↑ ↓ the quantity, Enter claims."),
      ),
    );
    if (state.reveal && (state.over || revealSeen !== state.turn)) drawReveal();
    else drawRound();
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A held Enter would otherwise skip the reveal and make the next claim.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  }

  state = await get(`matches/${id}`);
  addEventListener("keydown", onKey, { signal });
  // The second half of a double click would land on whatever has replaced the button.
  controls.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest(".moves")) return;
    event.stopPropagation();
    event.preventDefault();
  }, true);
  signal.addEventListener("abort", () => clearTimeout(pause));
  fill(
    root,
    element("h1.unseen", {}, "The table"),
    element("div.columns", {}, element("div.stack", {}, board, controls), element("aside.stack", {}, hint, side)),
    spoken,
  );
  draw();
}
