// The legend of the explorer's chart, whose boxes switch curves on and off.

import { find, fromEngine, make } from "./dom.js";

/**
 * @param {import("./state.js").State} state
 * @returns {string[]} the ids of the curves that are switched off
 */
export function switchedOff(state) {
  return state.values.off.split(".").filter(Boolean);
}

/**
 * Brings the legend up to date. Its boxes are kept, so that the keyboard's focus stays where it is.
 * @param {HTMLElement} list
 * @param {LegendEntry[]} entries
 * @param {import("./state.js").State} state
 */
export function showLegend(list, entries, state) {
  entries.forEach((entry, index) => {
    const item = list.children[index] ?? list.appendChild(newItem(entry.id, state));
    find(".entry", HTMLElement, item).replaceChildren(
      fromEngine(entry.swatch),
      make("span", "formula", formulaOf(entry)),
      make("span", `tag ${entry.verdict}`, entry.words),
    );
    find("input", HTMLInputElement, item).ariaLabel = `${entry.label}: ${entry.words}`;
  });
}

/**
 * @param {string} id
 * @param {import("./state.js").State} state
 */
function newItem(id, state) {
  const box = make("input", "");
  box.type = "checkbox";
  box.id = `curve-${id}`;
  box.addEventListener("change", () => {
    const others = switchedOff(state).filter((off) => off !== id);
    state.change({ off: (box.checked ? others : [...others, id]).join(".") });
  });
  state.watch(() => (box.checked = !switchedOff(state).includes(id)));
  return make("li", "", make("label", "", box, make("span", "entry")));
}

/**
 * The reader's own rate may be of any length, and stands typeset in the report.
 * @param {LegendEntry} entry
 */
function formulaOf({ id, math, label }) {
  if (id === "own") return "yours";
  return math ? fromEngine(math) : label;
}
