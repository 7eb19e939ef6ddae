/** The person's controls. They can only ever spell a legal action. */

import { action, claimOf, die } from "./dice.js";
import { element, fill } from "./dom.js";

const key = (name) => element("kbd", { "aria-hidden": "true" }, name);
/** It shows only on the button that has the focus, which is the one that Enter presses. */
const enterKey = () => element("kbd.enter", { "aria-hidden": "true" }, "Enter");

export const hintLabel = (thinking) => (thinking ? [element("span.spinner"), "Hint…"] : ["Hint", key("H")]);

/**
 * Returns the controls, their keyboard shortcuts, and `choose`, which readies a legal action for Enter.
 * `showThinking` says whether a hint is on its way.
 * A turn starts with the focus on the controls as a whole, so that a stray Enter makes no claim.
 */
export function picker(state, { move, hint }) {
  const claims = state.legal.map(claimOf).filter(Boolean);
  const quantities = (face) => claims.filter((claim) => claim.face === face).map((claim) => claim.quantity);
  const node = element("div.controls", { tabIndex: -1, role: "group", "aria-label": "Pick a move" });
  let chosen = claims[0];
  // Until the person sets a quantity, each face starts from its lowest.
  let wanted = 0;
  // The button that is marked as the one to press.
  let ready = "claim";
  let thinking = false;

  function chooseFace(face) {
    const allowed = quantities(face);
    if (allowed.length) pick({ face, quantity: Math.max(wanted, Math.min(...allowed)) });
  }

  const canStep = (by) => Boolean(chosen) && quantities(chosen.face).includes(chosen.quantity + by);

  function step(by) {
    if (!canStep(by)) return;
    wanted = chosen.quantity + by;
    pick({ face: chosen.face, quantity: wanted });
  }

  function pick(claim) {
    chosen = claim;
    ready = "claim";
    draw();
  }

  const spelled = () => `${chosen.quantity}x${chosen.face}`;
  const claim = () => chosen && move(spelled());
  const call = (name) => state.legal.includes(name) && move(name);
  const button = (kind, name, enabled, onclick, properties, ...children) =>
    element(kind, { "data-key": name, disabled: !enabled, onclick, ...properties }, children);
  const moveButton = (kind, name, enabled, onclick, ...children) =>
    button(kind, name, enabled, onclick, { class: [name === ready && name !== "claim" && "ready"] }, children, enterKey());

  function faceButton(face) {
    const properties = { "aria-pressed": face === chosen?.face, "aria-label": `Face ${face}` };
    return button("button", `face-${face}`, quantities(face).length, () => chooseFace(face), properties, die(face, state.wild));
  }

  function draw() {
    const hadFocus = node.contains(document.activeElement);
    fill(
      node,
      element(
        "div.picker", {},
        element(
          "div.stepper", {},
          button("button", "fewer", canStep(-1), () => step(-1), { "aria-label": "Fewer dice" }, "−"),
          element("output", { "aria-label": "Quantity" }, chosen?.quantity ?? "–"),
          button("button", "more", canStep(1), () => step(1), { "aria-label": "More dice" }, "+"),
        ),
        element("div.faces", {}, Array.from({ length: state.rules.faces }, (_, index) => faceButton(index + 1))),
      ),
      element(
        "div.moves", {},
        moveButton(ready === "claim" ? "button.primary" : "button", "claim", chosen, claim, "Claim", chosen && action(spelled(), state.wild)),
        moveButton("button.danger", "dudo", state.legal.includes("dudo"), () => call("dudo"), "Dudo!", key("D")),
        state.legal.includes("calza") && moveButton("button", "calza", true, () => call("calza"), "Calza", key("C")),
        hint && button("button", "hint", state.legal.length, hint, { "aria-busy": thinking }, hintLabel(thinking)),
      ),
    );
    if (hadFocus && !node.contains(document.activeElement)) focus();
  }

  function focus(name) {
    node.querySelector(name ? `[data-key="${name}"]` : ".moves button:enabled")?.focus({ preventScroll: true });
  }

  function choose(text) {
    ready = claimOf(text) ? "claim" : text;
    chosen = claimOf(text) ?? chosen;
    wanted = claimOf(text)?.quantity ?? wanted;
    draw();
    focus(ready);
  }

  function showThinking(now) {
    thinking = now;
    draw();
  }

  function turnFace(by) {
    const faces = [...new Set(claims.map(({ face }) => face))].sort((a, b) => a - b);
    if (chosen) chooseFace(faces.at((faces.indexOf(chosen.face) + by) % faces.length));
  }

  // After a shortcut has set the claim, Enter must make it, wherever the focus was.
  const thenFocus = (change) => () => {
    change();
    focus(chosen && ready);
  };
  const shortcuts = {
    arrowup: thenFocus(() => step(1)),
    arrowdown: thenFocus(() => step(-1)),
    arrowleft: thenFocus(() => turnFace(-1)),
    arrowright: thenFocus(() => turnFace(1)),
    d: () => call("dudo"),
    c: () => call("calza"),
    h: () => state.legal.length && hint?.(),
  };
  for (let face = 1; face <= 9; face += 1) shortcuts[face] = thenFocus(() => chooseFace(face));

  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== node) return;
    event.preventDefault();
    if (!event.repeat) focus();
  });
  // So must it after a click, though not after Space on a button that Tab has reached.
  node.addEventListener("click", (event) => {
    if (event.detail && event.composedPath().some((part) => part.matches?.(".picker button"))) focus(ready);
  });
  draw();
  return { node, shortcuts, choose, showThinking };
}
