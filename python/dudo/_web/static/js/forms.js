/** The choices of bots and rules that the set-up and the duels share. */

import { cup, seatStyle } from "./dice.js";
import { element, fill, note } from "./dom.js";

export function field(label, control, help) {
  return element("label.field", {}, element("span", {}, label), control, help && element("small.quiet", {}, help));
}

/** Each choice is a value, or a pair of a value and its label. */
export function select(choices, value, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const made = element("select", properties, pairs.map(([key, label]) => element("option", { value: key }, label)));
  made.value = value;
  return made;
}

export function numberInput(value, min, max, properties = {}) {
  return element("input", { type: "number", required: true, min, max, value, ...properties });
}

/** A field that the browser refuses must be in sight to be corrected. */
function folded(summary, ...children) {
  const details = element("details", {}, element("summary", {}, summary), children);
  details.addEventListener("invalid", () => (details.open = true), true);
  return details;
}

function botRow(options, chosen, onRemove) {
  const about = note();
  const fields = element("div.fields");
  const details = folded("Parameters", fields);
  const kind = select(options.bots.map((bot) => bot.name), chosen, { "aria-label": "Bot", onchange: pick });
  const remove = element("button", { type: "button", "aria-label": "Remove this bot", onclick: onRemove }, "✕");
  let inputs;
  let picked = false;

  function pick() {
    picked = true;
    describe();
  }

  function suggest(name) {
    if (picked) return;
    kind.value = name;
    describe();
  }

  function describe() {
    const bot = options.bots.find(({ name }) => name === kind.value);
    about.textContent = bot.summary;
    inputs = bot.parameters.map(({ name, help, kind: sort, lowest, highest, ...parameter }) =>
      numberInput(parameter.default, lowest, highest, { name, title: help, step: sort === "integer" ? 1 : "any" }));
    fill(fields, inputs.map((input) => field(input.name.replaceAll("_", " "), input, input.title)));
    details.hidden = inputs.length === 0;
  }

  describe();
  return {
    remove,
    suggest,
    node: element("li.bot", {}, cup(), kind, remove, about, details),
    read: () => ({
      name: kind.value,
      parameters: Object.fromEntries(inputs.map((input) => [input.name, input.valueAsNumber])),
    }),
  };
}

/** A list of bots that fills the seats from `firstSeat` on. `suggest` changes those that it began with, until the person does. */
export function botsForm(options, names, firstSeat) {
  const rows = [];
  const list = element("ul.stack");
  const add = element("button", { type: "button", onclick: () => append("master").node.querySelector("select").focus() }, "+ Add a bot");

  function refresh() {
    rows.forEach((row, index) => {
      row.node.style.setProperty("--seat", seatStyle(firstSeat + index)["--seat"]);
      row.remove.disabled = firstSeat + rows.length <= 2;
    });
    add.disabled = firstSeat + rows.length >= options.limits.players;
  }

  function append(name) {
    const row = botRow(options, name, () => {
      rows.splice(rows.indexOf(row), 1);
      row.node.remove();
      refresh();
      add.focus();
    });
    rows.push(row);
    list.append(row.node);
    refresh();
    return row;
  }

  const initial = names.map(append);
  return {
    node: element("div.stack", {}, list, add),
    read: () => rows.map((row) => row.read()),
    suggest(name) {
      for (const row of initial) row.suggest(name);
    },
  };
}

/** An option such as `calza_prize` belongs to the one that it is named after, and needs it on. */
const owner = ({ name }, rules) => Object.keys(rules).find((other) => name.startsWith(`${other}_`));
const applies = (option, rules) => !owner(option, rules) || Boolean(rules[owner(option, rules)]);

export function describeRules(options, rules) {
  function sentence(option) {
    const value = rules[option.name];
    if (option.kind === "word") return option.words[value];
    if (option.kind === "switch") return value && option.help;
    if (option.kind === "face") return `${option.label}: ${value ?? "none"}.`;
    const worthSaying = value !== option.default || owner(option, rules);
    return worthSaying && `${option.label}: ${value}.`;
  }
  return options.rules.filter((option) => applies(option, rules)).map(sentence).filter(Boolean).join(" ");
}

/** The control for one option. `show` sets it from some rules. */
function ruleControl({ name, kind, help, words, lowest, highest }) {
  const properties = { name, title: help };
  if (kind === "switch") {
    const node = element("input", { type: "checkbox", ...properties });
    return { node, read: () => node.checked, show: (rules) => (node.checked = rules[name]) };
  }
  if (kind === "face") {
    const node = element("select", properties);
    function show(rules) {
      fill(node, Array.from({ length: rules.faces + 1 }, (_, face) => element("option", { value: face }, face || "none")));
      node.value = Math.min(rules[name] ?? 0, rules.faces);
    }
    return { node, read: () => Number(node.value) || null, show };
  }
  const node = kind === "word"
    ? select(Object.keys(words).map((word) => [word, word.replaceAll("-", " ")]), "", properties)
    : numberInput(lowest, lowest, highest, properties);
  return { node, read: () => (kind === "word" ? node.value : node.valueAsNumber), show: (rules) => (node.value = rules[name]) };
}

export function rulesForm(options, chosen) {
  const about = note();
  const preset = select(Object.keys(options.presets), chosen, { onchange: () => show(options.presets[preset.value]) });
  const dice = numberInput(5, 1, options.limits.dice);
  const controls = options.rules.map((option) => ({ option, ...ruleControl(option) }));
  const readRules = () => Object.fromEntries(controls.map(({ option, read }) => [option.name, read()]));

  function show(rules) {
    for (const control of controls) {
      control.show(rules);
      control.node.disabled = !applies(control.option, rules);
    }
    about.textContent = describeRules(options, readRules());
  }

  const onchange = () => controls.every(({ node }) => node.validity.valid) && show(readRules());
  show(options.presets[chosen]);
  const node = element(
    "div.stack", {},
    element("div.fields", {}, field("Rules", preset), field("Dice each", dice)),
    about,
    folded("House rules", element("div.fields", { onchange }, controls.map(({ option, node: control }) => field(option.label, control)))),
  );
  return { node, read: () => ({ dice: dice.valueAsNumber, rules: readRules() }) };
}
