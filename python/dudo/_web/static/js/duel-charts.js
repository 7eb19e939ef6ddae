/** The charts of a duel. */

import { seatStyle } from "./dice.js";
import { element, named, note, panel, percent, whole } from "./dom.js";

const width = (share) => ({ width: `${share * 100}%` });

function chartRow(player, seat, figure, ...marks) {
  return element(
    "li", { style: seatStyle(seat) },
    element("div.row.spread", {}, element("strong", {}, named(player.name)), element("span.figure.small", {}, figure)),
    element("div.bar.tall", {}, marks),
  );
}

export function winsChart({ players }) {
  const row = (player, seat) => {
    const { value: share, lower: low, upper: high } = player.win_rate;
    return chartRow(
      player, seat,
      [element("strong", {}, percent(share, 1)), element("span.quiet", {}, ` (${percent(low, 1)} to ${percent(high, 1)})`)],
      element("span", { style: width(share) }),
      element("span.interval", { style: { left: `${low * 100}%`, ...width(high - low) } }),
    );
  };
  return panel("Wins", element("ul.stack.chart", {}, players.map(row)), note("With 95% intervals."));
}

export function challengesChart({ players }) {
  const most = Math.max(1, ...players.map((player) => player.challenges_won + player.challenges_lost));
  const row = (player, seat) => chartRow(
    player, seat,
    [element("span.good", {}, `${whole(player.challenges_won)} won`), " · ", element("span.bad", {}, `${whole(player.challenges_lost)} lost`)],
    element("span.won", { style: width(player.challenges_won / most) }),
    element("span.lost", { style: width(player.challenges_lost / most) }),
  );
  return panel("Challenges made", element("ul.stack.chart", {}, players.map(row)));
}
