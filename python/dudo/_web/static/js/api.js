/** Talking to the server. Leaving a page drops its requests. */

import { clearProblem, showProblem } from "./problem.js";

const FIRST_PATIENCE_MS = 15_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8_000;
const NO_ANSWER = "The server does not answer. If dudo serve has stopped, start it again: every move is saved.";

let leaving = new AbortController();

/** It has no `status` if the server did not answer. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Returns the signal that will say when the next page is left. */
export function leavePage() {
  leaving.abort();
  leaving = new AbortController();
  return leaving.signal;
}

/** Sends once. That is for a request which would do its work again if it were repeated. */
export async function sendOnce(method, path, body, page = leaving.signal, signal = page) {
  let response;
  let text;
  try {
    const headers = { "Content-Type": "application/json" };
    const content = body instanceof Blob ? body : body && JSON.stringify(body);
    response = await fetch(`api/${path}`, { method, headers, body: content, signal });
    text = await response.text();
  } catch {
    page.throwIfAborted();
    throw new Refusal(NO_ANSWER);
  }
  if (response.ok) return JSON.parse(text);
  const explained = response.headers.get("Content-Type")?.includes("json");
  throw new Refusal(explained ? JSON.parse(text).error : `The server failed (${response.status}).`, response.status);
}

/** Sends until the server answers, each time with more patience. */
export async function send(method, path, body) {
  const page = leaving.signal;
  let takeDown;
  try {
    for (let growth = 1; ; growth *= 2) {
      const patience = AbortSignal.timeout(FIRST_PATIENCE_MS * Math.min(growth, 64));
      try {
        return await sendOnce(method, path, body, page, AbortSignal.any([page, patience]));
      } catch (error) {
        if (!(error instanceof Refusal) || error.status) throw error;
      }
      await new Promise((resolve) => {
        takeDown = showProblem(`${NO_ANSWER} This page keeps trying.`, resolve);
        setTimeout(resolve, Math.min(FIRST_PAUSE_MS * growth, LONGEST_PAUSE_MS));
      });
    }
  } finally {
    takeDown?.();
  }
}

export const get = (path) => send("GET", path);
export const post = (path, body) => send("POST", path, body);

/** A handler that ignores repeats while it is at work. */
export function oneAtATime(work) {
  let busy = false;
  return async (given) => {
    if (given instanceof Event) given.preventDefault();
    if (busy) return;
    busy = true;
    clearProblem();
    try {
      await work(given);
    } finally {
      busy = false;
    }
  };
}

/** Returns a function that waits for an answer, but drops it if another is asked for meanwhile. */
export function latestOnly() {
  let latest;
  return async (asked) => {
    latest = asked;
    await asked.catch(() => {});
    if (asked !== latest) throw new DOMException("A later request has taken its place.", "AbortError");
    return asked;
  };
}
