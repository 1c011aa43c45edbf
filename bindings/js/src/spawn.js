// Starting the engine's worker. It is apart from host.js since a bundler refuses a worker that reaches its own start.
import { threads } from "./host.js";

/**
 * @typedef {object} Child
 * @property {(message: import("./worker.js").Message) => void} post
 * @property {(isBusy: boolean) => void} keepAlive In Node, an idle engine does not keep the process running.
 * @property {() => unknown} terminate
 */

/**
 * @param {(message: import("./worker.js").Reply) => void} hear
 * @param {(error: Error) => void} fail
 * @returns {Child}
 */
export function spawn(hear, fail) {
  if (threads) {
    // Flags such as `--input-type` would be wrong for it.
    const thread = new threads.Worker(new URL(import.meta.resolve("./worker.js")), { execArgv: [] });
    thread.on("message", hear).on("error", fail);
    return {
      post: (message) => thread.postMessage(message),
      keepAlive: (isBusy) => (isBusy ? thread.ref() : thread.unref()),
      terminate: () => thread.terminate(),
    };
  }
  // Bundlers know a worker by exactly this form.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => fail(new Error(event.message ?? "the engine's worker could not be loaded"));
  return { post: (message) => worker.postMessage(message), keepAlive() {}, terminate: () => worker.terminate() };
}
