// What the engine found in the files, and the ways to take it along.

import { copy, find, fromEngine, make, onPress } from "./dom.js";

/**
 * The signs of the statuses, in the order in which rows are listed.
 * @type {Record<string, string>}
 */
const signs = { wrong: "✗", false: "✗", error: "!", unclear: "?", undecided: "?", ok: "✓", true: "✓", skipped: "–" };

export class Findings {
  #region;
  #list = find("#results", HTMLElement);
  #copied = find("#key-copied", HTMLElement);
  /** @type {FilesAnswer | undefined} */
  #shown;

  /** @param {HTMLElement} region */
  constructor(region) {
    this.#region = region;
    this.#offer("#copy-result", ({ findings, table }) => void copy(table ?? asText(findings), this.#copied));
    this.#offer("#save-result", ({ findings, table }) => {
      if (table) save("grades.csv", table, "text/csv");
      else save("ratecheck.txt", asText(findings), "text/plain");
    });
    this.#offer("#print-result", () => print());
  }

  /** @param {FilesAnswer} answer */
  show(answer) {
    this.#fill(answer, answer.findings.map(newFinding));
  }

  /** @param {string} [refusal] why there is nothing to show */
  clear(refusal) {
    this.#fill(undefined, refusal ? [make("p", "score wrong", refusal)] : []);
  }

  /**
   * @param {FilesAnswer | undefined} answer
   * @param {HTMLElement[]} content
   */
  #fill(answer, content) {
    this.#shown = answer;
    this.#list.replaceChildren(...content);
    this.#copied.replaceChildren();
    find("#key-curtain", HTMLElement).hidden = content.length > 0;
    find("#key-actions", HTMLElement).hidden = !answer;
  }

  /**
   * @param {string} button
   * @param {(answer: FilesAnswer) => void} action is never given the answer to an earlier request
   */
  #offer(button, action) {
    onPress(button, () => {
      if (this.#shown && this.#region.ariaBusy !== "true") action(this.#shown);
    });
  }
}

/** @param {Finding} finding */
function newFinding({ summary, passed, warnings = [], rows, html = "" }) {
  const mood = !passed ? "wrong" : warnings.length > 0 ? "unclear" : "ok";
  const score = make("p", `score ${mood}`, summary);
  score.role = "status";
  const section = make("section", "", score, ...warnings.map((warning) => make("p", "warning", `Warning: ${warning}`)));
  if (rows.length > 0) section.append(scrolling(`Rows of ${summary}`, newTable(rows)));
  if (html) section.append(scrolling(`Details of ${summary}`, make("div", "document", fromEngine(html))));
  return section;
}

/**
 * @param {string} label
 * @param {HTMLElement} content
 */
function scrolling(label, content) {
  return Object.assign(make("div", "scroll", content), { tabIndex: 0, role: "group", ariaLabel: label });
}

/** @param {Row[]} rows */
function worstFirst(rows) {
  const order = Object.keys(signs);
  return [...rows].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

/** @param {Row} row */
function correction({ status, correct }) {
  return status !== "ok" && correct ? `Right answer: ${correct}` : "";
}

/** @type {{heading: string, className: string, cell(row: Row): (Node | string)[]}[]} */
const columns = [
  { heading: "Line", className: "line", cell: ({ line }) => [line] },
  { heading: "Id", className: "id", cell: ({ id }) => [id] },
  { heading: "Formula", className: "typed", cell: ({ rate }) => [rate] },
  { heading: "Answer", className: "typed answer", cell: ({ answer }) => [answer] },
  { heading: "Status", className: "status", cell: ({ status }) => [make("span", `mark ${status}`, `${signs[status]} ${status}`)] },
  { heading: "Why", className: "why", cell: (row) => [correction(row) && make("b", "", correction(row)), row.reason] },
];

/** @param {Row[]} rows */
function newTable(rows) {
  const used = columns.filter(({ cell }) => rows.some((row) => cell(row).some(Boolean)));
  const head = make("tr", "", ...used.map(({ heading }) => make("th", "", heading)));
  const body = worstFirst(rows).map((row) => make("tr", "", ...used.map(({ className, cell }) => make("td", className, ...cell(row)))));
  return make("table", "rows", make("thead", "", head), make("tbody", "", ...body));
}

/** @param {Finding[]} findings */
function asText(findings) {
  const lines = findings.flatMap(({ summary, warnings = [], rows }) => [
    `Result: ${summary}`,
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...worstFirst(rows).map((row) => {
      const said = [`Line ${row.line}`, row.id, row.status, row.rate, row.answer].filter(Boolean).join(": ");
      return [said, correction(row), row.reason].filter(Boolean).join("; ");
    }),
  ]);
  // No tab or line break of a user's may start a cell, should this be pasted into a spreadsheet.
  return lines.map((line) => `${line.replace(/\s+/g, " ")}\n`).join("");
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
function save(name, text, type) {
  // Without a byte-order mark, Excel takes UTF-8 for a local encoding.
  const href = URL.createObjectURL(new Blob(["\uFEFF", text], { type }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
