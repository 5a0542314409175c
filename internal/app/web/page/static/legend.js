// The legend of the explorer's chart, whose boxes switch curves on and off.

import { find, fromEngine, make } from "./dom.js";

/**
 * @param {import("./state.js").State} state
 * @returns {string[]} the ids of the curves that are switched off
 */
export function switchedOff(state) {
  return state.values.off.split(".").filter(Boolean);
}

export class Legend {
  #list;
  #state;

  /**
   * @param {HTMLElement} list
   * @param {import("./state.js").State} state
   */
  constructor(list, state) {
    this.#list = list;
    this.#state = state;
    state.watch(() => this.#tick());
  }

  /**
   * While the curves are the same their boxes are kept, so that the keyboard's focus stays where it is.
   * @param {LegendEntry[]} entries
   */
  show(entries) {
    if (entries.map(({ id }) => id).join() !== this.#boxes().map(({ value }) => value).join()) {
      this.#list.replaceChildren(...entries.map(({ id }) => this.#newItem(id)));
    }
    entries.forEach(({ swatch, alias, math, label, verdict, words }, index) => {
      const item = this.#list.children[index];
      find(".entry", HTMLElement, item).replaceChildren(
        fromEngine(swatch),
        make("span", alias ? "formula alias" : "formula", alias ?? (math ? fromEngine(math) : label)),
        make("span", `tag ${verdict}`, words),
      );
      find("input", HTMLInputElement, item).ariaLabel = `${label}: ${words}`;
    });
    this.#tick();
  }

  #boxes() {
    return [...this.#list.querySelectorAll("input")];
  }

  #tick() {
    for (const box of this.#boxes()) box.checked = !switchedOff(this.#state).includes(box.value);
  }

  /** @param {string} id */
  #newItem(id) {
    const box = Object.assign(make("input", ""), { type: "checkbox", id: `curve-${id}`, value: id });
    box.addEventListener("change", () => {
      const others = switchedOff(this.#state).filter((off) => off !== id);
      this.#state.change({ off: (box.checked ? others : [...others, id]).join(".") });
    });
    return make("li", "", make("label", "", box, make("span", "entry")));
  }
}
