// The controls of the first view. Those that the engine's catalogue fills in come when it does.

import { find, fromEngine, make } from "./dom.js";

/** @typedef {import("./state.js").State} State */

const ownBound = "own";

/**
 * @param {State} state
 * @param {Promise<Catalogue>} catalogue
 */
export function startControls(state, catalogue) {
  for (const input of document.querySelectorAll("input")) {
    if (input.name && input.closest("#explore")) state.bind(input);
  }
  state.bind(find("#theme", HTMLSelectElement));
  state.watch(() => (find("#alpha-value", HTMLOutputElement).value = state.values.alpha));
  void catalogue.then(({ bounds, questions }) => {
    offerQuestions(state, questions);
    offerBounds(state, bounds);
  });
}

/**
 * @param {State} state
 * @param {QuestionEntry[]} questions
 */
function offerQuestions(state, questions) {
  const select = find("#question", HTMLSelectElement);
  for (const { name, summary } of questions) select.add(new Option(summary, name));
  state.bind(select);

  const inputs = new Map(questions.flatMap((question) => question.inputs).map((input) => [input.name, input]));
  for (const input of inputs.values()) {
    const field = document.getElementById(input.name)?.parentElement ?? addField(state, input);
    state.watch(() => (field.hidden = !(input.name in inputsOf(state, questions))));
  }

  // No control may steer the answer from behind a closed flap, unless the user has closed it.
  const more = find("#more", HTMLDetailsElement);
  let before = "";
  state.watch(() => {
    const texts = [...more.querySelectorAll("input")].map(({ value }) => value).join("");
    const now = (select.selectedIndex === 0 ? "" : state.values.question) + texts;
    if (now && now !== before) more.open = true;
    before = now;
  });
}

/**
 * @param {State} state
 * @param {InputEntry} entry
 */
function addField(state, { name, label, example }) {
  const input = Object.assign(make("input", ""), { type: "text", name, id: name, placeholder: example, autocomplete: "off", spellcheck: false });
  input.autocapitalize = "off";
  state.bind(input);
  return find("#inputs", HTMLElement).appendChild(make("label", "", `${label} `, input));
}

/**
 * @param {State} state
 * @param {QuestionEntry[]} questions
 * @returns {Record<string, string>} the text of each input of the chosen question
 */
function inputsOf({ values }, questions) {
  const inputs = questions.find(({ name }) => name === values.question)?.inputs ?? [];
  return Object.fromEntries(inputs.map(({ name }) => [name, values[name] ?? ""]));
}

/**
 * @param {State} state
 * @param {BoundEntry[]} bounds
 */
function offerBounds(state, bounds) {
  const select = find("#bound", HTMLSelectElement);
  for (const { name, summary } of [...bounds, { name: ownBound, summary: "a formula of yours" }]) {
    select.add(Object.assign(new Option(name, name), { title: summary }));
  }
  state.bind(select);

  /** @type {BoundEntry | undefined} */
  let shown;
  state.watch(() => {
    find("#formula-field", HTMLElement).hidden = state.values.bound !== ownBound;
    const bound = bounds.find(({ name }) => name === state.values.bound);
    if (bound === shown) return;
    shown = bound;
    find("#bound-name", HTMLElement).replaceChildren(...(bound ? [make("b", "", bound.name), `: ${bound.summary}`] : []));
    find("#bound-formula", HTMLElement).replaceChildren(...(bound ? ["gap ≤ ", fromEngine(bound.math)] : []));
    const needs = bound?.assumptions ? `The bound holds if ${bound.assumptions.join(", and ")}. ` : "";
    find("#bound-source", HTMLElement).textContent = needs + (bound?.source ? `${bound.source}.` : "");
  });
}

/**
 * @param {State} state
 * @param {Catalogue} catalogue
 * @returns {Query} what the controls ask
 */
export function queryOf(state, { questions }) {
  const { rate, question, delta, M, bound, formula, set, assume, var: variable, as, "log-base": base } = state.values;
  return { rate, question, inputs: inputsOf(state, questions), delta, M, bound, formula, set, assume, var: variable, as, "log-base": base };
}

/** @param {string} fault the name of the setting whose text is bad, if one is */
export function markFault(fault) {
  const faulty = fault === "bound" ? "formula" : fault;
  for (const input of document.querySelectorAll("#explore input[type=text]")) input.ariaInvalid = String(input.id === faulty);
}
