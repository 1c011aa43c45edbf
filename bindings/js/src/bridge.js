// What the engine's WebAssembly calls during a search.
import { interval, isRaised } from "./flag.js";
import { parent } from "./host.js";

/** @typedef {{ command: string, flag: import("./flag.js").Flag }} Signal A command that comes by its flag. */

const port = parent();
/** @type {Signal[]} */
let awaited = [];
let lastLook = 0;

/** @param {Signal[]} signals Those that may come during the next search. */
export function watch(signals) {
  awaited = [...signals];
  lastLook = performance.now();
}

export function poll() {
  if (awaited.length === 0 || performance.now() - lastLook < interval(awaited[0].flag)) return undefined;
  const index = awaited.findIndex(({ flag }) => isRaised(flag));
  lastLook = performance.now();
  return index < 0 ? undefined : awaited.splice(index, 1)[0].command;
}

/** @param {string} line */
export function emit(line) {
  port.post({ line });
}
