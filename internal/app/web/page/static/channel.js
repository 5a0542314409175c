// One stream of questions, whose answers reach the page in order.

import { messageOf } from "./dom.js";

// How many milliseconds a question may hold up a newer one before it is withdrawn.
const patience = 600;

/**
 * A channel has one question open at a time and remembers only the newest of those that wait. So a
 * late answer cannot replace a newer one, and a slider cannot flood the engine.
 * @template {keyof Questions} Q
 */
export class Channel {
  #backend;
  #question;
  #view;
  /** The newest request, as JSON. */
  #wanted = "";
  /** @type {AbortController | undefined} */
  #open;

  /**
   * @param {import("./backend.js").Backend} backend
   * @param {Q} question
   * @param {{region: Element, show(answer: Questions[Q]["answer"]): void, fail(message: string): void}} view
   *   Its region is marked busy until it shows the answer to the newest request.
   */
  constructor(backend, question, view) {
    this.#backend = backend;
    this.#question = question;
    this.#view = view;
  }

  /** @param {Questions[Q]["request"]} request */
  ask(request) {
    const wanted = JSON.stringify(request);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#view.region.ariaBusy = "true";
    const open = this.#open;
    if (open) setTimeout(() => open.abort(), patience);
    else void this.#send();
  }

  /** Withdraws every question. */
  cancel() {
    this.#wanted = "";
    this.#open?.abort();
    this.#view.region.ariaBusy = "false";
  }

  async #send() {
    const request = this.#wanted;
    const { signal } = (this.#open = new AbortController());
    try {
      const answer = await this.#backend(this.#question, request, signal);
      if (!signal.aborted) this.#view.show(JSON.parse(answer));
    } catch (error) {
      if (!signal.aborted) {
        this.#view.fail(messageOf(error));
        if (request === this.#wanted) this.#wanted = ""; // so that it can be tried again
      }
    }
    this.#open = undefined;
    if (this.#wanted && (signal.aborted || request !== this.#wanted)) void this.#send();
    else this.#view.region.ariaBusy = "false";
  }
}
