/** The lists of saved matches, and the way from one to its rematch. */

import { oneAtATime, sendOnce } from "./api.js";
import { counted, element, folded, named, ordinal, panel } from "./dom.js";

const LISTED_AT_ONCE = 10;

/** Among friends the host starts it, and for the others it leads there. */
export function rematchButton(id, kind = "button", label = "Rematch") {
  const onclick = oneAtATime(async () => {
    location.hash = `#/table/${(await sendOnce("POST", `matches/${id}/rematch`)).id}`;
  });
  return element(kind, { onclick }, label);
}

function outcome({ over, waiting, won, place, others, round }) {
  if (waiting) return "Waiting for friends";
  if (!over) return `Round ${round}`;
  if (!place) return "No winner";
  if (won) return "Won";
  return others.length > 1 ? `Lost, ${ordinal(place)} of ${others.length + 1}` : "Lost";
}

/** Only the host has a `refresh`, as only they can discard a match. */
function savedMatch(match, refresh) {
  const id = encodeURIComponent(match.id);
  const discard = oneAtATime(async () => {
    if (!confirm("Discard this match for good?")) return;
    await sendOnce("DELETE", `matches/${id}`);
    await refresh();
  });
  const buttons = match.over
    ? [element("a.button.slim", { href: `#/review/${id}` }, "Review"), rematchButton(id, "button.slim")]
    : [
      element("a.button.slim", { href: `#/table/${id}` }, "Resume"),
      refresh && element("button.slim", { onclick: discard, "aria-label": "Discard this match" }, "✕"),
    ];
  const dice = new Set(match.dice).size > 1 ? `dice ${match.dice.join(", ")}` : `${counted(match.dice[0], "die", "dice")} each`;
  const date = new Date(match.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li.saved", {},
    element("strong", { class: [match.won && "good"] }, outcome(match)),
    element("div.row.buttons", {}, buttons),
    match.winner && !match.won && match.others.length > 1 && element("div.small.winner", {}, named(match.winner), " won"),
    element("div.small", {}, "against ", named(match.others.join(", "))),
    element("div.quiet.small", {}, `${match.rules} · ${dice} · `, element("time", { dateTime: match.started }, date)),
  );
}

export function matchList(title, matches, refresh) {
  const rows = matches.map((match) => savedMatch(match, refresh));
  const earlier = rows.slice(LISTED_AT_ONCE);
  return rows.length > 0 && panel(
    title,
    element("ul.list", {}, rows.slice(0, LISTED_AT_ONCE)),
    earlier.length > 0 && folded(counted(earlier.length, "earlier match", "earlier matches"), element("ul.list", {}, earlier)),
  );
}
