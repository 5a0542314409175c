// The view of files: it checks keys, scans documents, and grades answers.

import { Channel } from "./channel.js";
import { find } from "./dom.js";
import { Findings } from "./findings.js";
import { recall, remember } from "./session.js";
import { Source, tooLarge } from "./source.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./backend.js").Backend} Backend */

/**
 * @param {State} state
 * @param {Backend} backend
 * @param {Promise<Catalogue>} catalogue
 */
export function startKeyCheck(state, backend, catalogue) {
  const limit = catalogue.then(({ maxKeyBytes }) => maxKeyBytes);
  let maxBytes = Infinity;
  const key = new Source("key", limit, refresh);
  const answers = new Source("answers", limit, refresh);
  const columns = find("#columns", HTMLInputElement);
  const region = find("#findings", HTMLElement);
  const findings = new Findings(region);
  const channel = new Channel(examiner(backend), "keys", {
    region,
    show(answer) {
      findings.show(answer);
      key.offerEncodings(answer.findings.some(({ fault }) => fault === "encoding"));
      answers.offerEncodings(answer.findings.some(({ fault }) => fault === "answers-encoding"));
    },
    clear: () => findings.clear(),
  });

  function refresh() {
    const { view, task } = state.values;
    if (view !== "key") return;
    const isGrading = task === "grade";
    const sources = isGrading ? [key, answers] : [key];
    const request = { task, files: key.files(), answers: isGrading ? answers.files() : [], columns: isGrading ? columns.value : "" };
    const bytes = [...request.files, ...request.answers].reduce((sum, { data }) => sum + atob(data).length, 0);
    const refusal = sources.find((source) => source.refusal)?.refusal ?? (bytes > maxBytes ? tooLarge(maxBytes) : "");
    const isReading = sources.some((source) => source.isReading);
    if (!isReading && !refusal && request.files.length > 0) return channel.ask(request);
    channel.cancel();
    region.ariaBusy = String(isReading);
    findings.clear(isReading ? "" : refusal);
  }

  columns.value = String(recall("columns") ?? "");
  columns.addEventListener("input", () => {
    remember("columns", columns.value);
    refresh();
  });
  acceptDrops((files, target) => {
    state.go({ view: "key" });
    void (target?.closest("#answers-source") ? answers : key).take(files);
  });
  bindTasks(state);
  state.watch(refresh);
  void limit.then((bytes) => {
    maxBytes = bytes;
    refresh();
  });
}

/**
 * Scans documents if that is the task, or if one is given in place of a key.
 * @param {Backend} backend
 * @returns {Backend}
 */
function examiner(backend) {
  return async (question, request, signal) => {
    /** @type {Questions["keys"]["request"]} */
    const { task, files } = JSON.parse(request);
    if (task === "scan") return backend("scan", request, signal);
    /** @type {FilesAnswer} */
    const answer = JSON.parse(await backend(question, request, signal));
    for (const [index, { worthScanning, summary }] of answer.findings.entries()) {
      if (!worthScanning) continue;
      /** @type {Finding[]} */
      const [scanned] = JSON.parse(await backend("scan", JSON.stringify({ files: [files[index]] }), signal)).findings;
      const warnings = [...(scanned.warnings ?? []), `${summary}; so it was scanned as a document`];
      if (scanned.tested) answer.findings[index] = { ...scanned, warnings };
    }
    return JSON.stringify(answer);
  };
}

/** @param {State} state */
function bindTasks(state) {
  const view = find("#key", HTMLElement);
  const radios = [...find("#tasks", HTMLElement).querySelectorAll("input")];
  for (const radio of radios) radio.addEventListener("change", () => state.go({ task: radio.value }));
  state.watch(() => {
    const { task } = state.values;
    if (!radios.some(({ value }) => value === task)) return state.change({ task: radios[0].value });
    for (const radio of radios) radio.checked = radio.value === task;
    for (const part of view.querySelectorAll("[data-tasks]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-tasks")?.includes(task));
    }
  });
}

/**
 * Takes files that are dropped anywhere on the page, which the browser would otherwise open.
 * @param {(files: File[], target: Element | undefined) => void} take
 */
function acceptDrops(take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files], event.target instanceof Element ? event.target : undefined);
    });
  }
}
