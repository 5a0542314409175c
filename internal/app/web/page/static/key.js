// Checks an answer key that was pasted, chosen or dropped.

import { Channel } from "./channel.js";
import { find, make, messageOf } from "./dom.js";

/** @type {Record<string, string>} */
const signs = { ok: "✓", wrong: "✗", unclear: "?", error: "!" };

/**
 * @param {import("./state.js").State} state
 * @param {import("./backend.js").Backend} backend
 * @param {Catalogue} catalogue
 */
export function startKeyCheck(state, backend, { maxKeyBytes }) {
  const region = find("#key", HTMLElement);
  const text = find("#key-text", HTMLTextAreaElement);
  const chooser = find("#key-file", HTMLInputElement);
  const channel = new Channel(backend, "key", { region, show, fail });
  /** @type {Blob | undefined} */
  let newest;

  /**
   * @param {Blob} key
   * @param {string} name
   */
  async function check(key, name) {
    newest = key;
    channel.cancel();
    if (key.size === 0 && !name) return show({ rows: [], summary: "", passed: false });
    if (key.size > maxKeyBytes) {
      return fail(`This page takes keys of up to ${maxKeyBytes / 2 ** 20} MiB. The command ratecheck key takes larger ones.`);
    }
    region.ariaBusy = "true";
    try {
      const data = await toBase64(key);
      if (key === newest) channel.ask({ name, data });
    } catch (error) {
      if (key !== newest) return;
      channel.cancel();
      fail(`${name} could not be read: ${messageOf(error)}`);
    }
  }

  /** @param {File | undefined} file */
  function checkFile(file) {
    if (!file) return;
    text.value = chooser.value = ""; // so that the same file can be chosen again once it is mended
    state.change({ view: "key" });
    void check(file, file.name);
  }

  text.addEventListener("input", () => void check(new Blob([text.value]), ""));
  chooser.addEventListener("change", () => checkFile(chooser.files?.[0]));
  acceptDrops(checkFile);
}

/**
 * Takes a file that is dropped anywhere on the page, which the browser would otherwise open.
 * @param {(file: File | undefined) => void} take
 */
function acceptDrops(take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} message */
function fail(message) {
  show({ rows: [], summary: message, passed: false });
}

/** @param {KeyAnswer} answer */
function show({ rows, summary, passed }) {
  const line = find("#key-summary", HTMLElement);
  line.textContent = summary;
  line.className = `score ${passed ? "ok" : "wrong"}`;
  find("#key-curtain", HTMLElement).hidden = summary !== "";
  find("#key-result", HTMLElement).hidden = rows.length === 0;
  find("#key-rows", HTMLElement).replaceChildren(...rows.map(newRow));
}

/** @param {KeyRow} row */
function newRow({ line, id, rate, answer, status, correct, reason }) {
  const why = make("td", "why", reason);
  if (status !== "ok" && correct) why.prepend(make("b", "", `Right answer: ${correct}`));
  return make(
    "tr",
    "",
    make("td", "line", line),
    make("td", "line", id),
    make("td", "typed", rate),
    make("td", "typed", answer),
    make("td", "", make("span", `mark ${status}`, `${signs[status]} ${status}`)),
    why,
  );
}
