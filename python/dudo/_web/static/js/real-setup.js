/** Starting to follow a game with real dice, and the games followed so far. */

import { get, oneAtATime, sendOnce } from "./api.js";
import { element, fill, folded, counted, named, note, panel } from "./dom.js";
import { field, numberInput, select } from "./fields.js";
import { realTableHeading } from "./real-table.js";
import { recall, remember } from "./remembered.js";
import { rulesForm } from "./rules-form.js";

const USUAL = { names: ["", "", ""], dice: 5, opener: 0 };
const LISTED_AT_ONCE = 5;

function setUpForm(options) {
  const chosen = recall("real table") ?? structuredClone(USUAL);
  const { names } = chosen;
  const keep = () => remember("real table", chosen);
  const usualName = (seat) => (!seat ? "You" : names.length > 2 ? `Player ${seat + 1}` : "Your opponent");
  const players = element("div.stack.snug");
  const opener = select([], "", { onchange: () => keep((chosen.opener = Number(opener.value))) });
  const dice = numberInput(chosen.dice, 1, options.limits.dice, { oninput: () => dice.validity.valid && keep((chosen.dice = dice.valueAsNumber)) });
  const rules = rulesForm(options, { beside: field("Dice each", dice) });

  function drawOpener() {
    fill(opener, names.map((name, seat) => element("option", { value: seat }, name.trim() || usualName(seat)))).value = chosen.opener;
    keep();
  }

  function remove(seat) {
    names.splice(seat, 1);
    chosen.opener = chosen.opener === seat ? 0 : chosen.opener - (chosen.opener > seat);
    drawPlayers();
  }

  function add() {
    names.push("");
    drawPlayers();
    players.querySelector(`[data-key="name-${names.length - 1}"]`).focus();
  }

  function playerLine(name, seat) {
    const oninput = (event) => drawOpener((names[seat] = event.target.value));
    const input = element("input", { value: name, placeholder: usualName(seat), maxLength: options.limits.name, oninput, "data-key": `name-${seat}` });
    const leave = { type: "button", disabled: names.length < 3, onclick: () => remove(seat), "aria-label": `Remove player ${seat + 1}` };
    return element("div.line", {}, field(seat ? `Player ${seat + 1}` : "Your name", input), seat > 0 && element("button", leave, "✕"));
  }

  function drawPlayers() {
    const more = { type: "button", disabled: names.length >= options.limits.players, onclick: add };
    fill(players, names.map(playerLine), element("button", more, "Add a player"));
    drawOpener();
  }

  const onsubmit = oneAtATime(async () => {
    location.hash = `#/advice/${(await sendOnce("POST", "real-games", { ...chosen, rules: rules.read() })).id}`;
  });
  drawPlayers();
  return element(
    "form.stack", { onsubmit },
    panel(
      "Follow a game",
      note("Tap in your dice and each claim as you play. You get advice on your turns, and a review afterwards. List the players in the order that they move."),
      players,
      field("Who opens", opener),
      rules.node,
      note("Has the match begun? Start, and then choose “Correct the table” to say what dice each player has left."),
    ),
    element("button.primary", {}, "Start the game"),
  );
}

function savedGame(game, refresh) {
  const id = encodeURIComponent(game.id);
  const discard = oneAtATime(async () => {
    if (!confirm("Discard this game and its record for good?")) return;
    await sendOnce("DELETE", `real-games/${id}`);
    await refresh();
  });
  const date = new Date(game.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li.saved", {},
    element("strong.name", {}, game.ending || `Round ${game.round}`),
    element(
      "div.row.buttons", {},
      element("a.button.slim", { href: `#/advice/${id}` }, game.ending ? "Open" : "Carry on"),
      element("a.button.slim", { href: `#/memory/${id}` }, "Review"),
      element("button.slim", { onclick: discard, "aria-label": "Discard this game" }, "✕"),
    ),
    element("div.small", {}, named(game.names.join(", "))),
    element("div.quiet.small", {}, `${game.rules} · `, element("time", { dateTime: game.started }, date)),
  );
}

export async function realSetUp(root, options) {
  const [inPlay, earlier] = [element("div.optional"), element("div.optional")];

  // The game in play comes first, as that is what somebody who returns is looking for.
  async function refresh() {
    const { games } = await get("real-games");
    const rows = games.map((game) => savedGame(game, refresh));
    const latest = games[0]?.ending === "" && rows.shift();
    const list = (some) => element("ul.list", {}, some);
    const rest = rows.slice(LISTED_AT_ONCE);
    fill(inPlay, latest && panel("In play", list(latest)));
    fill(earlier, rows.length > 0 && panel("Earlier games", list(rows.slice(0, LISTED_AT_ONCE)), rest.length > 0 && folded(counted(rest.length, "more game"), list(rest))));
  }

  await refresh();
  fill(root, realTableHeading("#/advice"), element("div.columns.even", {}, element("div.stack", {}, inPlay, setUpForm(options)), earlier));
}
