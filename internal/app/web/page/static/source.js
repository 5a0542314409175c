// A box that takes pasted text or chosen files, and keeps them over a reload.

import { find, make, messageOf } from "./dom.js";
import { recall, remember } from "./session.js";

/**
 * Pasted text has no name. A chosen file keeps its bytes until it is edited, in base64.
 * @typedef {{name: string, text: string} | {name: string, data: string}} Item
 */

/**
 * @typedef {object} Contents
 * @property {Item[]} items
 * @property {number} shown the index of the item in the box
 * @property {string} encoding that of the chosen files
 * @property {string} refusal why the files that were chosen last are not among the items
 */

/** @type {Contents} */
const empty = { items: [], shown: 0, encoding: "utf-8", refusal: "" };

export class Source {
  #id;
  #box;
  #names;
  #encoding;
  #maxBytes;
  #onChange;
  #contents;
  /** @type {File[] | undefined} */
  #reading;

  /**
   * @param {string} id the start of the ids of its elements
   * @param {Promise<number>} maxBytes
   * @param {() => void} onChange
   */
  constructor(id, maxBytes, onChange) {
    this.#id = id;
    this.#maxBytes = maxBytes;
    this.#onChange = onChange;
    this.#contents = { ...empty, .../** @type {Contents | undefined} */ (recall(id)) };
    this.#names = find(`#${id}-names`, HTMLElement);

    const box = (this.#box = find(`#${id}-text`, HTMLTextAreaElement));
    let isReplaced = false;
    box.addEventListener("beforeinput", () => (isReplaced = box.selectionEnd - box.selectionStart === box.value.length));
    box.addEventListener("input", () => this.#type(isReplaced));

    const chooser = find(`#${id}-file`, HTMLInputElement);
    chooser.addEventListener("change", () => {
      void this.take([...(chooser.files ?? [])]);
      chooser.value = ""; // so that the same file can be chosen again once it is mended
    });

    const encoding = (this.#encoding = find(`#${id}-encoding`, HTMLSelectElement));
    encoding.append(find("#encodings", HTMLTemplateElement).content.cloneNode(true));
    encoding.addEventListener("input", () => this.#change({ encoding: encoding.value }));
    this.#display();
  }

  get isReading() {
    return this.#reading !== undefined;
  }

  get refusal() {
    return this.#contents.refusal;
  }

  /** @returns {FileEntry[]} the files as the engine takes them: text in UTF-8, and the rest unchanged */
  files() {
    return this.#contents.items.map((item) => {
      const text = this.#textOf(item);
      return { name: item.name, data: text === undefined && "data" in item ? item.data : toBase64(new TextEncoder().encode(text)) };
    });
  }

  /** @param {boolean} isNeeded whether the engine found a file that is not UTF-8 */
  offerEncodings(isNeeded) {
    find(`#${this.#id}-encoding-field`, HTMLElement).hidden = !isNeeded && this.#contents.encoding === empty.encoding;
  }

  /** @param {File[]} files */
  async take(files) {
    if (files.length === 0) return;
    this.#reading = files;
    this.#onChange();
    const contents = await read(files, await this.#maxBytes).then(
      (items) => ({ items }),
      (error) => ({ refusal: messageOf(error) }),
    );
    if (this.#reading === files) this.#change({ ...empty, ...contents });
  }

  /** @param {boolean} isReplaced whether nothing is left of the text that was in the box */
  #type(isReplaced) {
    const { items, shown } = this.#contents;
    const text = this.#box.value;
    if (isReplaced || !items[shown]) this.#change({ ...empty, items: text ? [{ name: "", text }] : [] });
    else this.#change({ items: items.map((item, index) => (index === shown ? { name: item.name, text } : item)) });
  }

  /** @param {Partial<Contents>} changes */
  #change(changes) {
    this.#reading = undefined;
    this.#contents = { ...this.#contents, ...changes };
    remember(this.#id, this.#contents);
    this.#display();
    this.#onChange();
  }

  #display() {
    const { items, shown, encoding } = this.#contents;
    const text = items[shown] ? (this.#textOf(items[shown]) ?? "") : "";
    if (this.#box.value !== text) this.#box.value = text;
    this.#encoding.value = encoding;
    const hadFocus = this.#names.contains(document.activeElement);
    this.#names.replaceChildren(...items.flatMap((item, index) => (item.name ? [this.#newTab(item, index)] : [])));
    if (hadFocus) this.#box.focus();
  }

  /**
   * @param {Item} item
   * @param {number} index
   */
  #newTab(item, index) {
    const tab = make("button", "", "text" in item ? `${item.name} (edited here)` : item.name);
    tab.ariaPressed = String(index === this.#contents.shown);
    tab.addEventListener("click", () => this.#change({ shown: index }));
    return tab;
  }

  /**
   * @param {Item} item
   * @returns {string | undefined} nothing for a workbook, or for a file in another encoding
   */
  #textOf(item) {
    if ("text" in item) return item.text;
    try {
      const bytes = Uint8Array.from(atob(item.data), (byte) => byte.charCodeAt(0));
      const text = new TextDecoder(this.#contents.encoding, { fatal: true }).decode(bytes);
      return text.includes("\0") ? undefined : text;
    } catch {
      return undefined;
    }
  }
}

/**
 * @param {File[]} files
 * @param {number} maxBytes
 * @returns {Promise<Item[]>}
 */
async function read(files, maxBytes) {
  if (files.reduce((sum, file) => sum + file.size, 0) > maxBytes) throw new Error(tooLarge(maxBytes));
  return Promise.all(files.map(async (file) => {
    const bytes = await file.arrayBuffer().catch((error) => Promise.reject(new Error(`${file.name} could not be read: ${messageOf(error)}`)));
    return { name: file.name, data: toBase64(new Uint8Array(bytes)) };
  }));
}

/** @param {number} maxBytes */
export function tooLarge(maxBytes) {
  return `This page takes up to ${maxBytes / 2 ** 20} MiB at a time. The program ratecheck takes larger files.`;
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
