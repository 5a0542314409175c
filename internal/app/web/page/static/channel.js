// One stream of questions, which ties what a region shows to the newest of them.

import { Outage } from "./backend.js";
import { make, messageOf } from "./dom.js";

// How many milliseconds a question may hold up a newer one before it is withdrawn.
const patience = 600;
// The pause before a question is asked again doubles from the first of these to the second. A server
// that names its own is taken at its word: ever longer pauses would lose every turn to other clients.
const firstPause = 500;
const longestPause = 15_000;

/**
 * @template {keyof Questions} Q
 * @typedef {object} View
 * @property {HTMLElement} region is marked busy until it shows the answer to the newest request
 * @property {(answer: Questions[Q]["answer"], request: Questions[Q]["request"]) => void} show
 * @property {() => void} clear takes the last answer away, since the newest request has none
 * @property {boolean} [drafts] shows overtaken answers too, still marked busy, as a slider needs
 */

/**
 * A channel has one question open at a time and remembers only the newest of those that wait. So a
 * late answer cannot replace a newer one, and a slider cannot flood the engine. After an outage it
 * asks again by itself.
 * @template {keyof Questions} Q
 */
export class Channel {
  #backend;
  #question;
  #view;
  #notice = make("p", "notice failure");
  /** The newest request, as JSON. */
  #wanted = "";
  /** @type {AbortController | undefined} */
  #open;
  #pause = firstPause;
  #retryTimer = 0;

  /**
   * @param {import("./backend.js").Backend} backend
   * @param {Q} question
   * @param {View<Q>} view
   */
  constructor(backend, question, view) {
    this.#backend = backend;
    this.#question = question;
    this.#view = view;
    this.#notice.role = "status";
    view.region.before(this.#notice);
  }

  /** @param {Questions[Q]["request"]} request */
  ask(request) {
    const wanted = JSON.stringify(request);
    if (wanted === this.#wanted) return;
    const { region } = this.#view;
    const isFresh = region.ariaBusy !== "true" || region.classList.contains("resizing");
    region.classList.toggle("resizing", isFresh && withoutSize(wanted) === withoutSize(this.#wanted));
    this.#wanted = wanted;
    const open = this.#open;
    if (open) setTimeout(() => open.abort(), patience);
    this.#retry();
  }

  /** Withdraws every question. */
  cancel() {
    this.#wanted = "";
    this.#open?.abort();
    this.#rest();
  }

  #retry() {
    clearTimeout(this.#retryTimer);
    if (this.#view.region.ariaBusy !== "true") this.#notice.replaceChildren();
    this.#view.region.ariaBusy = "true";
    if (!this.#open) void this.#send();
  }

  async #send() {
    const request = this.#wanted;
    const { signal } = (this.#open = new AbortController());
    const isNewest = () => request === this.#wanted && !signal.aborted;
    try {
      const answer = await this.#backend(this.#question, request, signal);
      if (isNewest() || (this.#view.drafts && !signal.aborted)) this.#view.show(JSON.parse(answer), JSON.parse(request));
      if (isNewest()) this.#rest();
    } catch (error) {
      if (isNewest()) this.#fail(error);
    }
    this.#open = undefined;
    if (this.#wanted && !isNewest()) void this.#send();
  }

  #rest() {
    clearTimeout(this.#retryTimer);
    this.#pause = firstPause;
    this.#notice.replaceChildren();
    this.#view.region.ariaBusy = "false";
  }

  /** @param {unknown} error */
  #fail(error) {
    let message = messageOf(error);
    if (error instanceof Outage) {
      // By chance, so that a whole class does not return at the same moment.
      this.#retryTimer = setTimeout(() => this.#retry(), (error.pause || this.#pause) * (1 + Math.random()));
      this.#pause = Math.min(2 * this.#pause, longestPause);
      message += " The page keeps trying.";
    } else {
      this.#rest();
    }
    this.#view.region.classList.remove("resizing");
    this.#view.clear();
    if (this.#notice.firstChild?.textContent === message) return;
    const again = make("button", "", "Try again");
    again.addEventListener("click", () => this.#retry());
    this.#notice.replaceChildren(message, " ", again);
  }
}

/**
 * An answer that is only drawn at another size is still right, and need not fade.
 * @param {string} request
 */
function withoutSize(request) {
  return request && JSON.stringify({ ...JSON.parse(request), width: 0, height: 0 });
}
