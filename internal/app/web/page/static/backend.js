// The two ways to reach the engine: over HTTP, or as WebAssembly in a worker.

/**
 * Takes a request as JSON and gives the answer as JSON.
 * @typedef {(question: string, request: string, signal: AbortSignal) => Promise<string>} Backend
 */

/** A failure that says nothing of the question, and that may pass. */
export class Outage extends Error {
  /** How many milliseconds the server has asked for before the next try, or 0. */
  pause = 0;
}

// Nothing can interrupt WebAssembly, so a worker that takes too long is replaced: after this many
// milliseconds, or sooner if nobody waits for its answer any more. A server's limit is shorter, so
// by then the connection is lost.
const timeLimit = 30_000;
const abandonedLimit = 4_000;

/** @returns {Backend} one that finds out at its first question which of the two it is */
export function connect() {
  const engine = new WorkerEngine("engine.wasm");
  const fileEngines = new Map(["keys", "scan"].map((question) => [question, new WorkerEngine(`${question}.wasm`)]));
  let kind = "";
  return async (question, request, signal) => {
    kind ||= JSON.parse(await download("backend.json", signal)).backend;
    if (kind !== "server") return (fileEngines.get(question) ?? engine).ask(question, request, signal);
    return download(`api/${question}`, signal, { method: "POST", headers: { "Content-Type": "application/json" }, body: request });
  };
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 * @param {RequestInit} [options]
 */
async function download(address, signal, options) {
  const lost = () => Promise.reject(new Outage("The server does not answer."));
  const response = await fetch(address, { ...options, signal: AbortSignal.any([signal, AbortSignal.timeout(timeLimit)]) }).catch(lost);
  const text = await response.text().catch(lost);
  if (response.ok) return text;
  if ([429, 502, 503, 504].includes(response.status) && !response.headers.has("Ratecheck-Stopped")) {
    throw Object.assign(new Outage("The server is busy."), { pause: 1000 * Number(response.headers.get("Retry-After")) || 0 });
  }
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(isOurs ? text.trim() : `The server answers with error ${response.status}.`);
}

/**
 * @typedef {object} Job
 * @property {string} question
 * @property {string} request
 * @property {AbortSignal} signal
 * @property {(answer: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

class WorkerEngine {
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  #watchdog = 0;
  #file;

  /** @param {string} file is downloaded at the first question */
  constructor(file) {
    this.#file = file;
  }

  /** @type {Backend} */
  ask(question, request, signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const job = { question, request, signal, resolve, reject };
      signal.addEventListener("abort", () => {
        reject(new Error("The question was withdrawn."));
        if (job === this.#running) this.#allow(abandonedLimit);
      });
      this.#queue.push(job);
      this.#next();
    });
  }

  #next() {
    this.#queue = this.#queue.filter((job) => !job.signal.aborted);
    if (this.#running || this.#queue.length === 0) return;
    this.#worker ??= this.#start();
    if (!this.#ready) return;
    const [job] = this.#queue.splice(0, 1);
    this.#running = job;
    this.#allow(timeLimit);
    this.#worker.postMessage({ question: job.question, request: job.request });
  }

  #start() {
    const worker = new Worker("worker.js", { name: this.#file });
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
    for (const job of failed) job?.reject(this.#ready ? new Error(reason) : new Outage(reason));
    this.#worker = this.#running = undefined;
    this.#ready = false;
    this.#next();
  }
}
