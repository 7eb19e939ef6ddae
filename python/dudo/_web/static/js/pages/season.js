/** The host's page of everyone's results. */

import { get, latestOnly } from "../api.js";
import { counted, element, fill, intro, named, note, panel, percent } from "../dom.js";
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
    note("People are known by their names. A match counts for whoever made at least half of their own moves in it."),
  );
}

export async function season({ root }) {
  document.title = "Season · Dudo";
  const kept = recall("season") ?? { since: "", alone: "false" };
  const since = element("input", { type: "date", value: kept.since, max: "9999-12-31" });
  const alone = select([["false", "With friends"], ["true", "Alone too"]], kept.alone);
  const results = element("div");
  const latest = latestOnly();

  async function show() {
    const chosen = { since: since.value, alone: alone.value };
    remember("season", chosen);
    const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    fill(results, resultsPanel(await latest(get(`season?${query}`))));
  }

  fill(
    root,
    intro("The season", "How everyone has done in the matches played here."),
    element("div.stack", {}, element("div.fields", { onchange: show }, field("Matches", alone), field("Since", since)), results),
  );
  await show();
}
