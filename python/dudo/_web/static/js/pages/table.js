/** A match in play. The server holds all of it, so a reload only has to ask again. */

import { Refusal, get, post } from "../api.js";
import { felt, noWilds, placeText, revealBoard, roundBoard } from "../board.js";
import { bringIntoView, element, fill, ignoreDoubleClicks, named, note, panel } from "../dom.js";
import { adviceParts, advisedMove, positionLine } from "../hint.js";
import { KEYS_HELP, listenToKeys } from "../keys.js";
import { follow } from "../live.js";
import { HOST, invitationPanel, lastRoundPanel, playersPanel, turnNotice, waitingRoom } from "../party.js";
import { hintLabel, picker } from "../picker.js";
import { clearProblem, showProblem } from "../problem.js";
import { forget, recall, remember } from "../remembered.js";
import { rulebook } from "../rules-form.js";
import { rematchButton } from "../saved.js";
import { scorePanel } from "../score.js";

const CONFLICT = 409;
const BOT_PAUSE_MS = 850;
const REVEAL_PAUSE_MS = 3_000; // Friends may still be looking at the reveal when a bot is to open.
const SEAT_PAUSE_MS = 60; // Every screen would ask for a bot's move, so they take it in order.
const SETTLING_MS = 600;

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

function botsPause({ shared, reveal, moves, seat, calza_seconds: calzaSeconds }) {
  const pause = shared && reveal && !moves.length ? REVEAL_PAUSE_MS : BOT_PAUSE_MS;
  return Math.max(pause, calzaSeconds * 1000) + seat * SEAT_PAUSE_MS;
}

/** Returns a function that says whether what it is given differs from the time before. */
function changeDetector() {
  let last;
  return (...parts) => {
    const before = last;
    last = JSON.stringify(parts);
    return last !== before;
  };
}

