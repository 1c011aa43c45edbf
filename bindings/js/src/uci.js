// A worker that speaks UCI and UCCI: each message is a command, and each reply is a line.
//
// The engine is in a second worker, so that this one can hear `stop` and `isready` during a search.
import { newFlag, raise } from "./flag.js";
import { parent } from "./host.js";
import { spawn } from "./spawn.js";

/** @typedef {{ command: string, name: string, signals: import("./bridge.js").Signal[] }} Pending */

const port = parent();
/**
 * The engine is carrying out the first.
 * @type {Pending[]}
 */
let queue = [];

const child = spawn(
  ({ line, error, hasQuit }) => {
    if (line !== undefined) return port.post(line);
    if (error !== undefined) port.post(`info string error: ${error}`);
    queue.shift()?.signals.forEach(({ flag }) => raise(flag));
    if (hasQuit) end();
    else advance();
  },
  (error) => {
    port.post(`info string error: ${error.message}`);
    end();
  },
);

function end() {
  child.terminate();
  port.close();
}

function advance() {
  if (queue.length > 0) child.post(queue[0]);
  answerPings();
}

function answerPings() {
  if (queue[0]?.name !== "go") return;
  for (const { name } of queue) if (name === "isready") port.post("readyok");
  queue = queue.filter(({ name }) => name !== "isready");
}

/** @param {string} command */
function hear(command) {
  const words = command.toLowerCase().trim().split(/\s+/);
  const [name] = words;
  const signal = name === "quit" ? "stop" : words.join(" ");
  for (const { signals } of queue) signals.filter((it) => it.command === signal).forEach(({ flag }) => raise(flag));

  // It is sent in its turn as well, since the search may have ended and be waiting for it.
  const awaited = name !== "go" ? [] : words.includes("ponder") ? ["stop", "ponderhit", "ponderhit draw"] : ["stop"];
  queue.push({ command, name, signals: awaited.map((text) => ({ command: text, flag: newFlag() })) });
  if (queue.length === 1) advance();
  else answerPings();
}

port.listen((message) =>
  String(message)
    .split(/[\r\n]+/)
    .filter(Boolean)
    .forEach(hear),
);
