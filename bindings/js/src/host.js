// All that differs between Node and a browser. Node's modules are not imported, so that bundlers never see them.

const builtIn = globalThis.process?.versions?.node ? globalThis.process.getBuiltinModule : undefined;

/** Node's worker threads, where there are no web workers. */
export const threads = typeof Worker === "undefined" ? builtIn?.("node:worker_threads") : undefined;

/**
 * @param {URL} url
 * @returns {Promise<BufferSource | Response>}
 */
export function load(url) {
  return builtIn && url.protocol === "file:" ? builtIn("node:fs/promises").readFile(url) : fetch(url);
}

/**
 * In a worker, its line to the thread that started it.
 * @returns {{ post(message: unknown): void, listen(hear: (message: any) => void): void, close(): void }}
 */
export function parent() {
  const port = threads?.parentPort;
  if (port) {
    return { post: port.postMessage.bind(port), listen: (hear) => port.on("message", hear), close: () => port.close() };
  }
  return {
    post: (message) => postMessage(message),
    listen: (hear) => addEventListener("message", (event) => hear(event.data)),
    close: () => close(),
  };
}
