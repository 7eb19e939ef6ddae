/** What the two pages for a game with real dice share. */

import { element, tabs } from "./dom.js";

const SIDES = [["#/advice", "Advice now"], ["#/memory", "Review a game"]];

export function realTableHeading(current) {
  return element("div.heading", {}, element("h1", {}, "At a real table"), tabs("At a real table", current, SIDES));
}
