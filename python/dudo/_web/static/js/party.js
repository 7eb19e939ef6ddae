/** A table of friends: the invitation, who sits where, and what can be done for a seat that is left. */

import { oneAtATime, post, send, sendOnce } from "./api.js";
import { claimOf, cup, hand, seatStyle } from "./dice.js";
import { element, fill, named, note, panel } from "./dom.js";

export const HOST = 0;
export const HINTS = { on: "Hints are on for everyone", off: "Hints are off", "were on": "Hints are off, but were on earlier" };
const REOPENING = "Their device will lose it, and there will be a new link for whoever takes it next.";

const slim = (label, work, properties) => element("button.slim", { onclick: oneAtATime(work), ...properties }, label);
const setStandIn = (path, seat, wanted) => send(wanted ? "PUT" : "DELETE", `${path}/seats/${seat}/stand-in`);
const emptySeats = (state) => [...state.seats.keys()].filter((seat) => state.seats[seat].open && !state.seats[seat].stand_in);

async function fillInvitation(parent, path) {
  const { link, code, reachable } = await post(`${path}/invitation`);
  const text = element("input", { value: link, readOnly: true, "aria-label": "The link to this table", onfocus: () => text.select() });
  const copy = element("button", { onclick: copyLink }, "Copy");

  // The clipboard's newer interface is closed to a page that has no TLS.
  function copyLink() {
    text.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy";
  }

  fill(parent, panel(
    "Invite your friends",
    reachable
      ? note("On the same network as this, each of them scans the code or opens the link.")
      : element("p.fault", {}, "Only this computer can open the link. For your friends' phones, stop the server and start it with ", element("code", {}, "dudo serve --lan"), ". The table will still be here."),
    reachable && element("img.code", { src: code, alt: "The link, as a QR code" }),
    element("div.line", {}, text, copy),
  ));
}

/** Returns its node, and `show` for each state. The link is new whenever a seat has been opened again. */
export function invitationPanel(path) {
  const node = element("div.optional.invitation");
  let open = 0;

  function show(state) {
    const before = open;
    open = state.seat === HOST && !state.over ? state.seats.filter((seat) => seat.open).length : 0;
    node.hidden = !open;
    if (open > before) fillInvitation(node, path);
  }

  return { node, show };
}

function standing({ bot, open, stand_in: standIn, present }, isMine) {
  if (bot) return "bot";
  if (standIn) return "a bot is playing this seat";
  if (open) return "not seated yet";
  if (isMine) return "you";
  return present ? "here" : "away";
}

function seatButtons(state, seat, path) {
  const { bot, open, stand_in: standIn } = state.seats[seat];
  const name = state.names[seat];
  const reopen = () => confirm(`Open ${name}'s seat again? ${REOPENING}`) && sendOnce("DELETE", `${path}/seats/${seat}/person`);
  const labelled = (label, work, key) => slim(label, work, { "aria-label": `${label}: ${name}`, "data-key": `${key}-${seat}` });
  return state.seat === HOST && !bot && !state.over && [
    state.dice[seat] > 0 && labelled(standIn ? "Stop the bot" : "Give to a bot", () => setStandIn(path, seat, !standIn), "bot"),
    seat !== HOST && !open && labelled("Open the seat", reopen, "open"),
  ];
}

export function playersPanel(state, path) {
  const row = (each, seat) => element(
    "li.player", { style: seatStyle(seat) },
    cup(),
    element(
      "div", {},
      element("strong", {}, named(state.names[seat])),
      note(seat === HOST && "host · ", standing(each, seat === state.seat)),
    ),
    element("div.row.buttons", {}, seatButtons(state, seat, path)),
  );
  const hintsOn = state.hints === "on";
  const switchHints = () => send(hintsOn ? "DELETE" : "PUT", `${path}/hints`);
  return panel(
    "At the table",
    element("ul.list", {}, state.seats.map(row)),
    element(
      "div.row.spread", {},
      note(`${HINTS[state.hints]}.`),
      state.seat === HOST && !state.over && slim(`Turn hints ${hintsOn ? "off" : "on"}`, switchHints, { "data-key": "hints" }),
    ),
  );
}

/** What takes the place of the controls until everybody has sat down. */
export function waitingRoom(state, path) {
  const empty = emptySeats(state);
  const startNow = oneAtATime(() => Promise.all(empty.map((seat) => setStandIn(path, seat, true))));
  const isHost = state.seat === HOST;
  return element(
    "div.stack.snug.waiting", {},
    element("h2", {}, `Waiting for ${empty.length} more to sit down`),
    note(isHost ? "The match starts when every seat is taken." : "You have your seat. The match starts when every seat is taken."),
    isHost && element("button", { onclick: startNow }, "Start now, with bots for latecomers"),
  );
}

/** Whom the table waits for, with the way out if they have left. */
export function turnNotice(state, path) {
  if (state.waiting || state.decided) return [];
  if (state.seats[state.seat].stand_in && state.dice[state.seat]) {
    return ["A bot is playing for you.", slim("Take my seat back", () => setStandIn(path, state.seat, false), { "data-key": "back" })];
  }
  if (state.player === state.seat) return [element("strong.good", {}, "Your turn")];
  const isAway = !state.bot_to_move && !state.seats[state.player].present;
  const mayHandOver = isAway && (state.seat === HOST || !state.seats[HOST].present);
  return [
    element("span", {}, "Waiting for ", named(state.names[state.player]), isAway && ", who is away"),
    mayHandOver && slim("Let a bot play", () => setStandIn(path, state.player, true), { "data-key": "hand-over" }),
  ];
}

/** For whoever missed the reveal, as the others may go on at once. */
export function lastRoundPanel({ names, reveal }) {
  const { face } = claimOf(reveal.moves.at(-2).action);
  const shown = (faces, seat) => faces.length > 0 && element("div.row", {}, named(names[seat]), hand(faces, reveal.wild, face));
  return panel(
    "The last round",
    element("p.small.name", {}, reveal.sentences.join(" ")),
    element("div.row.hands", {}, reveal.hands.map(shown)),
  );
}
