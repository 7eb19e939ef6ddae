/** The first page: a new match, the saved ones and the score. */

import { get, oneAtATime, sendOnce } from "../api.js";
import { PERSON } from "../board.js";
import { HARDEST, botsForm } from "../bots-form.js";
import { cup, hand, seatStyle } from "../dice.js";
import { element, fill, panel } from "../dom.js";
import { field, numberInput, select } from "../fields.js";
import { rulesForm } from "../rules-form.js";
import { matchList } from "../saved.js";
import { scorePanel } from "../score.js";

function hero() {
  const dice = hand([3, 1, 5, 5, 6], 1);
  dice.classList.add("tossed", "rolling");
  dice.ariaHidden = "true";
  return element(
    "section.hero.felt", {},
    element(
      "div", {},
      element("h1", {}, "Raise, bluff, or doubt."),
      element(
        "p", {},
        "Everyone rolls in secret. Claim how many dice on the whole table show a face, or call “Dudo!” and lift the cups. New to it? ",
        element("a", { href: "#/rules" }, "Learn it in two minutes."),
      ),
    ),
    dice,
  );
}

function newMatch(options) {
  const name = element("input", { value: localStorage.getItem("name") ?? "You", required: true, maxLength: options.limits.name });
  const opener = select([["you", "You"], ["bot", "A bot"], ["random", "Draw lots"]], "you");
  const diceEach = numberInput(5, 1, options.limits.dice);
  const diceInput = () => numberInput(diceEach.value, 1, options.limits.dice, { name: "dice" });
  const ownDice = diceInput();
  const bots = botsForm(options, [{ name: HARDEST }], { firstSeat: 1, diceInput });
  const rules = rulesForm(options, { beside: [field("Dice each", diceEach), field("Who opens", opener)], onChange: bots.follow });
  const seatsDice = () => [ownDice, ...bots.diceInputs()];
  diceEach.oninput = () => seatsDice().forEach((input) => (input.value = diceEach.value));
  bots.follow(rules.read());

  const onsubmit = oneAtATime(async () => {
    const dice = seatsDice().map((input) => input.valueAsNumber);
    const asked = { name: name.value, opener: opener.value, bots: bots.read(), dice, rules: rules.read() };
    const { id } = await sendOnce("POST", "matches", asked);
    localStorage.setItem("name", name.value);
    location.hash = `#/table/${id}`;
  });
  const person = element(
    "div.seating", { style: seatStyle(PERSON) },
    cup(),
    element("div.line", {}, field("Your name", name), field("Dice", ownDice)),
  );
  return element(
    "form.columns.even", { onsubmit },
    panel("The players", person, bots.node),
    element("div.stack", {}, panel("The game", rules.node), element("button.primary", {}, "Roll the dice")),
  );
}

export async function setup({ root, options }) {
  document.title = "Dudo";
  const side = element("div.stack.side");
  fill(root, hero(), element("div.columns", {}, newMatch(options), side));

  async function refresh() {
    const saved = await get("matches");
    const listed = (title, over) => matchList(title, saved.matches.filter((match) => match.over === over), refresh);
    fill(side, listed("Open matches", false), scorePanel(saved), listed("Finished matches", true));
  }
  await refresh();
}
