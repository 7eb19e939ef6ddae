/** Following a match by server-sent events, through sleep, a lost network and a restart of the server. */

import { get } from "./api.js";

const SILENCE_MS = 25_000; // The server speaks at least every ten seconds.
const CHECK_MS = 1_000;
const TOO_MANY = 429;

/** `onState` gets each state of the match. `onGone` is called once the seat or the match is no more. */
export function follow(path, { onState, onGone, signal }) {
  let source;
  let heard;
  let recovering = false;

  function listen() {
    source?.close();
    heard = Date.now();
    // A browser has only six connections to a server, so a page that is out of sight gives its own up.
    if (document.hidden || signal.aborted) return;
    source = new EventSource(`api/${path}/events`);
    source.onmessage = ({ data }) => {
      heard = Date.now();
      onState(JSON.parse(data));
    };
    source.onerror = () => source.close();
  }

  /** A stream does not say why it failed. A plain request does, and waits for the server. */
  async function recover() {
    const isDead = source?.readyState === EventSource.CLOSED || Date.now() - heard > SILENCE_MS;
    if (!isDead || recovering || document.hidden) return;
    recovering = true;
    try {
      onState(await get(path));
      listen();
    } catch (error) {
      if (error.status && error.status < TOO_MANY) onGone();
    } finally {
      recovering = false;
    }
  }

  const checks = setInterval(recover, CHECK_MS);
  document.addEventListener("visibilitychange", listen, { signal });
  addEventListener("online", listen, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(checks);
    source?.close();
  });
  listen();
}
