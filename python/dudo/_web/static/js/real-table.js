/** What the pages for a game with real dice share. */

import { element, tabs } from "./dom.js";

const SIDES = [["#/advice", "Follow a game"], ["#/memory", "Review a game"]];

export function realTableHeading(current) {
  return element("div.heading", {}, element("h1", {}, "At a real table"), tabs("At a real table", current, SIDES));
}

export const recordLink = (id) => element("a.button.slim", { href: `api/real-games/${id}/record`, download: "" }, "Download the record");
