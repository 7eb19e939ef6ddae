/** The felt: seats, cups, the standing claim and the reveal. */

import { action, callName, claimOf, cup, hand, hiddenHand, seatStyle } from "./dice.js";
import { counted, element, named, ordinal, sum } from "./dom.js";
import { HINTS } from "./party.js";

export const PERSON = 0;
const ROOMY_SEATS = 4;

const ownSeat = (state) => state.seat ?? PERSON;

export const felt = () => element("section.board.felt", { "aria-label": "The table" });

/** Such as "You finished 3rd of 4." Empty if the winner's name says it all. */
export function placeText({ place, names }) {
  return place > 1 && names.length > 2 ? `You finished ${ordinal(place)} of ${names.length}.` : "";
}

/** Why the rules' wild face is not wild in some round, if it is not. */
export function noWilds({ palifico, wild }, rules) {
  const face = rules.palifico_change === "veterans" ? "only a veteran changes the face" : "the face stays";
  if (palifico) return `Palifico: no wilds, and ${face}`;
  return wild !== rules.wild && `${rules.wild}s were claimed, so they are not wild`;
}

export function roundBadge(round, rules) {
  const text = noWilds(round, rules);
  return text && element("span.badge", {}, text);
}

function seatBox(state, seat, classes, ...children) {
  const plate = element("div.plate", {}, named(state.names[seat]), state.seats?.[seat].stand_in && element("small", {}, " (bot)"));
  const mine = seat === ownSeat(state);
  return element(
    "div.seat",
    { style: seatStyle(seat), class: [mine && "mine", ...classes] },
    mine ? [children, plate] : [plate, children],
  );
}

/** The others follow in the order of play. */
function layOut(state, drawSeat, ...centre) {
  const [mine, ...others] = state.names.map((_, step) => drawSeat((ownSeat(state) + step) % state.names.length));
  return [
    element("div.seats", { class: [others.length > ROOMY_SEATS && "crowded"] }, others),
    element("div.centre", {}, centre),
    mine,
  ];
}

function trail(state, moves, wild) {
  const step = (move) =>
    element("li", { style: seatStyle(move.seat), title: state.names[move.seat] }, action(move.action, wild));
  return moves.length > 1 && element("ol.trail", { "aria-label": "The claims so far" }, moves.map(step));
}

export function roundBoard(state, justRolled) {
  const { moves, wild } = state;
  const last = moves.at(-1);

  function drawSeat(seat) {
    const classes = [seat === state.player && "moving", !state.dice[seat] && "out"];
    if (!state.dice[seat]) return seatBox(state, seat, classes, "out");
    if (seat === ownSeat(state)) {
      const dice = hand(state.hand, wild);
      dice.classList.add("tossed");
      dice.classList.toggle("rolling", justRolled);
      return seatBox(state, seat, classes, dice);
    }
    const said = moves.findLast((move) => move.seat === seat);
    return seatBox(state, seat, classes, cup(), hiddenHand(state.dice[seat]), element("div.said", {}, said && action(said.action, wild)));
  }

  return layOut(
    state, drawSeat,
    last
      ? [element("p", {}, named(state.names[last.seat]), " claimed at least"), element("div.standing.pop", {}, action(last.action, wild))]
      : element("h2.pop", {}, state.player === ownSeat(state) ? "Your opening" : `Round ${state.round}`),
    trail(state, moves, wild),
    element("p.small", {}, `${counted(sum(state.dice), "die", "dice")} on the table · ${wild ? `${wild}s are wild` : "no wilds"}`),
    roundBadge(state, state.rules),
    state.shared && state.hints !== "off" && element("span.badge", {}, HINTS[state.hints]),
  );
}

export function revealBoard(state) {
  const { hands, moves, wild, changes, sentences } = state.reveal;
  const [claim, call] = moves.slice(-2);

  function drawSeat(seat) {
    if (!hands[seat].length) return seatBox(state, seat, ["out"], "out");
    const change = changes[seat];
    const amount = `${change > 0 ? "+" : "−"}${counted(Math.abs(change), "die", "dice")}`;
    return seatBox(
      state, seat, ["shown"],
      hand(hands[seat], wild, claimOf(claim.action).face),
      change !== 0 && element("span.change.pop", { class: [(change > 0 || state.rules.penalty === "shed") && "gain"] }, amount),
    );
  }

  return layOut(
    state, drawSeat,
    element("h2.shout.pop", {}, state.over ? state.ending : callName(call.action)),
    element("div.name", {}, sentences.map((sentence) => element("p", {}, sentence))),
    placeText(state) && element("strong.place", {}, placeText(state)),
    trail(state, moves, wild),
    roundBadge(state.reveal, state.rules),
  );
}
