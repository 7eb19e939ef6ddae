/** The banner that says what went wrong. It stays until it is dealt with. */

import { element, fill } from "./dom.js";

const banner = document.getElementById("problem");

export const clearProblem = () => fill(banner);

/** With a `retry`, that is the only way on. Returns a function that takes this message down. */
export function showProblem(text, retry) {
  const message = element("p", {}, text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()));
  const onclick = () => {
    clearProblem();
    retry?.();
  };
  fill(banner, message, element("button.slim", { onclick }, retry ? "Try again" : "Close"));
  return () => message.isConnected && clearProblem();
}
