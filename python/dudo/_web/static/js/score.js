import { counted, element, named, note, panel } from "./dom.js";

/** The running score: in how many matches the person outlasted each kind of bot, and was outlasted. */
export function scorePanel({ score, played, won }) {
  if (!played) return panel("Your score", note("No finished matches yet."));
  const line = ({ label, ...tally }) =>
    element("li", {}, named(label), element("span.tally", {}, `${tally.won} – ${tally.lost}`));
  return panel(
    "Your score",
    element("p", {}, `You have won ${won} of ${counted(played, "match", "matches")}.`),
    element("ul.list.score", {}, score.filter((each) => each.won + each.lost).map(line)),
    note("Won and lost against each kind of bot. You win if you outlast all of that kind at the table."),
  );
}
