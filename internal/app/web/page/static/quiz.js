// The quiz. The engine sends no verdict until every rate has an answer.

import { Channel } from "./channel.js";
import { ChartView } from "./chart.js";
import { find, fromEngine, make } from "./dom.js";

/** @typedef {import("./state.js").State} State */

const unanswered = "-";
const seeds = 1_000_000;

/**
 * @param {State} state
 * @param {import("./backend.js").Backend} backend
 */
export function startQuiz(state, backend) {
  const list = find("#questions", HTMLElement);
  const score = find("#score", HTMLElement);
  const reveal = find("#reveal", HTMLButtonElement);
  const figure = find("#quiz-chart", HTMLElement);
  const view = new ChartView(figure, refresh);
  let shownRates = "";
  let over = false;

  const channel = new Channel(backend, "quiz", {
    region: find("#quiz", HTMLElement),
    show({ questions, summary, chart }) {
      const rates = questions.map((question) => question.label).join("\n");
      if (rates !== shownRates) list.replaceChildren(...questions.map((q, index) => newQuestion(q, index, state)));
      shownRates = rates;
      questions.forEach((question, index) => showResult(list.children[index], question, chart?.legend[index]));
      score.textContent = summary;
      showChart(chart);
      showAnswers();
    },
    fail(message) {
      score.textContent = message;
    },
  });

  /** @param {Chart | undefined} chart */
  function showChart(chart) {
    figure.hidden = !chart;
    find("#quiz-curtain", HTMLElement).hidden = Boolean(chart);
    view.show(chart);
    refresh(); // the chart's size is known only while it is on show
  }

  function showAnswers() {
    const { answers, revealed } = state.values;
    [...list.children].forEach((item, index) => {
      for (const radio of item.querySelectorAll("input")) radio.checked = radio.value === answers[index];
    });
    const complete = list.children.length > 0 && list.querySelectorAll(":checked").length === list.children.length;
    reveal.disabled = !complete;
    over = complete && Boolean(revealed);
    reveal.textContent = over ? "Try again" : "Show the verdicts";
    for (const radio of list.querySelectorAll("input")) radio.disabled = over;
  }

  function refresh() {
    const { view: name, seed, answers, revealed } = state.values;
    if (name === "quiz") channel.ask({ seed, answers: revealed ? answers : "", ...view.size() });
  }

  /** @param {string} seed */
  const begin = (seed) => state.change({ seed, answers: "", revealed: "" });
  reveal.addEventListener("click", () => (over ? begin(state.values.seed) : state.change({ revealed: "1" })));
  find("#draw", HTMLElement).addEventListener("click", () => begin(String(Math.floor(Math.random() * seeds))));
  find("#restart", HTMLElement).addEventListener("click", () => begin(""));
  state.watch(showAnswers);
  state.watch(refresh);
}

/**
 * @param {QuizQuestion} question
 * @param {number} index
 * @param {State} state
 */
function newQuestion(question, index, state) {
  const choices = make("span", "choices");
  choices.role = "radiogroup";
  choices.ariaLabel = `Does the bound vanish for ${question.label}?`;
  for (const word of ["yes", "no"]) {
    const radio = Object.assign(make("input", ""), { type: "radio", name: `question-${index}`, value: word[0] });
    radio.addEventListener("change", () => {
      const before = state.values.answers.padEnd(index + 1, unanswered);
      state.change({ answers: before.slice(0, index) + radio.value + before.slice(index + 1), revealed: "" });
    });
    choices.append(make("label", "", radio, word));
  }
  return make("li", "", make("span", "formula", fromEngine(question.math)), choices, make("div", "result"));
}

/**
 * @param {Element} item
 * @param {QuizQuestion} question
 * @param {LegendEntry | undefined} entry
 */
function showResult(item, { result }, entry) {
  const box = find(".result", HTMLElement, item);
  box.replaceChildren();
  if (!result || !entry) return;
  const mark = make("span", `mark ${result.right ? "ok" : "wrong"}`, result.right ? "✓ right" : "✗ wrong");
  box.append(
    make("span", "outcome", mark, fromEngine(entry.swatch), make("span", "tag", entry.words)),
    make("span", "why", result.why),
  );
}
