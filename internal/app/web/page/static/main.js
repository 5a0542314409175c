// Starts the page. All mathematics and all chart layout come from the engine, which is written in Go.

import { connect } from "./backend.js";
import { Channel } from "./channel.js";
import { startControls } from "./controls.js";
import { find } from "./dom.js";
import { startExplorer } from "./explore.js";
import { startKeyCheck } from "./key.js";
import { startQuiz } from "./quiz.js";
import { State } from "./state.js";
import { startViews } from "./views.js";

const state = new State();
const engine = connect();

const status = find("#status", HTMLElement);
status.textContent = "Loading the engine…";
/** @type {Promise<Catalogue>} */
const catalogue = new Promise((show) => {
  new Channel(engine, "catalogue", { region: status, show, clear() {} }).ask({});
});
void catalogue.then(() => (status.hidden = true));

/**
 * The views work at once, and their questions wait for the engine.
 * @type {import("./backend.js").Backend}
 */
const backend = (question, request, signal) => catalogue.then(() => engine(question, request, signal));

startViews(state);
startControls(state, catalogue);
startQuiz(state, backend, catalogue);
startKeyCheck(state, backend, catalogue);
startExplorer(state, backend, await catalogue);
