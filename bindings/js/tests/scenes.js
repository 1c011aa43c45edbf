// What is tried both in Node and in Chromium. Each returns what it saw.
import { Board, Engine } from "../src/index.js";

export async function search(position, nodes) {
  const engine = await Engine.create();
  const [line] = await engine.analyse(new Board(position), { nodes });
  await engine.close();
  return { move: line.pv[0], cp: line.cp, nodes: line.nodes, time: line.time };
}

/** Two endless searches, each stopped from this thread once it has reported. */
export async function stopping() {
  const [engine, controller] = [await Engine.create({ hash: 4 }), new AbortController()];
  const [first] = await engine.analyse(new Board(), { onLine: (line) => line.depth >= 6 && engine.stop() });
  const onLine = (line) => line.depth >= 9 && controller.abort();
  const [second] = await engine.analyse(new Board(), { onLine, signal: controller.signal });
  await engine.close();
  return [first.depth >= 6, second.depth >= 9];
}

/** The first word of each answer that is waited for. */
export async function conversation(post, listen) {
  const [heard, seen] = [[], []];
  let wake = () => {};
  listen((line) => wake(heard.push(line)));
  async function say(commands, awaited) {
    commands.forEach(post);
    for (;;) {
      while (heard.length === 0) await new Promise((resolve) => (wake = resolve));
      const line = heard.shift();
      if (line.startsWith(awaited)) return seen.push(line.split(" ")[0]);
      if (line.includes("bestmove")) throw new Error(`${line}, while waiting for ${awaited}`);
    }
  }
  await say(["uci"], "uciok");
  await say(["position startpos moves h2h8"], "info string error");
  await say(["position startpos", "go infinite"], "info depth 5");
  await say(["isready"], "readyok");
  await say(["stop"], "bestmove");
  await say(["go ponder movetime 10"], "info depth 10");
  await say(["ponderhit"], "bestmove");
  await say(["go infinite\nstop"], "bestmove");
  await say(["ucci"], "ucciok");
  await say(["position fen R3k4/1R7/9/9/9/9/9/9/9/3K5 b", "go depth 1"], "nobestmove");
  await say(["quit"], "bye");
  return seen.join(" ");
}

export const CONVERSATION = "uciok info info readyok bestmove info bestmove bestmove ucciok nobestmove bye";
