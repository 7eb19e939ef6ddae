/** A place in the explorer: its address, and the nearest one that exists. */

import { get } from "./api.js";

const BAD_REQUEST = 400;
const HANDS = ["opener", "responder"];

export function placeAt(query, usualRules) {
  return {
    rules: query.get("rules") ?? usualRules,
    dice: query.getAll("dice").join(" ").split(/[ ,]+/).filter(Boolean),
    history: query.get("history") ?? "",
    hands: HANDS.map((name) => query.get(name) ?? ""),
  };
}

export function addressOf({ rules, dice, history, hands }) {
  const entries = [["rules", rules], ["dice", dice.join(",")], ["history", history], ...HANDS.map((name, player) => [name, hands[player]])];
  return `#/explorer?${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

/** The place itself, and then ever less of it. */
function* retreats(place, usualRules) {
  yield place;
  const bare = { ...place, hands: ["", ""] };
  const words = place.history.split(/[ ,;]+/).filter(Boolean);
  for (let length = words.length - 1; length >= 0; length -= 1) yield { ...bare, history: words.slice(0, length).join(" ") };
  if (place.dice.length) yield { ...bare, history: "", dice: [] };
  if (place.rules !== usualRules) yield { ...bare, history: "", dice: [], rules: usualRules };
}

/** Returns the nearest `place` that the server has, its `node`, and the `fault` of the one asked for. */
export async function visit(asked, usualRules) {
  let first;
  for (const place of retreats(asked, usualRules)) {
    const { rules, history, hands } = place;
    const search = new URLSearchParams([
      ...Object.entries({ rules, history }),
      ...place.dice.map((count) => ["dice", count]),
      ...hands.map((hand) => ["hands", hand]),
    ]);
    try {
      const node = await get(`explorer?${search}`);
      return { node, place: { ...place, dice: node.dice, history: node.history.join(" ") }, fault: first?.message };
    } catch (error) {
      if (error.status !== BAD_REQUEST) throw error;
      first ??= error;
    }
  }
  throw first;
}
