// The two ways to reach the engine: over HTTP, or as WebAssembly in a worker.

/**
 * Takes a request as JSON and gives the answer as JSON.
 * @typedef {(question: string, request: string, signal?: AbortSignal) => Promise<string>} Backend
 */

/** @returns {Promise<Backend>} */
export async function connect() {
  const response = await fetch("backend.json");
  const { backend } = await response.json();
  if (backend === "server") return askServer;
  const engine = new WorkerEngine();
  return (question, request, signal) => engine.ask(question, request, signal);
}

/** @type {Backend} */
async function askServer(question, request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: request, signal };
  const response = await fetch(`api/${question}`, options).catch(() => {
    throw new Error("The server does not answer. Is ratecheck serve still running?");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/**
 * @typedef {object} Job
 * @property {string} question
 * @property {string} request
 * @property {AbortSignal | undefined} signal
 * @property {(answer: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

// Nothing can interrupt WebAssembly, so a worker that takes too long is replaced: after this many
// milliseconds, or sooner if nobody waits for its answer any more.
const timeLimit = 30_000;
const abandonedLimit = 4_000;

class WorkerEngine {
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  #watchdog = 0;

  /** @type {Backend} */
  ask(question, request, signal) {
    return new Promise((resolve, reject) => {
      const job = { question, request, signal, resolve, reject };
      signal?.addEventListener("abort", () => {
        reject(new Error("The question was withdrawn."));
        if (job === this.#running) this.#allow(abandonedLimit);
      });
      this.#queue.push(job);
      this.#next();
    });
  }

  #next() {
    this.#queue = this.#queue.filter((job) => !job.signal?.aborted);
    if (this.#running || this.#queue.length === 0) return;
    this.#worker ??= this.#start();
    if (!this.#ready) return;
    const [job] = this.#queue.splice(0, 1);
    this.#running = job;
    this.#allow(timeLimit);
    this.#worker.postMessage({ question: job.question, request: job.request });
  }

  #start() {
    const worker = new Worker("worker.js");
    worker.onerror = () => this.#discard("The engine could not be loaded.");
    worker.onmessage = (/** @type {MessageEvent<WorkerReply>} */ { data }) => {
      if (data.crash) return this.#discard(data.crash);
      clearTimeout(this.#watchdog);
      if (data.error) this.#running?.reject(new Error(data.error));
      else this.#running?.resolve(data.answer ?? "");
      this.#ready = true;
      this.#running = undefined;
      this.#next();
    };
    return worker;
  }

  /** @param {number} milliseconds */
  #allow(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#discard("This took too long, and was stopped."), milliseconds);
  }

  /**
   * Ends the worker and fails its job, or all jobs if it never started.
   * @param {string} reason
   */
  #discard(reason) {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    const failed = this.#ready ? [this.#running] : this.#queue.splice(0);
    for (const job of failed) job?.reject(new Error(reason));
    this.#worker = this.#running = undefined;
    this.#ready = false;
    this.#next();
  }
}
