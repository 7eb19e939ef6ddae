/** A match played here, round by round, with the person's decisions graded. */

import { get, post } from "../api.js";
import { placeText } from "../board.js";
import { element, fill, intro } from "../dom.js";
import { upTo } from "../fields.js";
import { showReview } from "../graded.js";
import { rematchButton } from "../saved.js";

export async function review({ root, id, visitor }) {
  document.title = "Review · Dudo";
  let state = await get(`matches/${id}`);
  // Every person is out. The record waits for the bots to finish.
  if (state.decided && !state.over) state = await post(`matches/${id}/moves`, { turn: state.turn });
  const link = (href, label, download) => element("a.button.slim", { href, download }, label);
  const actions = state.over
    ? [
      rematchButton(id, "button.slim"),
      visitor.host && link("#/practice/mistakes", "Practise my mistakes"),
      link(`api/matches/${id}/record`, "Download the record", ""),
      link(`api/matches/${id}/review.csv`, "Download as CSV", ""),
    ]
    : link(`#/table/${id}`, "Back to the match");
  const body = element("div.stack");
  fill(root, intro("Review", state.over ? `${state.ending} ${placeText(state)}` : "The rounds so far."), body);
  const fetchRound = (number) => get(`matches/${id}/review/${number}`);
  await showReview(body, state, upTo(1, state.rounds_to_review), fetchRound, element("div.row", {}, actions));
}
