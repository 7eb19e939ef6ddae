/** The lists of saved matches, and the way from one to its rematch. */

import { oneAtATime, sendOnce } from "./api.js";
import { counted, element, folded, named, ordinal, panel } from "./dom.js";

const LISTED_AT_ONCE = 10;

export function rematchButton(id, kind = "button") {
  const onclick = oneAtATime(async () => {
    location.hash = `#/table/${(await sendOnce("POST", `matches/${id}/rematch`)).id}`;
  });
  return element(kind, { onclick }, "Rematch");
}

function outcome({ over, won, place, bots, round }) {
  if (!over) return `Round ${round}`;
  if (!place) return "No winner";
  if (won) return "Won";
  return bots.length > 1 ? `Lost, ${ordinal(place)} of ${bots.length + 1}` : "Lost";
}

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
      element("button.slim", { onclick: discard, "aria-label": "Discard this match" }, "✕"),
    ];
  const dice = new Set(match.dice).size > 1 ? `dice ${match.dice.join(", ")}` : `${counted(match.dice[0], "die", "dice")} each`;
  const date = new Date(match.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li.saved", {},
    element("strong", { class: [match.won && "good"] }, outcome(match)),
    element("div.row.buttons", {}, buttons),
    element("div.small", {}, "against ", named(match.bots.join(", "))),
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
