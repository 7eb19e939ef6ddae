/** Shows the page that the address names, such as #/table/ID or #/explorer?dice=2,2. */

import { Refusal, get, leavePage } from "./api.js";
import { element, fill, intro } from "./dom.js";
import { advice } from "./pages/advice.js";
import { door, host, join } from "./pages/door.js";
import { duels } from "./pages/duels.js";
import { explorer } from "./pages/explorer.js";
import { memory } from "./pages/memory.js";
import { practice } from "./pages/practice.js";
import { review } from "./pages/review.js";
import { rules } from "./pages/rules.js";
import { season } from "./pages/season.js";
import { setup } from "./pages/setup.js";
import { table } from "./pages/table.js";
import { clearProblem, showProblem } from "./problem.js";

const PAGES = new Map(Object.entries({ setup, table, review, rules, join, host, season, practice, advice, memory, duels, explorer }));
const PAGES_FOR_ANYONE = ["table", "review", "rules", "join", "host"];
const PAGES_OF_A_MATCH = ["table", "review", "rules"];
const main = document.querySelector("main");
let options;

async function route() {
  const signal = leavePage();
  const [path, query] = location.hash.split("?");
  const [, asked, id] = path.split("/");
  const name = PAGES.has(asked) ? asked : "setup";
  for (const link of document.querySelectorAll("[data-pages]")) {
    link.ariaCurrent = link.dataset.pages.split(" ").includes(name) ? "page" : null;
  }
  document.getElementById("how-to-play").hash = id && PAGES_OF_A_MATCH.includes(name) ? `#/rules/${id}` : "#/rules";
  clearProblem();
  const root = document.createElement("div");
  fill(main, root).focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    const visitor = await get("visitor");
    document.body.dataset.visitor = visitor.host ? "host" : "guest";
    options = visitor.host ? (options ?? (await get("options"))) : undefined;
    const page = visitor.host || PAGES_FOR_ANYONE.includes(name) ? PAGES.get(name) : door;
    await page({ root, id, query: new URLSearchParams(query), options, visitor, signal });
  } catch (error) {
    if (root.hasChildNodes() || !(error instanceof Refusal)) throw error;
    fill(root, intro("Nothing to show", `The server says: ${error.message}.`), element("a.button", { href: "#/" }, "To the first page"));
  }
}

// A refusal that no page deals with ends up here, in front of the person.
addEventListener("unhandledrejection", (event) => {
  const dropped = event.reason.name === "AbortError";
  if (!dropped) showProblem(event.reason.message);
  if (dropped || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", route);
route();
