// The first view: a rate with its report, and the chart with its controls.

import { Channel } from "./channel.js";
import { ChartView } from "./chart.js";
import { find, fromEngine, make } from "./dom.js";
import { showLegend, switchedOff } from "./legend.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./backend.js").Backend} Backend */

const ownBound = "own";
const textFields = /** @type {const} */ (["rate", "delta", "M", "to", "set", "assume", "formula"]);

/**
 * @param {State} state
 * @param {Backend} backend
 * @param {Catalogue} catalogue
 */
export function startExplorer(state, backend, catalogue) {
  bindControls(state, catalogue);
  startReport(state, backend);
  startChart(state, backend);
}

/**
 * @param {State} state
 * @param {Catalogue} catalogue
 */
function bindControls(state, catalogue) {
  for (const name of textFields) state.bind(name, find(`#${name}`, HTMLInputElement));
  state.bind("alpha", find("#alpha", HTMLInputElement));

  const bound = find("#bound", HTMLSelectElement);
  for (const { name, summary } of [...catalogue.bounds, { name: ownBound, summary: "a formula of yours" }]) {
    bound.add(Object.assign(new Option(name, name), { title: summary }));
  }
  state.bind("bound", bound);

  for (const example of document.querySelectorAll("#examples button")) {
    example.addEventListener("click", () => state.change({ rate: example.textContent ?? "" }));
  }
  state.watch(() => {
    find("#alpha-value", HTMLOutputElement).value = state.values.alpha;
    find("#formula-field", HTMLElement).hidden = state.values.bound !== ownBound;
  });
}

/**
 * @param {State} state
 * @returns {Settings}
 */
function settingsOf({ values: { delta, M, bound, formula, set, assume } }) {
  return { delta, M, bound: bound === ownBound ? formula : bound, set, assume };
}

/**
 * @param {State} state
 * @param {Backend} backend
 */
function startReport(state, backend) {
  const region = find("#report", HTMLElement);
  const channel = new Channel(backend, "report", {
    region,
    show({ html, verdict, fault }) {
      region.replaceChildren(fromEngine(html));
      region.dataset.verdict = verdict;
      const faulty = fault === "bound" ? "formula" : fault;
      for (const name of textFields) find(`#${name}`, HTMLElement).ariaInvalid = String(name === faulty);
    },
    fail(message) {
      region.replaceChildren(make("p", "notice", message));
      region.dataset.verdict = "";
    },
  });
  state.watch(() => {
    if (state.values.view === "explore") channel.ask({ rate: state.values.rate, ...settingsOf(state) });
  });
}

/**
 * @param {State} state
 * @param {Backend} backend
 */
function startChart(state, backend) {
  const view = new ChartView(find("#explore-chart", HTMLElement), refresh);
  const fill = find("#fill-values", HTMLButtonElement);
  const channel = new Channel(backend, "chart", {
    region: find("#explore-card", HTMLElement),
    show({ chart, note, suggestion }) {
      showNote(note, suggestion);
      if (!chart) return view.markStale();
      view.show(chart);
      showLegend(find("#legend", HTMLElement), chart.legend, state);
    },
    fail(message) {
      showNote(message, "");
      view.markStale();
    },
  });

  /**
   * @param {string} note
   * @param {string} suggestion values that would let the missing curves be drawn
   */
  function showNote(note, suggestion) {
    find("#chart-note", HTMLElement).hidden = !note;
    find("#chart-note span", HTMLElement).textContent = note;
    fill.hidden = !suggestion;
    fill.value = suggestion;
    fill.textContent = `Set ${suggestion}`;
  }

  function refresh() {
    const { view: name, rate, alpha, to } = state.values;
    if (name !== "explore") return;
    channel.ask({ rate, alpha, to, off: switchedOff(state), ...settingsOf(state), ...view.size() });
  }

  fill.addEventListener("click", () => {
    state.change({ set: [state.values.set.trim(), fill.value].filter(Boolean).join("; ") });
    find("#set", HTMLElement).focus();
  });
  state.watch(refresh);
}
