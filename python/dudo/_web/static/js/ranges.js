/** What each player is likely to hold, going by their claims so far. */

import { die, hand } from "./dice.js";
import { counted, element, fill, folded, note, panel, percent } from "./dom.js";

const LIKELIEST_HANDS = 5;
const PLAYERS = ["The opener", "The responder"];

function rangeOf({ expected, usual, hands }, player, wild) {
  const most = Math.max(...expected, usual * 2);
  const bar = (count, index) => element(
    "li", {},
    die(index + 1, wild),
    element("div.bar", {}, element("span", { style: { width: `${(count / most) * 100}%` } }), element("span.usual", { style: { left: `${(usual / most) * 100}%` } })),
    count.toFixed(2),
  );
  const line = (held) => element("li", {}, hand(held.hand, wild), percent(held.chance, 1));
  const others = hands.slice(LIKELIEST_HANDS);
  const rest = element("ul.held.scroller", { tabIndex: 0, "aria-label": `${PLAYERS[player]}'s other hands` });
  const more = folded(counted(others.length, "more hand"), rest);
  more.addEventListener("toggle", () => fill(rest, others.map(line)), { once: true });
  return element(
    "div.stack.snug.range", {},
    element("h3", {}, PLAYERS[player]),
    element("ul.faces-held", {}, expected.map(bar)),
    element("ul.held", {}, hands.slice(0, LIKELIEST_HANDS).map(line)),
    others.length > 0 && more,
  );
}

export function rangesPanel({ ranges, wild }) {
  return panel(
    "Both ranges",
    note("What each player holds, if they played as the tables so far show. A claim that no hand made there may have been careless. Shown are how many dice of each face on average, with a mark at the usual number, and their likeliest hands."),
    element("div.ranges", {}, ranges.map((range, player) => rangeOf(range, player, wild))),
  );
}
