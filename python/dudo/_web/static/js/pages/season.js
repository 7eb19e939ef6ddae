/** The host's page of everyone's results and profiles. */

import { get, latestOnly } from "../api.js";
import { counted, element, fill, folded, intro, named, note, panel, percent } from "../dom.js";
import { field, select } from "../fields.js";
import { recall, remember } from "../remembered.js";

function resultsPanel({ matches, people }) {
  if (!matches) return panel("Results", note("No such match has been finished yet. To invite friends, add them to the players on the ", element("a", { href: "#/" }, "first page"), "."));
  const heading = (text) => element("th", { scope: "col" }, text);
  const row = ({ name, played, won, outlasted }) =>
    element("tr", {}, element("th", { scope: "row" }, named(name)), [played, won, percent(outlasted)].map((figure) => element("td", {}, figure)));
  return panel(
    `Results of ${counted(matches, "match", "matches")}`,
    element(
      "table.candidates.totals.standings", {},
      element("thead", {}, element("tr", {}, ["Player", "Played", "Won", "Opponents outlasted"].map(heading))),
      element("tbody", {}, people.map(row)),
    ),
    note("People are known by their names. A match counts for whoever made at least half of their own moves in it, and toward a profile only if they made them all."),
  );
}

function profilePanel({ name, matches, moves, habits, tips }, labels) {
  const habit = ([key, { times, occasions, value, lower, upper, expert }]) => element(
    "li", {},
    element("span.small", {}, labels[key]),
    element("span.tally", {}, percent(value)),
    note(`${times} of ${occasions}, so likely ${percent(lower)} to ${percent(upper)}`, expert !== null && `. An expert: ${percent(expert)}`),
  );
  return panel(
    named(name),
    note(`From ${counted(moves, "move")} in ${counted(matches, "match", "matches")}.`),
    element("p.name", {}, tips.join(" ")),
    folded("Habits", element("ul.list.habits", {}, Object.entries(habits).map(habit))),
  );
}

export async function season({ root }) {
  document.title = "Season · Dudo";
  const kept = recall("season") ?? { since: "", alone: "false" };
  const since = element("input", { type: "date", value: kept.since, max: "9999-12-31" });
  const alone = select([["false", "With friends"], ["true", "Alone too"]], kept.alone);
  const results = element("div");
  const profiles = element("div.profiles");
  const latest = latestOnly();

  async function show() {
    const chosen = { since: since.value, alone: alone.value };
    remember("season", chosen);
    const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    fill(results, resultsPanel(await latest(get(`season?${query}`))));
    fill(profiles, note("Working out how each of them plays…"));
    const { people, labels } = await latest(get(`season/profiles?${query}`));
    fill(profiles, people.map((person) => profilePanel(person, labels)));
  }

  fill(
    root,
    intro("The season", "How everyone has done, and how they play, in the matches played here and those followed at a real table."),
    element("div.stack", {}, element("div.fields", { onchange: show }, field("Matches", alone), field("Since", since)), results, profiles),
  );
  await show();
}
