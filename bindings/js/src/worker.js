// The worker that searches. It answers each message with any number of lines, and then an answer or an error.
import start, { Engine, Protocol } from "../wasm/engine.js";
import { watch } from "./bridge.js";
import { isRaised, newFlag, raise } from "./flag.js";
import { load, parent } from "./host.js";

/** @typedef {({ request: string } | { command: string }) & { signals: import("./bridge.js").Signal[] }} Message */
/** @typedef {{ line?: string, answer?: string, hasQuit?: boolean, error?: string }} Reply */

const port = parent();
/** @type {Engine | undefined} */
let engine;
/** @type {Protocol | undefined} */
let protocol;

async function prepare() {
  // Otherwise every search would seem to have been stopped.
  const flag = newFlag();
  if (isRaised(flag)) throw new Error("the engine needs `connect-src blob:` in the Content-Security-Policy");
  raise(flag);
  await start({ module_or_path: load(new URL("../wasm/engine_bg.wasm", import.meta.url)) });
}

/** @type {Promise<void> | undefined} */
let prepared;

port.listen(async (/** @type {Message} */ message) => {
  try {
    await (prepared ??= prepare());
    watch(message.signals);
    if ("request" in message) port.post({ answer: (engine ??= new Engine()).run(message.request) });
    else port.post({ hasQuit: (protocol ??= new Protocol()).send(message.command) });
  } catch (error) {
    port.post({ error: error instanceof Error ? error.message : String(error) });
  }
});
