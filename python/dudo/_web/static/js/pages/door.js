/** The ways in for somebody who is not known yet: an invitation, or the host's key. */

import { get, oneAtATime, post, sendOnce } from "../api.js";
import { element, fill, folded, intro, named, note } from "../dom.js";
import { field, nameInput, typedInput } from "../fields.js";
import { HINTS } from "../party.js";
import { rulebook } from "../rules-form.js";
import { matchList } from "../saved.js";

/** A link with a secret in it does not stay in the browser's history. */
const goTo = (address) => location.replace(address);

export async function host({ id }) {
  await post("key", { key: id ?? "" });
  goTo("#/");
}

export async function join({ root, id }) {
  document.title = "Join a table · Dudo";
  const invited = await get(`invitations/${id}`);
  if (invited.id) return goTo(`#/table/${invited.id}`);
  const name = nameInput(invited.longest_name);
  if (name.value === "You") name.value = "";
  const onsubmit = oneAtATime(async () => {
    const seated = await sendOnce("POST", `invitations/${id}`, { name: name.value });
    localStorage.setItem("name", name.value);
    goTo(`#/table/${seated.id}`);
  });
  const form = element("form.panel.stack", { onsubmit }, field("Your name", name), element("button.primary", {}, "Sit down"));
  fill(root, element(
    "div.stack.narrow", {},
    intro([named(invited.players[0]), " invites you to play Dudo"], ["At the table: ", named(invited.players.join(", ")), `. ${HINTS[invited.hints]}.`]),
    invited.has_room ? form : element("p.fault", {}, "There is no open seat. If one was yours, ask the host to open it again."),
    folded(`The rules of this table: ${invited.rules_name}`, rulebook(invited.rulebook, invited.rules.wild)),
    note("New to the game? ", element("a", { href: "#/rules" }, "Learn it in two minutes.")),
  ));
  name.focus();
}

/** The first page, for a guest or a stranger. */
export function door({ root, visitor }) {
  document.title = "Dudo";
  const key = typedInput("", { required: true });
  const onsubmit = oneAtATime(async () => {
    await post("key", { key: key.value });
    location.reload();
  });
  const unlock = element("form.line", { onsubmit }, field("The key that dudo serve printed", key), element("button", {}, "Unlock"));
  fill(root, element(
    "div.stack.narrow", {},
    visitor.matches.length > 0
      ? intro("You are a guest here", "You can play and review your own matches. The other pages are the host's.")
      : intro("This is a private game", "To join a table, ask its host for the link or the QR code."),
    matchList("Your matches", visitor.matches),
    folded("I am the host", unlock),
  ));
}
