// The page's state, kept in the fragment of its address so that a link shares it.

const defaults = {
  view: "explore",
  theme: "auto",
  rate: "1/(√n log n)",
  alpha: "0.6",
  delta: "",
  M: "",
  to: "",
  bound: "stability",
  formula: "β + √(log(1/δ)/n)",
  set: "",
  assume: "",
  /** The curves that are switched off, joined by dots. */
  off: "",
  /** Empty for the six exam rates. */
  seed: "",
  /** A letter for each question of the quiz: y, n, or - for none yet. */
  answers: "",
  revealed: "",
};

/** @typedef {typeof defaults} Values */
/** @typedef {keyof Values} Name */

const names = /** @type {Name[]} */ (Object.keys(defaults));

// Browsers refuse more than a few changes of address a second, which a slider would exceed.
const addressDelay = 350;

export class State {
  /** @type {Readonly<Values>} */
  values = readAddress();
  /** @type {(() => void)[]} */
  #listeners = [];
  #addressIsDue = false;

  constructor() {
    addEventListener("hashchange", () => {
      this.values = readAddress();
      this.#notify();
    });
  }

  /** @param {() => void} listener is called now and after every change */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Partial<Values>} changes */
  change(changes) {
    this.values = { ...this.values, ...changes };
    this.#notify();
    if (this.#addressIsDue) return;
    this.#addressIsDue = true;
    setTimeout(() => {
      this.#addressIsDue = false;
      writeAddress(this.values);
    }, addressDelay);
  }

  /**
   * Keeps a control and one value of the state equal.
   * @param {Name} name
   * @param {HTMLInputElement | HTMLSelectElement} control
   */
  bind(name, control) {
    control.addEventListener("input", () => this.change({ [name]: control.value }));
    this.watch(() => {
      if (control.value !== this.values[name]) control.value = this.values[name];
    });
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }
}

/** @returns {Values} */
function readAddress() {
  // In a link written by hand, 1/(n+1) means a sum and not a space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const values = { ...defaults };
  for (const name of names) values[name] = given.get(name) ?? defaults[name];
  return values;
}

/** @param {Values} values */
function writeAddress(values) {
  const changed = names.filter((name) => values[name] !== defaults[name]);
  const address = new URL(location.href);
  address.hash = new URLSearchParams(changed.map((name) => [name, values[name]])).toString().replaceAll("+", "%20");
  history.replaceState(null, "", address);
}
