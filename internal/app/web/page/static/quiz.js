// The quiz. The engine sends no verdict until every rate has an answer.

import { Channel } from "./channel.js";
import { ChartView } from "./chart.js";
import { copy, find, fromEngine, make, onPress } from "./dom.js";
import { linkTo } from "./state.js";

/** @typedef {import("./state.js").State} State */

const unanswered = "-";

/** The seed that asks for one to be drawn. */
export const newSeed = "new";

/**
 * @param {State} state
 * @param {import("./backend.js").Backend} backend
 * @param {Promise<Catalogue>} catalogue
 */
export function startQuiz(state, backend, catalogue) {
  const sheet = new Sheet(state, refresh);
  const channel = new Channel(backend, "quiz", {
    region: find("#sheet", HTMLElement),
    show: (answer, request) => sheet.show(answer, request),
    clear() {}, // the sheet drops by itself whatever does not fit the state
  });

  function refresh() {
    const { view, seed } = state.values;
    if (view !== "quiz") return;
    if (seed === newSeed) channel.cancel();
    else channel.ask({ seed, answers: handedIn(state), ...sheet.chart.size() });
  }

  void catalogue.then(({ seed }) => {
    let next = Number(seed);
    state.watch(() => {
      if (state.values.seed === newSeed) state.change({ seed: String(next++), answers: "", revealed: "" });
    });
  });
  state.watch(() => {
    if (sheet.fit()) channel.cancel(); // so that even the same request is answered anew
    refresh();
  });
  startButtons(state);
}

/**
 * @param {State} state
 * @returns {string} the ticks, once the verdicts are asked for
 */
function handedIn({ values: { answers, revealed } }) {
  return revealed === "1" ? answers : "";
}

/** @param {State} state */
function startButtons(state) {
  const copied = find("#quiz-copied", HTMLElement);
  /** @param {string} seed */
  const begin = (seed) => state.go({ seed, answers: "", revealed: "" });
  onPress("#reveal", () => state.change({ revealed: "1" }));
  onPress("#clear", () => begin(state.values.seed));
  onPress("#draw", () => begin(newSeed));
  onPress("#restart", () => begin(""));
  onPress("#copy-link", () => void copy(linkTo({ view: "quiz", seed: state.values.seed }), copied));
  state.watch(() => copied.replaceChildren());
}

/** The rates with their ticks and results. It knows the request that they answer. */
class Sheet {
  #state;
  #list = find("#questions", HTMLElement);
  #score = find("#score", HTMLElement);
  #figure = find("#quiz-chart", HTMLElement);
  /** @type {{seed: string, answers: string} | undefined} */
  #shown;

  /**
   * @param {State} state
   * @param {() => void} onResize
   */
  constructor(state, onResize) {
    this.#state = state;
    this.chart = new ChartView(this.#figure, onResize);
  }

  /**
   * @param {QuizAnswer} answer
   * @param {{seed: string, answers: string}} request
   */
  show({ questions, summary, chart }, request) {
    if (request.seed !== this.#state.values.seed || request.answers !== handedIn(this.#state)) return;
    if (!this.#shown) this.#list.replaceChildren(...questions.map((q, index) => newQuestion(q, index, this.#state)));
    const isNewScore = summary !== "" && this.#score.textContent === "";
    this.#shown = request;
    this.#showResults(questions, summary, chart);
    this.fit();
    if (isNewScore) this.#score.scrollIntoView({ block: "nearest" });
  }

  /**
   * Takes away the rates of another seed and the results of other ticks, and shows the ticks.
   * @returns {boolean} whether anything was taken away
   */
  fit() {
    const { seed, answers } = this.#state.values;
    const hasOtherRates = this.#shown !== undefined && this.#shown.seed !== seed;
    const hasOtherResults = Boolean(this.#shown?.answers) && this.#shown?.answers !== handedIn(this.#state);
    if (hasOtherRates || hasOtherResults) {
      this.#showResults([], "", undefined);
      this.#shown = hasOtherRates ? undefined : { seed, answers: "" };
      if (hasOtherRates) this.#list.replaceChildren();
    }
    const items = [...this.#list.children];
    items.forEach((item, index) => {
      for (const radio of item.querySelectorAll("input")) radio.checked = radio.value === answers[index];
    });
    const complete = items.length > 0 && this.#list.querySelectorAll(":checked").length === items.length;
    const over = complete && handedIn(this.#state) !== "";
    for (const radio of this.#list.querySelectorAll("input")) radio.disabled = over;
    find("#reveal", HTMLButtonElement).disabled = !complete || over;
    find("#copy-link", HTMLButtonElement).disabled = !this.#shown;
    return hasOtherRates || hasOtherResults;
  }

  /**
   * @param {QuizQuestion[]} questions
   * @param {string} summary
   * @param {Chart | undefined} chart
   */
  #showResults(questions, summary, chart) {
    [...this.#list.children].forEach((item, index) => showResult(item, questions[index]?.result, chart?.legend[index]));
    this.#score.textContent = summary;
    this.#figure.classList.toggle("undrawn", !chart); // not hidden, since the request needs its size
    find("#quiz-curtain", HTMLElement).hidden = Boolean(chart);
    this.chart.show(chart);
  }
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
 * @param {QuizQuestion["result"]} result
 * @param {LegendEntry | undefined} entry
 */
function showResult(item, result, entry) {
  const box = find(".result", HTMLElement, item);
  box.replaceChildren();
  if (!result || !entry) return;
  const mark = make("span", `mark ${result.right ? "ok" : "wrong"}`, result.right ? "✓ right" : "✗ wrong");
  box.append(
    make("span", "outcome", mark, fromEngine(entry.swatch), make("span", "tag", entry.words)),
    make("span", "why", result.why),
  );
}
