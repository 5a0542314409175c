// Runs the engine as WebAssembly, away from the thread that handles typing. The worker bears
// the name of its file.
"use strict";

importScripts("wasm_exec.js");

/** @param {WorkerReply} message */
function reply(message) {
  postMessage(message);
}

async function run() {
  const go = new Go();
  const response = await fetch(self.name);
  if (!response.ok) throw new Error(`${self.name} is missing (${response.status})`);
  // Not instantiateStreaming, which fails on web servers that do not know the type of a .wasm file.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  const exit = go.run(instance);
  onmessage = ({ data }) => {
    try {
      reply(ratecheckAnswer(data.question, data.request) ?? { crash: "The engine stopped on this input." });
    } catch (error) {
      reply({ crash: `The engine stopped on this input: ${error}` });
    }
  };
  reply({});
  await exit;
}

run().catch((error) => reply({ crash: `The engine could not be loaded (${error}).` }));
