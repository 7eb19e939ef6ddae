/** The choice of bots, which the set-up and the duels share. In the set-up, a seat may be a friend's instead. */

import { latestOnly, post } from "./api.js";
import { cup, seatStyle } from "./dice.js";
import { element, fill, folded, note } from "./dom.js";
import { field, numberInput, select } from "./fields.js";

/** The server seats `equilibrium` for this if the rules are solved, and otherwise `master`. */
export const HARDEST = "hardest";
const FRIEND = "friend";
const ABOUT_A_FRIEND = "Joins from their own phone, by a link or a QR code that you get next.";

// From the weakest up. A bot that is not listed follows these, with its own summary.
const STRENGTHS = new Map(Object.entries({
  random: ["Beginner", "Plays any legal move, with no thought at all."],
  basic: ["Easy", "Goes by its own dice and the odds, and reads nothing into your claims."],
  extended: ["Medium", "Also reads a little into the opening claim."],
  foreseeing: ["Medium", "Reads something into every claim, and believes it."],
  bluffing: ["Medium", "Reads every claim with some doubt, and sometimes bluffs."],
  belief: ["Hard", "Works out what you probably hold, and mixes in bluffs."],
  master: ["Expert", "Taught itself by playing, and is the strongest at a full table."],
}));
const HARDEST_PLAYS = {
  equilibrium: "All but unbeatable in the long run once two players are left. Until then it plays as master does.",
  master: "These rules are not solved, so the hardest opponent is master, which taught itself by playing.",
};

function choices(options) {
  const others = options.bots.map(({ name }) => name).filter((name) => !STRENGTHS.has(name) && name !== "equilibrium");
  return [...[...STRENGTHS].map(([name, [strength]]) => [name, `${strength}: ${name}`]), ...others, [HARDEST, "Hardest"]];
}

/** A `chosen` of null is a friend. */
function botRow(options, chosen, { dice, friends, onRemove }) {
  const about = note();
  const fields = element("div.fields");
  const details = folded("Parameters", fields);
  const offered = [...(friends ? [[FRIEND, "A friend"]] : []), ...choices(options)];
  const kind = select(offered, chosen?.name ?? FRIEND, { onchange: () => describe({}) });
  kind.value ||= HARDEST;
  const remove = element("button", { type: "button", onclick: onRemove }, "✕");
  let inputs;
  let hardest;

  function summarise() {
    const bot = options.bots.find((each) => each.name === kind.value);
    const isFriend = kind.value === FRIEND;
    const aboutTheBot = bot ? (STRENGTHS.get(bot.name)?.[1] ?? bot.summary) : HARDEST_PLAYS[hardest];
    about.textContent = isFriend ? ABOUT_A_FRIEND : aboutTheBot;
    kind.ariaLabel = isFriend ? "Friend" : "Bot";
    remove.ariaLabel = `Remove this ${isFriend ? "friend" : "bot"}`;
  }

  function describe(values) {
    const parameters = options.bots.find((each) => each.name === kind.value)?.parameters ?? [];
    inputs = parameters.map((parameter) =>
      numberInput(values[parameter.name] ?? parameter.default, parameter.lowest, parameter.highest, {
        name: parameter.name,
        title: parameter.help,
        step: parameter.kind === "integer" ? 1 : "any",
      }));
    fill(fields, inputs.map((input) => field(input.name.replaceAll("_", " "), input, input.title)));
    details.hidden = inputs.length === 0;
    summarise();
  }

  describe(chosen?.parameters ?? {});
  return {
    remove,
    dice,
    node: element("li.seating", {}, cup(), element("div.line", {}, kind, dice && field("Dice", dice), remove), about, details),
    read: () => (kind.value === FRIEND ? null : {
      name: kind.value,
      parameters: Object.fromEntries(inputs.map((input) => [input.name, input.valueAsNumber])),
    }),
    nameHardest(bot) {
      hardest = bot;
      kind.lastChild.textContent = bot ? `Hardest: ${bot}` : "Hardest";
      summarise();
    },
  };
}

/**
 * Bots that fill the seats from `firstSeat` on. With `diceInput`, which makes one, each has a field for its dice.
 * With `friends`, a seat may be a friend's, which reads as null.
 */
export function botsForm(options, bots, { firstSeat, diceInput, friends = false }) {
  const rows = [];
  const list = element("ul.stack");
  const read = () => rows.map((row) => row.read());
  const adder = (label, chosen) =>
    element("button", { type: "button", onclick: () => append(chosen()).node.querySelector("select").focus() }, label);
  const add = adder("+ Add a bot", () => ({ name: read().findLast(Boolean)?.name ?? HARDEST }));
  const invite = adder("+ Add a friend", () => null);
  const latest = latestOnly();
  let hardest;

  function refresh() {
    rows.forEach((row, index) => {
      row.node.style.setProperty("--seat", seatStyle(firstSeat + index)["--seat"]);
      row.remove.disabled = firstSeat + rows.length <= 2;
      row.nameHardest(hardest);
    });
    add.disabled = firstSeat + rows.length >= options.limits.players;
    invite.disabled = add.disabled;
  }

  function append(bot) {
    const onRemove = () => {
      rows.splice(rows.indexOf(row), 1);
      row.node.remove();
      refresh();
      add.focus();
    };
    const row = botRow(options, bot, { dice: diceInput?.(), friends, onRemove });
    rows.push(row);
    list.append(row.node);
    refresh();
    return row;
  }

  bots.forEach(append);
  return {
    node: element("div.stack", {}, list, element("div.fields", {}, friends && invite, add)),
    read,
    diceInputs: () => rows.map((row) => row.dice),
    /** Says who the hardest bot is under these rules. */
    async follow(rules) {
      hardest = (await latest(post("opponent", rules))).name;
      refresh();
    },
  };
}
