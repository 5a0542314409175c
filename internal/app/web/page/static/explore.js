// The answers of the first view: the report, and the chart with its legend.

import { Channel } from "./channel.js";
import { ChartView } from "./chart.js";
import { markFault, queryOf } from "./controls.js";
import { find, fromEngine, make } from "./dom.js";
import { Legend, switchedOff } from "./legend.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./backend.js").Backend} Backend */

/**
 * @param {State} state
 * @param {Backend} backend
 * @param {Catalogue} catalogue
 */
export function startExplorer(state, backend, catalogue) {
  startReport(state, backend, catalogue);
  startChart(state, backend, catalogue);
}

/**
 * @param {State} state
 * @param {Backend} backend
 * @param {Catalogue} catalogue
 */
function startReport(state, backend, catalogue) {
  const region = find("#report", HTMLElement);

  /**
   * @param {Node[]} content
   * @param {Partial<ReportAnswer>} answer
   */
  function fill(content, { question = "", verdict = "", fault = "" }) {
    region.replaceChildren(...content);
    Object.assign(region.dataset, { question, verdict });
    markFault(fault);
  }

  const hint = make("p", "hint", "Type a rate such as log n/√n, or a statement such as n log n = O(n²), or press an example.");
  const channel = new Channel(backend, "report", {
    region,
    show: (answer) => fill([answer.html ? fromEngine(answer.html) : hint], answer),
    clear: () => fill([], {}),
  });
  state.watch(() => {
    if (state.values.view === "explore") channel.ask(queryOf(state, catalogue));
  });
}

/**
 * @param {State} state
 * @param {Backend} backend
 * @param {Catalogue} catalogue
 */
function startChart(state, backend, catalogue) {
  const card = find("#explore-card", HTMLElement);
  const view = new ChartView(find("#explore-chart", HTMLElement), refresh);
  const legend = new Legend(find("#legend", HTMLElement), state);
  const fill = find("#fill-values", HTMLButtonElement);

  /** @param {Partial<ChartAnswer>} answer */
  function show({ kind = card.dataset.kind, chart, note = "", suggestion = "" }) {
    card.dataset.kind = kind;
    view.show(chart);
    legend.show(chart?.legend ?? []);
    find("#chart-note", HTMLElement).hidden = !note;
    find("#chart-note span", HTMLElement).textContent = note;
    Object.assign(fill, { hidden: !suggestion, value: suggestion, textContent: `Set ${suggestion}` });
  }

  const channel = new Channel(backend, "chart", { region: find("#curves", HTMLElement), show, clear: () => show({}), drafts: true });

  function refresh() {
    const { view: name, alpha, to } = state.values;
    if (name === "explore") channel.ask({ ...queryOf(state, catalogue), alpha, to, off: switchedOff(state), ...view.size() });
  }

  fill.addEventListener("click", () => {
    fill.hidden = true; // so that it cannot add the values twice
    state.go({ set: [state.values.set.trim(), fill.value].filter(Boolean).join("; ") });
    find("#set", HTMLElement).focus();
  });
  state.watch(refresh);
}
