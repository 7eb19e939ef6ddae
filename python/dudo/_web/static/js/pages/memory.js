/** The review of a game that is typed from memory, or read from a file. */

import { Refusal, latestOnly, oneAtATime, post } from "../api.js";
import { element, fill, note, panel } from "../dom.js";
import { field, select } from "../fields.js";
import { showReview } from "../graded.js";
import { realTableHeading } from "../real-table.js";
import { recall, remember } from "../remembered.js";

const EXAMPLE = `rules: perudo
players: You, Ann, Bob
dice: 3

You: rolls 2 4 4
You: 2x4
Ann: 3x4
Bob: 4x4
You: dudo
count: 3

You: rolls 1 5 6
Bob: 2x5
You: 6x6
Ann: dudo
You lose a die
`;
const STEPS = [
  "Name the rules, the players in the order that they sit, and the dice that each began with.",
  "For each round, give your own dice and every claim. Leave out the dice that you did not see.",
  "After each call, give the count, wilds included, or say who lost a die.",
  "Write ? for a claim that you forget. A round with a slip is skipped, and the others are graded.",
];

async function textOf(file) {
  const content = new Blob([await file.arrayBuffer()]);
  try {
    return (await post("records/text", content)).text;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Cannot open ${file.name}: ${error.message}.`) : error;
  }
}

export async function memory({ root, options }) {
  document.title = "Review a game · Dudo";
  const keep = () => remember("typed game", text.value);
  const text = element("textarea", { value: recall("typed game") ?? EXAMPLE, rows: 17, required: true, spellcheck: false, autocapitalize: "none", oninput: keep });
  const file = element("input", { type: "file", accept: ".txt,.csv,.tsv,.md,text/*" });
  const fault = element("p.fault", { role: "alert" });
  const result = element("div.stack.result");
  const latest = latestOnly();

  function show(typed, game, chosen) {
    const { seat, rounds } = game.gradable[chosen];
    const names = game.gradable.map((each, index) => [index, game.names[each.seat]]);
    const player = select(names, chosen, { "data-key": "player", onchange: () => show(typed, game, player.value) });
    const body = element("div.stack");
    fill(
      result,
      element("h2.name", {}, `The review, under ${game.rules_name}. ${game.ending}`),
      game.assumed.map((sentence) => note(sentence)),
      [...game.skipped, ...game.warnings].map((warning) => element("p.fault", {}, warning)),
      body,
    );
    const fetchRound = (round) => latest(post("records/review", { text: typed, seat, round }));
    return showReview(body, game, rounds, fetchRound, names.length > 1 && field("Which player are you?", player));
  }

  const onsubmit = oneAtATime(async () => {
    const typed = text.value;
    fill(fault);
    fill(result);
    try {
      const reviewing = show(typed, await post("records", { text: typed }), 0);
      result.scrollIntoView();
      await reviewing;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(fault, error.message).scrollIntoView({ block: "nearest" });
    }
  });
  file.onchange = async () => {
    if (!file.files.length) return;
    text.value = await textOf(file.files[0]);
    keep();
  };

  const help = panel(
    "How to write it",
    element("ol.steps", {}, STEPS.map((step) => element("li", {}, step))),
    note(`The rules are one of ${Object.keys(options.presets).filter((name) => !name.includes(" ")).join(", ")}. A house rule is a line of its own, such as “wild: none”. “Three fours” will do for 3x4, and “liar” for dudo. You can also paste a chat, or a sheet with one move to a row.`),
    field("Or open a saved game", file),
  );
  fill(
    root,
    realTableHeading("#/memory"),
    element(
      "form.columns.even", { onsubmit },
      element("div.stack", {}, panel("A game from memory", field("What happened", text), fault), element("button.primary", {}, "Review it")),
      help,
    ),
    result,
  );
}
