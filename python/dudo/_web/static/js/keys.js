/** The keyboard at a table. */

const DOUBLE_PRESS_MS = 400;

export const KEYS_HELP = "Keys: a digit or ← → picks the face, ↑ ↓ the quantity, and then Enter claims.";

/** `shortcuts()` gives those that apply at the moment, by key. */
export function listenToKeys(shortcuts, signal) {
  let lastEnter = Number.NEGATIVE_INFINITY;

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select")) return;
    if (event.key === "Enter") {
      // An Enter that is held or doubled would skip the reveal, or the grade, that it has just led to.
      const doubled = event.timeStamp - lastEnter < DOUBLE_PRESS_MS && event.target.closest(".onward");
      if (event.repeat || doubled) event.preventDefault();
      lastEnter = event.timeStamp;
    }
    const shortcut = shortcuts()[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  }

  addEventListener("keydown", onKey, { signal });
}
