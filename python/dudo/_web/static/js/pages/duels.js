/** Bots against each other, with progress and charts. */

import { get, latestOnly, oneAtATime, send, sendOnce } from "../api.js";
import { botsForm } from "../bots-form.js";
import { bringIntoView, counted, element, fill, intro, note, panel, whole } from "../dom.js";
import { challengesChart, winsChart } from "../duel-charts.js";
import { field, numberInput, select } from "../fields.js";
import { showProblem } from "../problem.js";
import { rulesForm } from "../rules-form.js";

const POLL_MS = 400;
const NOT_FOUND = 404;
const USUAL = { bots: [{ name: "belief" }, { name: "bluffing" }], dice: 5, matches: 10000, seating: "random", seed: null };

function duelForm(options, asked) {
  const bots = botsForm(options, asked.bots, { firstSeat: 0 });
  const dice = numberInput(Math.max(...[asked.dice].flat()), 1, options.limits.dice);
  const rules = rulesForm(options, { initial: asked.rules, beside: field("Dice each", dice), onChange: bots.follow });
  const matches = numberInput(asked.matches, 1, options.limits.duel_matches);
  const seating = select([["random", "Draw lots"], ["fixed", "As listed"]], asked.seating);
  const seed = element("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: "any", value: asked.seed ?? "" });
  const settings = element("div.fields", {}, field("Matches", matches), field("Seating", seating), field("Seed", seed));
  bots.follow(rules.read());
  return {
    parts: [panel("Bots", bots.node), panel("The game", rules.node, settings)],
    read: () => ({
      bots: bots.read(),
      rules: rules.read(),
      dice: dice.valueAsNumber,
      matches: matches.valueAsNumber,
      seating: seating.value,
      seed: seed.value === "" ? null : seed.valueAsNumber,
    }),
  };
}

function setUp({ done, rules, rules_name: name, seed, asked }) {
  const seats = asked.seating === "fixed" ? "seated as listed" : "with seats drawn for each match";
  const dice = Array.isArray(asked.dice) ? `dice ${asked.dice.join(", ")}` : `${counted(asked.dice, "die", "dice")} each`;
  return `${counted(done, "match", "matches")} of ${name === rules ? name : `${name} (${rules})`}, ${dice}, ${seats}. Seed ${seed}.`;
}

function endPanel(id, duel) {
  return panel(
    duel.problem ? "The result so far" : "The result",
    duel.problem && element("p", {}, duel.problem),
    duel.players && [
      element("p.set-up", {}, setUp(duel)),
      element("div.row", {}, element("a.button.slim", { href: `api/duels/${id}/results.csv`, download: "" }, "Download as CSV")),
    ],
  );
}

export async function duels({ root, id, options, signal }) {
  document.title = "Duels · Dudo";
  const status = element("div", {}, panel("Results", note("Pick two or more bots and start a duel.")));
  const charts = element("div.stack.optional");
  const latest = latestOnly();
  let pause;

  function follow(duelId, first) {
    const progress = element("progress", { "aria-label": "Matches played" });
    const played = note();
    const stop = element("button.slim", { onclick: oneAtATime(() => send("DELETE", `duels/${duelId}`)) }, "Stop");

    function draw(duel) {
      Object.assign(progress, { max: duel.matches, value: duel.done });
      played.textContent = `${whole(duel.done)} of ${whole(duel.matches)} matches`;
      fill(charts, duel.players && [winsChart(duel), challengesChart(duel)]);
      if (duel.running) pause = setTimeout(async () => draw(await latest(get(`duels/${duelId}`))), POLL_MS);
      else fill(status, endPanel(duelId, duel));
    }

    clearTimeout(pause);
    history.replaceState(null, "", `#/duels/${duelId}`);
    fill(status, panel("Playing…", progress, element("div.row.spread", {}, played, stop)));
    draw(first);
  }

  const current = id ?? (await get("duels")).latest;
  const duel = current && (await get(`duels/${current}`).catch((error) => {
    if (error.status !== NOT_FOUND) throw error;
    showProblem(error.message);
  }));
  const form = duelForm(options, duel?.asked ?? USUAL);
  const results = element("div.stack.results", {}, status, charts);
  const onsubmit = oneAtATime(async () => {
    const started = await sendOnce("POST", "duels", form.read());
    follow(started.id, await latest(get(`duels/${started.id}`)));
    bringIntoView(status);
  });
  signal.addEventListener("abort", () => clearTimeout(pause));
  fill(
    root,
    intro("Duels", "Seat the bots at one table and let them play thousands of matches."),
    element("div.columns.even", {}, element("form.stack", { onsubmit }, form.parts, element("button.primary", {}, "Start the duel")), results),
  );
  if (duel) follow(current, duel);
}
