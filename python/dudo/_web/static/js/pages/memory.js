/** The review of a game that is typed from memory, read from a file, or was followed at the table. */

import { Refusal, get, latestOnly, post } from "../api.js";
import { element, fill, note, panel } from "../dom.js";
import { field, select } from "../fields.js";
import { gameText } from "../game-text.js";
import { showReview } from "../graded.js";
import { clearProblem } from "../problem.js";
import { realTableHeading, recordLink } from "../real-table.js";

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

const linesNamed = (message) => [...new Set([...message.matchAll(/^lines? (\d+)/gm)].map((found) => Number(found[1])))];

/** With `showLine`, each line that the message names has a button. */
function faultBox(message, showLine) {
  const button = (number) => element("button.slim", { type: "button", onclick: () => showLine(number) }, `Show line ${number}`);
  return element("div.fault", {}, message, showLine && element("div.row.optional", {}, linesNamed(message).map(button)));
}

/** Returns the grades, still to be filled in by `done`. `latest` drops the rounds that come too late. */
function reviewOf(typed, game, latest) {
  const node = element("div.stack");
  const names = game.gradable.map((each, index) => [index, game.names[each.seat]]);

  function grade(chosen) {
    const { seat, rounds } = game.gradable[chosen];
    const player = select(names, chosen, { "data-key": "player", onchange: () => grade(player.value) });
    const fetchRound = (round) => latest(post("records/review", { text: typed, seat, round }));
    return showReview(node, game, rounds, fetchRound, names.length > 1 && field("Which player are you?", player));
  }

  return { node, done: grade(0) };
}

function preface(game, showLine) {
  return [
    element("h2.name", {}, `The review, under ${game.rules_name}. ${game.ending}`),
    game.assumed.map((sentence) => note(sentence)),
    [...game.skipped, ...game.warnings].map((message) => faultBox(message, showLine)),
  ];
}

async function followedGame(root, id) {
  const { text, is_gradable: isGradable } = await get(`real-games/${id}/text`);
  const links = element("div.row", {}, element("a.button.slim", { href: `#/advice/${id}` }, "Back to the game"), recordLink(id));
  const show = (...parts) => fill(root, realTableHeading("#/memory"), element("div.stack", {}, links, parts));
  if (!isGradable) {
    show(element("p", {}, "There is nothing to review yet. That takes a move of yours, in a round for which you have entered your dice."));
    return;
  }
  const game = await post("records", { text });
  // The others' dice may have been entered too, but this is the person's own review.
  game.gradable.sort((a, b) => a.seat - b.seat);
  const review = reviewOf(text, game, latestOnly());
  show(preface(game), review.node);
  await review.done;
}

export async function memory({ root, id, options }) {
  document.title = "Review a game · Dudo";
  if (id) return followedGame(root, id);
  const file = element("input", { type: "file", accept: ".txt,.csv,.tsv,.md,text/*" });
  const fault = element("div.optional", { role: "alert" });
  const result = element("div.stack.result");
  const latest = latestOnly();
  const outdated = note("The text has changed. Review it again to see its grades.");
  let grades;

  // Grades must not pass for those of another text. Its faults stay, as they are being mended.
  const text = gameText(EXAMPLE, () => {
    latest(Promise.resolve());
    if (grades?.isConnected) grades.replaceWith(outdated);
  });

  function replace(content) {
    fill(fault);
    fill(result);
    text.replace(content);
  }

  async function onsubmit(event) {
    event.preventDefault();
    clearProblem();
    const typed = text.node.value;
    fill(fault);
    fill(result);
    try {
      const game = await latest(post("records", { text: typed }));
      const review = reviewOf(typed, game, latest);
      grades = review.node;
      fill(result, preface(game, text.showLine), grades).scrollIntoView();
      await review.done;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      linesNamed(error.message).slice(0, 1).forEach(text.showLine);
      fill(fault, faultBox(error.message, text.showLine)).scrollIntoView({ block: "nearest" });
    }
  }

  file.onchange = async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    // Otherwise the same file could not be opened again.
    replace(await textOf(chosen).finally(() => (file.value = "")));
  };

  const help = panel(
    "How to write it",
    element("ol.steps", {}, STEPS.map((step) => element("li", {}, step))),
    note(`The rules are one of ${Object.keys(options.presets).filter((name) => !name.includes(" ")).join(", ")}. A house rule is a line of its own, such as “wild: none”. “Three fours” will do for 3x4, and “liar” for dudo. You can also paste a chat, or a sheet with one move to a row.`),
    element("div.row", {}, element("button.slim", { type: "button", onclick: () => replace(EXAMPLE) }, "Show the example")),
    field("Or open a saved game", file),
  );
  fill(
    root,
    realTableHeading("#/memory"),
    element(
      "form.columns.even", { onsubmit },
      element("div.stack", {}, panel("A game from memory", field("What happened", text.node), fault), element("button.primary", {}, "Review it"), text.setAside),
      help,
    ),
    result,
  );
}