export async function table({ root, id, visitor, signal }) {
  document.title = "Table · Dudo";
  const path = `matches/${id}`;
  const board = felt();
  const notice = element("div.row.notice.optional");
  const buttons = element("div");
  const controls = element("section.panel", { "aria-label": "Your move" }, notice, buttons);
  const hint = element("div.hint", { "aria-live": "polite" });
  const invitation = invitationPanel(path);
  const side = element("div.stack.side");
  const score = element("div.optional");
  const spoken = element("p.unseen", { role: "status" });
  const revealSeen = `reveal seen in ${id}`;
  const [boardChanged, buttonsChanged, sideChanged, scoreChanged] = Array.from({ length: 4 }, changeDetector);
  let state = await get(path);
  let shortcuts = {};
  let busyAt = null; // The turn for which a move or a hint is on its way.
  let pause;
  let roundShown = null;

  const isRevealing = () => Boolean(state.reveal) && !state.moves.length && recall(revealSeen) !== state.turn;
  const isOwnTurn = () => state.legal.length > 0;

  /** A reply may be overtaken by an event, so only a later turn than the one on screen is news. */
  function takeReply(next, turnAsked) {
    if (next.turn > state.turn || next.turn < turnAsked) state = next;
  }

  /** A null action asks the bot whose turn it is. The turn's number makes a repeat harmless. */
  async function move(chosen) {
    const { turn } = state;
    if (busyAt === turn) return;
    busyAt = turn;
    if (chosen) clearProblem();
    try {
      takeReply(await post(`${path}/moves`, { turn, action: chosen }).catch((error) => {
        if (error.status !== CONFLICT) throw error;
        return get(path);
      }), turn);
      draw(chosen !== null);
      if (state.turn === turn) awaitBot();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showProblem(error.message, () => state.turn === turn && move(chosen));
    } finally {
      if (busyAt === turn) busyAt = null;
    }
  }

  /** Alone against bots, a person who may call calza says when the bot is to go on. */
  function awaitBot() {
    clearTimeout(pause);
    if (!state.bot_to_move || isRevealing() || (state.may_cut_in && !state.shared)) return;
    pause = setTimeout(() => (busyAt === state.turn ? awaitBot() : move(null)), botsPause(state));
  }

  /** No move is taken until the hint has come. Then `choose` readies the hint's own for Enter. */
  async function showHint({ choose, showThinking }) {
    const { turn } = state;
    if (busyAt === turn) return;
    busyAt = turn;
    const thinking = panel("Hint", note("Thinking…"));
    fill(hint, thinking);
    showThinking(true);
    try {
      const advice = await get(`${path}/hint?turn=${turn}`);
      // Whatever has drawn another position since has taken that panel away.
      if (!thinking.isConnected) return;
      fill(hint, panel("Hint", positionLine(state), adviceParts(advice, state.wild, choose)));
      choose(advisedMove(advice));
      bringIntoView(hint, controls);
    } catch (error) {
      if (error.status !== CONFLICT) throw error;
      takeReply(await get(path), turn);
      draw(true);
    } finally {
      if (busyAt === turn) busyAt = null;
      thinking.remove();
      showThinking(false);
    }
  }

  function endButtons() {
    if (state.rematch) return [rematchButton(id, "button", "Join the rematch")];
    return state.seat === HOST ? [rematchButton(id)] : [];
  }

  function revealButtons() {
    const review = (kind, label) => element(kind, { href: `#/review/${id}` }, label);
    if (state.over) return [review("a.button.primary", "Review the match"), ...endButtons(), visitor.host && element("a.button", { href: "#/" }, "New match")];
    if (state.decided) return [element("button.primary", { onclick: () => move(null) }, "See who wins"), ...endButtons()];
    const onclick = () => {
      remember(revealSeen, state.turn);
      draw(true);
    };
    return [element("button.primary", { onclick }, "Next round"), state.place && review("a.button", "Review my rounds")];
  }

  function drawReveal() {
    const row = element("div.moves.onward", {}, revealButtons());
    const awaitsHost = state.decided && state.seat !== HOST && !state.rematch;
    fill(buttons, element("div.stack.snug", {}, row, awaitsHost && note("If the host starts a rematch, you can join it here.")));
    row.firstChild.focus({ preventScroll: true });
  }

  function drawCutIn() {
    const offered = {
      wait: element("button.primary", { onclick: () => move(null) }, element("span", {}, "Let ", named(state.names[state.player]), " move")),
      calza: element("button", { onclick: () => move("calza") }, "Calza"),
      hint: element("button", { onclick: () => shortcuts.h() }, hintLabel(false)),
    };

    function choose(name) {
      for (const [key, button] of Object.entries(offered)) button.classList.toggle("primary", key === name);
      offered[name].focus({ preventScroll: true });
    }

    shortcuts = { c: () => move("calza"), h: () => showHint({ choose, showThinking: (now) => fill(offered.hint, hintLabel(now)) }) };
    fill(buttons, element("div.controls", {}, note("You may call calza out of turn."), element("div.moves.onward", {}, Object.values(offered))));
    choose("wait");
  }

  function drawPicker() {
    const legal = state.may_cut_in ? ["calza"] : state.legal;
    const chooser = picker({ ...state, legal }, { move, hint: state.hints === "on" && (() => showHint(chooser)) });
    fill(buttons, chooser.node);
    shortcuts = chooser.shortcuts;
    if (isOwnTurn()) chooser.node.focus({ preventScroll: true });
  }

  function drawButtons(personActed) {
    // Another's move may change the buttons under a finger that is already on its way.
    if (state.shared && !personActed && buttons.querySelector(".moves button:enabled")) {
      buttons.classList.add("settling");
      setTimeout(() => buttons.classList.remove("settling"), SETTLING_MS);
    }
    shortcuts = {};
    fill(hint);
    if (state.waiting) fill(buttons, waitingRoom(state, path));
    else if (isRevealing()) drawReveal();
    else if (state.place) fill(buttons, element("div.moves", {}, element("a.button", { href: `#/review/${id}` }, "You are out: review your rounds")));
    else if (state.may_cut_in && !state.shared) drawCutIn();
    else drawPicker();
    awaitBot();
  }

  function drawBoard() {
    board.dataset.turn = state.turn;
    board.hidden = state.waiting;
    if (state.waiting) return;
    if (isRevealing()) {
      fill(board, revealBoard(state));
      spoken.textContent = [...state.reveal.sentences, state.ending, placeText(state)].join(" ");
      return;
    }
    fill(board, roundBoard(state, roundShown !== state.round));
    roundShown = state.round;
    const last = state.moves.at(-1);
    spoken.textContent = `${last ? `${state.names[last.seat]} claimed ${last.action}.` : ""} ${isOwnTurn() ? "Your turn." : ""}`;
  }

  function drawSide() {
    const showsLastRound = state.shared && state.reveal && !isRevealing();
    fill(notice, state.shared && turnNotice(state, path));
    fill(
      side,
      showsLastRound && lastRoundPanel(state),
      state.shared && playersPanel(state, path),
      rulesPanel(state, isRevealing() ? state.reveal : state),
    );
    invitation.show(state);
  }

  /** Only what has changed is drawn again, so that a friend's coming or going spoils no half-picked claim. */
  function draw(personActed) {
    if (state.decided) forget(revealSeen);
    const { turn, waiting, hints, names, seats } = state;
    const position = [turn, waiting, isRevealing(), hints];
    if (boardChanged(position, names, seats.map((seat) => seat.stand_in))) drawBoard();
    if (sideChanged(position, names, seats)) drawSide();
    if (!state.shared && scoreChanged(state.decided)) get("matches").then((saved) => fill(score, scorePanel(saved)));
    if (!buttonsChanged(position, isOwnTurn(), state.may_cut_in, state.bot_to_move, state.rematch, waiting && seats)) return;
    drawButtons(personActed);
    // A claim between two others leaves the page alone, as the person may be reading the rules.
    if (!waiting && (personActed || isRevealing() || isOwnTurn() || state.may_cut_in || !turn)) {
      bringIntoView(board, controls, board.querySelector(".centre"));
    }
  }

  function onState(next) {
    if (next.turn < state.turn) return;
    const personActed = busyAt === state.turn && isOwnTurn();
    state = next;
    draw(personActed);
  }

  listenToKeys(() => shortcuts, signal);
  ignoreDoubleClicks(controls, ".moves");
  signal.addEventListener("abort", () => clearTimeout(pause));
  fill(
    root,
    element("h1.unseen", {}, "The table"),
    element(
      "div.columns", {},
      element("div.stack", {}, element("div.stack.snug", {}, board, controls), invitation.node),
      element("div.stack", {}, hint, side, score),
    ),
    spoken,
  );
  draw(true);
  follow(path, { onState, onGone: () => location.reload(), signal });
}
