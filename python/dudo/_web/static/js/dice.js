/** Dice, claims and seats, drawn alike on every page. */

import { element } from "./dom.js";

const MOST_PIPS = 6;
const SEAT_COLOURS = [
  "#f4b942", "#e2574c", "#4c9be8", "#a77be0", "#ef8a3c",
  "#3fc1c9", "#e873b0", "#9bc53d", "#c9b79c", "#7f8cff",
];

export const seatStyle = (seat) => ({ "--seat": SEAT_COLOURS[seat] });
export const cup = () => element("div.cup");

/** A face of 0 is one that nobody remembers. */
export function die(face, wild, ...classes) {
  return element(
    "span.die",
    { "data-face": face, role: "img", "aria-label": face || "unknown", class: [face === wild && "wild", ...classes] },
    face ? face > MOST_PIPS && face : "?",
  );
}

/** With a `claimed` face, the dice that count toward it stand out. */
export function hand(faces, wild, claimed) {
  const mark = (face) => claimed && face && (face === claimed || face === wild ? "counts" : "idle");
  return element("span.dice", {}, faces.map((face) => die(face, wild, mark(face))));
}

export function hiddenHand(count) {
  const dice = Array.from({ length: count }, () => element("span.die.hidden"));
  return element("span.dice", { role: "img", "aria-label": `${count} hidden` }, dice);
}

/** The quantity and face of a claim such as "3x4"; null for a call. */
export function claimOf(text) {
  const [quantity, face] = text.split("x").map(Number);
  return face ? { quantity, face } : null;
}

const CALLS = { dudo: "Dudo!", calza: "Calza!", wait: "Wait" };

export const callName = (text) => CALLS[text];

export function action(text, wild) {
  const claim = claimOf(text);
  const properties = { "data-action": text };
  if (!claim) return element("span.call", properties, callName(text));
  return element("span.claim", properties, claim.quantity, element("span.times", {}, "×"), die(claim.face, wild));
}

/** A sentence whose claims are drawn as they are on the table. */
export function prose(text, wild) {
  return text.split(/\b(\d+x[1-9]\d?)\b/).map((part, place) => (place % 2 ? action(part, wild) : part));
}
