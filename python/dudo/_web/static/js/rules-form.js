/** The choice of rules, and their meaning in plain words. It can only ever spell rules that can be played. */

import { latestOnly, post } from "./api.js";
import { prose } from "./dice.js";
import { element, fill, folded } from "./dom.js";
import { field, numberInput, select, tick, upTo } from "./fields.js";
import { recall, remember } from "./remembered.js";

export const USUAL_RULES = "perudo";
const HOUSE = "";

/** The rules that were last chosen on any page. An option that they lack is as in the usual ones. */
export function chosenRules(options) {
  const kept = recall("rules") ?? {};
  return Object.fromEntries(Object.entries(options.presets[USUAL_RULES]).map(([name, usual]) => [name, name in kept ? kept[name] : usual]));
}

/** Their name, if they have one. */
export function presetOf(options, rules) {
  return Object.keys(options.presets).find((name) => Object.entries(options.presets[name]).every(([key, value]) => rules[key] === value));
}

/** `entries` has a text for each topic. */
export function rulebook(entries, wild) {
  const entry = ([topic, text]) => element("div", {}, element("dt", {}, topic), element("dd", {}, prose(text, wild)));
  return element("dl.rulebook", {}, Object.entries(entries).map(entry));
}

/** An option such as `calza_prize` belongs to the one that it is named after, and needs it on. */
function applies({ name }, rules) {
  const owner = Object.keys(rules).find((other) => name.startsWith(`${other}_`));
  const needsDiceWorthHaving = name === "calza" || name === "palifico";
  return owner ? Boolean(rules[owner]) : !(needsDiceWorthHaving && rules.penalty === "shed");
}

/** The input for one option. `show` sets it from some rules. */
function ruleInput({ name, kind, words, lowest, highest }) {
  if (kind === "switch") {
    const node = element("input", { type: "checkbox", name });
    return { node, read: () => node.checked, show: (rules) => (node.checked = rules[name]) };
  }
  if (kind === "face") {
    const node = element("select", { name });
    function show(rules) {
      fill(node, upTo(0, rules.faces).map((face) => element("option", { value: face }, face || "none")));
      node.value = rules[name] ?? 0;
    }
    return { node, read: () => Number(node.value) || null, show };
  }
  const node = kind === "word"
    ? select(Object.keys(words).map((word) => [word, word.replaceAll("-", " ")]), "", { name })
    : numberInput(lowest, lowest, highest, { name });
  const read = () => (kind === "word" ? node.value : node.valueAsNumber);
  return { node, read, show: (rules) => (node.value = rules[name]) };
}

/** With its label, and the meaning of the choice that is made. */
function ruleControl(option) {
  const { node, read, show } = ruleInput(option);
  const meaning = element("small.quiet");
  const labelled = element("div", {}, (option.kind === "switch" ? tick : field)(option.label, node), meaning);
  function showWithMeaning(rules) {
    show(rules);
    meaning.textContent = option.words[rules[option.name]] ?? option.help;
  }
  return { option, node, labelled, read, show: showWithMeaning };
}

/** `beside` are other fields for the preset's row. `onChange` gets the rules after each change. */
export function rulesForm(options, { initial, beside = [], onChange = () => {}, explained = false } = {}) {
  const names = Object.keys(options.presets);
  const houseLabel = names.includes("house rules") ? "other house rules" : "house rules";
  const preset = select([...names, [HOUSE, houseLabel]], HOUSE, { name: "preset", onchange: pickPreset });
  const controls = options.rules.map(ruleControl);
  const house = folded("House rules", element("div.fields.explained", { onchange: edit }, controls.map(({ labelled }) => labelled)));
  const meaning = element("div");
  const latest = latestOnly();
  let rules;

  /** Whatever does not apply goes back to its default, so that equal rules have one name. */
  function show(wanted) {
    rules = { ...wanted };
    for (const control of controls) {
      control.node.disabled = !applies(control.option, rules);
      if (control.node.disabled) rules[control.option.name] = control.option.default;
      control.show(rules);
    }
    preset.value = presetOf(options, rules) ?? HOUSE;
    latest(post("rules", rules)).then((told) => fill(meaning, rulebook(told.rulebook, told.rules.wild)));
  }

  function change(wanted) {
    show(wanted);
    remember("rules", rules);
    onChange(rules);
  }

  function pickPreset() {
    if (preset.value === HOUSE) {
      house.open = true;
      return;
    }
    change(options.presets[preset.value]);
  }

  function edit() {
    if (!controls.every(({ node }) => node.reportValidity())) return;
    const edited = Object.fromEntries(controls.map(({ option, read }) => [option.name, read()]));
    // A wild face that was the highest stays the highest.
    if (edited.faces !== rules.faces && (rules.wild === rules.faces || edited.wild > edited.faces)) edited.wild = edited.faces;
    change(edited);
  }

  show({ ...chosenRules(options), ...initial });
  const node = element(
    "div.stack.snug", {},
    element("div.fields", {}, field("Rules", preset), beside),
    explained ? meaning : folded("What these rules mean", meaning),
    house,
  );
  return { node, read: () => rules };
}
