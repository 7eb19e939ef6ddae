/** How to play: the idea, a worked round, and the rules of one table. */

import { get } from "../api.js";
import { action, claimOf, hand, hiddenHand, prose, seatStyle } from "../dice.js";
import { element, fill, intro, note, panel } from "../dom.js";
import { rulebook, rulesForm } from "../rules-form.js";

const WILD = 1;
const IDEA = [
  ["Roll in secret.", "Everyone has a cup of dice, and looks only at their own."],
  ["Make a claim.", "A claim is about all the dice on the table. 3x4, or “three fours”, says that at least three of them show a four."],
  ["Raise, or call “Dudo!”", "Each player in turn must make a higher claim, or call “Dudo!”, which is Spanish for “I doubt it”. You may claim dice that you do not have: that is a bluff."],
  ["Lift the cups.", "A call ends the round. If the claim was false, its maker loses the call. If it was true, the caller does. The loser usually gives up a die, and the last player with dice wins."],
];
const VARIANTS = "People play by different rules: pick some to read them, and your next match will use them. perudo is the usual choice, and perudo-boxed adds calza and palifico to it.";
const NAMES = ["You", "Ann", "Bob"];
const HANDS = [[1, 4, 4], [2, 4, 6], [3, 5, 5]];
const MOVES = [
  ["3x4", "Your own dice prove it: two fours, and a wild one, which counts as any face."],
  ["3x6", "As many dice, of a higher face."],
  ["4x5", "More dice, so any face will do."],
  ["5x4", "You hold three, so you need two of the six hidden dice. About one in three is a four or a wild, so it is a fair risk."],
  ["dudo", "She holds only one four, and doubts that there are five."],
];

function idea() {
  const step = ([title, text]) => element("li", {}, element("strong", {}, title), " ", prose(text, WILD));
  return panel("The idea", element("ol.steps", {}, IDEA.map(step)));
}

function workedRound() {
  const cups = (draw) => element(
    "div.felt.cups", {},
    NAMES.map((name, seat) => element("div.seat", { style: seatStyle(seat) }, element("div.plate", {}, name), draw(HANDS[seat], seat))),
  );
  const move = ([text, why], turn) => element(
    "li", { style: seatStyle(turn % NAMES.length) },
    element("div.who", {}, element("strong", {}, NAMES[turn % NAMES.length]), action(text, WILD)),
    element("p.small", {}, why),
  );
  const claimed = claimOf(MOVES.at(-2)[0]).face;
  return panel(
    "A round, move by move",
    note("Three players have three dice each, and ones are wild, as under the rules called perudo."),
    cups((faces, seat) => (seat ? hiddenHand(faces.length) : hand(faces, WILD))),
    element("ol.worked", {}, MOVES.map(move)),
    cups((faces) => hand(faces, WILD, claimed)),
    element("p.outcome", {}, "Three fours and one wild make 4. You claimed 5, so you lose a die, and everyone rolls again. With 5 or more, Ann would have lost one."),
  );
}

/** A visitor who is not the host has no `options`, and can read only the rules of their own table. */
export async function rules({ root, id: asked, options, visitor }) {
  document.title = "How to play · Dudo";
  const id = asked ?? (options ? undefined : visitor.matches[0]?.id);
  const state = id && (await get(`matches/${id}`));
  const ofTheTable = state
    ? panel(`The rules of this table: ${state.rules_name}`, rulebook(state.rulebook, state.rules.wild))
    : options && panel("The rules of each table", note(VARIANTS), rulesForm(options, { explained: true }).node);
  const elsewhere = options
    ? [element("a.button.primary", { href: "#/" }, "Play a match"), element("a.button", { href: "#/practice" }, "Practise first")]
    : element("button.primary", { onclick: () => history.back() }, "Back");
  const onward = state ? element("a.button.primary", { href: `#/table/${id}` }, "Back to your match") : elsewhere;
  fill(
    root,
    intro("How to play", "Dudo, also called Perudo or Liar's Dice, is a game of bluffing about hidden dice."),
    element(
      "div.columns.even", {},
      element("div.stack", {}, idea(), workedRound()),
      element("div.stack", {}, ofTheTable, element("div.moves", {}, onward)),
    ),
  );
}
