/** The first page: a new match, the saved ones and the score. */

import { get, oneAtATime, post, request } from "./api.js";
import { hand } from "./dice.js";
import { element, fill, named, panel } from "./dom.js";
import { botsForm, field, rulesForm, select } from "./forms.js";
import { scorePanel } from "./score.js";

function hero() {
  const dice = hand([3, 1, 5, 5, 6], 1);
  dice.classList.add("tossed", "rolling");
  dice.ariaHidden = "true";
  return element(
    "section.hero.felt", {},
    element(
      "div", {},
      element("h1", {}, "Raise, bluff, or doubt."),
      element("p", {}, "Everyone rolls in secret. Claim how many dice on the whole table show a face, always higher than the last claim, or call “Dudo!” and lift the cups. Under most rules, the last player with dice wins."),
    ),
    dice,
  );
}

function newMatch(options) {
  const name = element("input", { value: localStorage.getItem("name") ?? "You", required: true, maxLength: options.limits.name });
  const opener = select([["you", "You"], ["bot", "A bot"], ["random", "Draw lots"]], "you");
  const bots = botsForm(options, ["equilibrium"], 1);
  const rules = rulesForm(options, "perudo");
  let suggesting = Promise.resolve();
  rules.node.addEventListener("change", () => {
    // Rules that cannot be played are refused, with the reason, when the match is started.
    suggesting = suggesting.then(() => post("opponent", rules.read().rules)).then((usual) => bots.suggest(usual.name), () => {});
  });
  const onsubmit = oneAtATime(async () => {
    await suggesting;
    const { id } = await post("matches", { name: name.value, opener: opener.value, bots: bots.read(), ...rules.read() });
    localStorage.setItem("name", name.value);
    location.hash = `#/table/${id}`;
  });
  return element(
    "form.columns.even", { onsubmit },
    panel("Your opponents", bots.node),
    element(
      "div.stack", {},
      panel("The game", element("div.fields", {}, field("Your name", name), field("Who opens", opener)), rules.node),
      element("button.primary", {}, "Roll the dice"),
    ),
  );
}

function savedMatch(match, refresh) {
  const discard = oneAtATime(async () => {
    if (!confirm("Discard this match for good?")) return;
    await request("DELETE", `matches/${match.id}`);
    await refresh();
  });
  const buttons = match.over
    ? element("a.button.slim", { href: `#/review/${match.id}` }, "Review")
    : [
      element("a.button.slim", { href: `#/table/${match.id}` }, "Resume"),
      element("button.slim", { onclick: discard, "aria-label": "Discard this match" }, "✕"),
    ];
  const standing = match.over ? (match.won ? "won" : "lost") : `round ${match.round}`;
  return element(
    "li", {},
    element("div", {}, named(match.bots.join(", ")), element("div.quiet.small", {}, `${match.rules} · ${standing}`)),
    element("div.row.buttons", {}, buttons),
  );
}

export async function setup({ root, options }) {
  document.title = "Dudo";
  const side = element("aside.stack");
  fill(root, hero(), element("div.columns", {}, newMatch(options), side));

  async function refresh() {
    const { matches, score } = await get("matches");
    const listed = (title, over) => {
      const rows = matches.filter((match) => match.over === over).map((match) => savedMatch(match, refresh));
      return rows.length > 0 && panel(title, element("ul.list", {}, rows));
    };
    fill(side, listed("Open matches", false), scorePanel(score), listed("Latest matches", true));
  }
  await refresh();
}
