// The page's state. Each entry of the browser's history has its own, and the fragment of the
// address holds the part that a link shares.

import { recall, remember } from "./session.js";

/** The inputs of the questions, such as the target gap, go by their own names beside these. */
const defaults = {
  view: "explore",
  theme: "auto",
  rate: "1/(√n log n)",
  question: "auto",
  alpha: "0.6",
  delta: "",
  M: "",
  to: "",
  bound: "stability",
  formula: "β + √(log(1/δ)/n)",
  set: "",
  assume: "",
  var: "",
  as: "",
  "log-base": "",
  /** The curves that are switched off, joined by dots. */
  off: "",
  /** Empty for the six exam rates. */
  seed: "",
  /** A letter for each question of the quiz: y, n, or - for none yet. */
  answers: "",
  revealed: "",
  task: "key",
};

/** A link may bring these, but the page puts them in none. */
const unshared = ["answers", "revealed"];

/** All that a link of the first release can hold. */
const releasedNames = ["view", "theme", "rate", "alpha", "delta", "M", "to", "bound", "formula", "set", "assume", "off", "seed", ...unshared];

/** @typedef {typeof defaults & Record<string, string | undefined>} Values */
/** @typedef {Record<string, string>} Changes */

// Browsers refuse more than a few changes of address a second, which a slider would exceed.
const addressDelay = 350;

export class State {
  /** @type {Readonly<Values>} */
  values = defaults;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** The name under which the session keeps the values of this entry of the history. */
  #entry = "";
  #addressTimer = 0;

  constructor() {
    this.#arrive({});
    addEventListener("popstate", () => this.#arrive({ theme: this.values.theme }));
  }

  /** @param {() => void} listener is called now and after every change */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Changes the present entry of the history, as typing does.
   * @param {Changes} changes
   */
  change(changes) {
    this.values = { ...this.values, ...changes };
    remember(this.#entry, this.values);
    this.#addressTimer ||= setTimeout(() => this.#writeAddress(), addressDelay);
    for (const listener of this.#listeners) listener();
  }

  /**
   * Makes a change that Back undoes.
   * @param {Changes} changes
   */
  go(changes) {
    if (Object.entries(changes).every(([name, value]) => value === (this.values[name] ?? ""))) return;
    this.#writeAddress();
    this.#entry = newEntry();
    history.pushState(this.#entry, "");
    this.change(changes);
    this.#writeAddress();
  }

  /** @returns {Changes} those that leave no statement, question or setting of a statement behind */
  unasked() {
    const inputs = Object.keys(this.values).filter((name) => !(name in defaults));
    const blank = [...inputs, "rate", "set", "assume", "var", "as", "log-base"].map((name) => [name, ""]);
    return { ...Object.fromEntries(blank), question: defaults.question };
  }

  /**
   * Keeps a control equal to the value that bears its name.
   * @param {HTMLInputElement | HTMLSelectElement} control
   */
  bind(control) {
    control.addEventListener("input", () => this.change({ [control.name]: control.value }));
    this.watch(() => {
      const value = this.values[control.name] ?? "";
      if (control.value !== value) control.value = value;
    });
  }

  /**
   * Takes up an entry of the history: one of ours as it was left, or else a link.
   * @param {Changes} kept what Back and Forward leave as it is
   */
  #arrive(kept) {
    const left = /** @type {Values | undefined} */ (history.state ? recall(history.state) : undefined);
    this.#entry = left ? history.state : newEntry();
    this.values = left ? { ...defaults, ...left, ...kept } : readAddress();
    this.change({});
    this.#writeAddress();
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    history.replaceState(this.#entry, "", linkTo(this.values));
  }
}

function newEntry() {
  return `entry ${crypto.getRandomValues(new Uint32Array(2)).join()}`;
}

/** @returns {Values} */
function readAddress() {
  // In a link written by hand, 1/(n+1) means a sum and not a space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  return { ...defaults, question: impliedQuestion(given), ...Object.fromEntries([...given].reverse()) };
}

/**
 * Links of the first release name no question, and ask of any rate whether the bound vanishes.
 * @param {URLSearchParams} link
 */
function impliedQuestion(link) {
  return link.has("rate") && [...link.keys()].every((name) => releasedNames.includes(name)) ? "check" : defaults.question;
}

/**
 * @param {Partial<Values>} values
 * @returns {string} the address that opens the page with them
 */
export function linkTo(values) {
  const shared = new URLSearchParams();
  for (const [name, value = ""] of Object.entries(values)) {
    if (value !== (/** @type {Values} */ (defaults)[name] ?? "") && !unshared.includes(name)) shared.set(name, value);
  }
  if (shared.has("rate")) shared.set("question", values.question ?? defaults.question);
  const address = new URL(location.href);
  address.hash = shared.toString().replaceAll("+", "%20");
  return address.href;
}
