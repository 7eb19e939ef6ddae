/** The first page: a new match, the saved ones and the score. */

import { get, oneAtATime, sendOnce } from "../api.js";
import { PERSON } from "../board.js";
import { HARDEST, botsForm } from "../bots-form.js";
import { cup, hand, seatStyle } from "../dice.js";
import { element, fill, panel } from "../dom.js";
import { field, nameInput, numberInput, select, tick } from "../fields.js";
import { recall, remember } from "../remembered.js";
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

/** Those of the chosen rules that cannot come up with so few players. */
function idleRules(rules, players) {
  const idle = [rules.calza && ["calza", rules.calza_players], rules.palifico && ["palifico", 3]].filter((rule) => rule && players < rule[1]);
  const reasons = idle.map(([name, needed]) => `${name} needs ${needed} players`);
  return idle.length > 0 && `With ${players} at the table there is no ${idle.map(([name]) => name).join(" or ")}: ${reasons.join(", and ")}.`;
}

function newMatch(options) {
  const kept = recall("set-up") ?? { bots: [{ name: HARDEST }], dice: [], diceEach: 5, opener: "you", hints: false };
  const name = nameInput(options.limits.name, "You");
  const opener = select([["you", "You"], ["bot", "The next player"], ["random", "Draw lots"]], kept.opener);
  const hints = element("input", { type: "checkbox", checked: kept.hints });
  const forFriends = tick("Allow hints, for everyone", hints);
  const idle = element("p.small.optional", { role: "status" });
  const start = element("button.primary");
  const diceEach = numberInput(kept.diceEach, 1, options.limits.dice);
  const diceInput = () => numberInput(diceEach.value, 1, options.limits.dice, { name: "dice" });
  const ownDice = diceInput();
  const bots = botsForm(options, kept.bots, { firstSeat: 1, diceInput, friends: true });
  const rules = rulesForm(options, { beside: [field("Dice each", diceEach), field("Who opens", opener)], onChange: bots.follow });
  const seatsDice = () => [ownDice, ...bots.diceInputs()];
  const read = () => ({ opener: opener.value, bots: bots.read(), dice: seatsDice().map((input) => input.valueAsNumber), hints: hints.checked });

  function showChoices() {
    const withFriends = bots.read().includes(null);
    forFriends.hidden = !withFriends;
    start.textContent = withFriends ? "Open the table" : "Roll the dice";
    name.setCustomValidity(withFriends && name.value.trim() === "You" ? "Your friends will see your name: type it here." : "");
    fill(idle, idleRules(rules.read(), seatsDice().length));
  }

  function keepChoices() {
    remember("set-up", { ...read(), diceEach: diceEach.value });
    if (name.value.trim()) localStorage.setItem("name", name.value);
    showChoices();
  }

  diceEach.oninput = () => seatsDice().forEach((input) => (input.value = diceEach.value));
  seatsDice().forEach((input, seat) => (input.value = kept.dice[seat] ?? input.value));
  bots.follow(rules.read());
  showChoices();

  const onsubmit = oneAtATime(async () => {
    const { id } = await sendOnce("POST", "matches", { name: name.value, rules: rules.read(), ...read() });
    location.hash = `#/table/${id}`;
  });
  const person = element(
    "div.seating", { style: seatStyle(PERSON) },
    cup(),
    element("div.line", {}, field("Your name", name), field("Dice", ownDice)),
  );
  return element(
    "form.columns.even", { onsubmit, oninput: keepChoices, onchange: keepChoices, onclick: keepChoices },
    panel("The players", person, bots.node),
    element("div.stack", {}, panel("The game", rules.node, idle, forFriends), start),
  );
}

export async function setup({ root, options }) {
  document.title = "Dudo";
  const side = element("div.stack.side");
  fill(root, hero(), element("div.columns", {}, newMatch(options), side));

  async function refresh() {
    const saved = await get("matches");
    const listed = (title, over) => matchList(title, saved.matches.filter((match) => match.over === over), refresh);
    const season = element("a.button", { href: "#/season" }, "The season: results and profiles");
    fill(side, listed("Open matches", false), scorePanel(saved), season, listed("Finished matches", true));
    return saved.matches;
  }

  // The person went out of these and left, so they have no winner until the bots have played on.
  const left = (await refresh()).filter((match) => match.bots_to_finish);
  for (const { id, turn } of left) await sendOnce("POST", `matches/${encodeURIComponent(id)}/moves`, { turn }).catch(() => {});
  if (left.length) await refresh();
}
