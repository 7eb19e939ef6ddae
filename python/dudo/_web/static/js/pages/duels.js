/** Bots against each other, with progress and charts. */

import { get, latestOnly, oneAtATime, send, sendOnce } from "../api.js";
import { botsForm } from "../bots-form.js";
import { bringIntoView, counted, element, fill, intro, note, panel, whole } from "../dom.js";
import { challengesChart, winsChart } from "../duel-charts.js";
import { field, numberInput, select } from "../fields.js";
import { forget, recall, remember } from "../remembered.js";
import { rulesForm } from "../rules-form.js";

const POLL_MS = 400;
const NOT_FOUND = 404;
const LOST = "The server no longer has it: duels are not saved when it stops, and it keeps only the latest.";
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

function lastSeen(duelId) {
  const seen = recall("running duel");
  return seen?.id === duelId ? seen : null;
}

/** `last` is the duel as it was last seen, if this browser saw it run. */
function lostPanel(last) {
  return panel(
    "The duel is lost",
    element("p", { role: "alert" }, LOST),
    last?.players && element("p.set-up", {}, `The charts show it as last seen: ${setUp(last)}`),
    last && note(`To play the same matches, start it again with the seed ${last.seed}.`),
  );
}

/** Null if the server does not have it. */
function ifKept(request) {
  return request.catch((error) => {
    if (error.status !== NOT_FOUND) throw error;
    return null;
  });
}

export async function duels({ root, id, options, signal }) {
  document.title = "Duels · Dudo";
  const status = element("div", {}, panel("Results", note("Pick two or more bots and start a duel.")));
  const charts = element("div.stack.optional");
  const latest = latestOnly();
  let pause;

  const fetchDuel = (duelId) => latest(ifKept(get(`duels/${duelId}`)));
  const drawCharts = (duel) => fill(charts, duel?.players && [winsChart(duel), challengesChart(duel)]);

  function follow(duelId, first) {
    const progress = element("progress", { "aria-label": "Matches played" });
    const played = note();
    const stop = element("button.slim", { onclick: oneAtATime(() => ifKept(send("DELETE", `duels/${duelId}`))) }, "Stop");

    function draw(duel) {
      drawCharts(duel ?? lastSeen(duelId));
      if (!duel) {
        bringIntoView(fill(status, lostPanel(lastSeen(duelId))));
      } else if (duel.running) {
        remember("running duel", { ...duel, id: duelId });
        Object.assign(progress, { max: duel.matches, value: duel.done });
        played.textContent = `${whole(duel.done)} of ${whole(duel.matches)} matches`;
        pause = setTimeout(async () => draw(await fetchDuel(duelId)), POLL_MS);
      } else {
        if (lastSeen(duelId)) forget("running duel");
        fill(status, endPanel(duelId, duel));
      }
    }

    clearTimeout(pause);
    history.replaceState(null, "", `#/duels/${duelId}`);
    fill(status, panel("Playing…", progress, element("div.row.spread", {}, played, stop)));
    draw(first);
  }

  const current = id ?? (await get("duels")).latest ?? recall("running duel")?.id;
  const duel = current && (await fetchDuel(current));
  const form = duelForm(options, (duel ?? lastSeen(current))?.asked ?? USUAL);
  const results = element("div.stack.results", {}, status, charts);
  const onsubmit = oneAtATime(async () => {
    const started = await sendOnce("POST", "duels", form.read());
    follow(started.id, await fetchDuel(started.id));
    bringIntoView(status);
  });
  signal.addEventListener("abort", () => clearTimeout(pause));
  fill(
    root,
    intro("Duels", "Seat the bots at one table and let them play thousands of matches."),
    element("div.columns.even", {}, element("form.stack", { onsubmit }, form.parts, element("button.primary", {}, "Start the duel")), results),
  );
  if (!current) return;
  follow(current, duel);
  if (id || duel?.running) bringIntoView(status);
}
