// The ways from one state to another: the tabs, the examples, and the buttons in a report.

import { find } from "./dom.js";
import { newSeed } from "./quiz.js";

const views = ["explore", "quiz", "key", "help"];

/** @param {import("./state.js").State} state */
export function startViews(state) {
  addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("[data-view], [data-changes], .examples button");
    if (!(pressed instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const from = state.values.view;
    state.go(changesOf(pressed, state));
    if (state.values.view !== from) scrollTo(0, 0);
    if (!pressed.checkVisibility()) find(`#${state.values.view}`, HTMLElement).focus({ preventScroll: true });
  });
  state.watch(() => {
    const { view, theme } = state.values;
    if (!views.includes(view)) return state.change({ view: views[0] });
    for (const name of views) {
      find(`nav [data-view=${name}]`, HTMLElement).ariaCurrent = String(name === view);
      find(`#${name}`, HTMLElement).hidden = name !== view;
    }
    document.documentElement.dataset.theme = theme;
  });
}

/**
 * @param {HTMLElement} pressed
 * @param {import("./state.js").State} state
 * @returns {import("./state.js").Changes}
 */
function changesOf(pressed, state) {
  const { view, changes = "{}" } = pressed.dataset;
  // The first view has given away the verdicts of the exam rates.
  if (view === "quiz" && state.values.view !== view && !state.values.seed && !state.values.answers) return { view, seed: newSeed };
  if (view) return { view };
  if (!pressed.closest(".examples")) return JSON.parse(changes);
  return { ...state.unasked(), view: "explore", rate: pressed.textContent ?? "", ...JSON.parse(changes) };
}
