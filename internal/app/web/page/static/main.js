// Starts the page. All mathematics and all chart layout come from the engine, which is written in Go.

import { connect } from "./backend.js";
import { find, messageOf } from "./dom.js";
import { startExplorer } from "./explore.js";
import { startKeyCheck } from "./key.js";
import { startQuiz } from "./quiz.js";
import { State } from "./state.js";

const views = ["explore", "quiz", "key"];

/** @param {State} state */
function startViews(state) {
  for (const view of views) {
    const button = find(`[data-view=${view}]`, HTMLButtonElement);
    button.addEventListener("click", () => state.change({ view }));
    state.watch(() => {
      button.ariaCurrent = String(view === state.values.view);
      find(`#${view}`, HTMLElement).hidden = view !== state.values.view;
    });
  }
  state.watch(() => {
    if (!views.includes(state.values.view)) state.change({ view: views[0] });
  });
}

const state = new State();
state.bind("theme", find("#theme", HTMLSelectElement));
state.watch(() => (document.documentElement.dataset.theme = state.values.theme));

const status = find("#status", HTMLElement);
status.textContent = "Loading the engine…";
try {
  const backend = await connect();
  /** @type {Catalogue} */
  const catalogue = JSON.parse(await backend("catalogue", "{}"));
  startViews(state);
  startExplorer(state, backend, catalogue);
  startQuiz(state, backend);
  startKeyCheck(state, backend, catalogue);
  status.hidden = true;
} catch (error) {
  status.textContent = messageOf(error);
}
